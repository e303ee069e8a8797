// The links between the page's sections, which take the filters along, and the hint in the search box.

import { Address } from "./address.js";
import { byId, html, link } from "./dom.js";
import { jobList } from "./jobs.js";
import { filtersOf, SCOPE, searchOf } from "./search.js";
import { Stored } from "./storage.js";
import { tray } from "./tray.js";

/** The search to come back to from the players and the lesson. */
let lastSearch = new Address();
/** @type {Stored<{href: string, fens: string[]}>} */
const board = new Stored("board", (found) => ({ href: "", fens: [], ...Object(found) }), "sessionStorage");
const count = html("span", { class: "count" });

function drawCount() {
  count.textContent = String(tray.picks().length || "");
}

/**
 * Keeps the board's line while other sections are visited.
 * @param {Address} line
 * @param {string[]} fens Of all its positions.
 */
export function keepBoard(line, fens) {
  board.update(() => ({ href: line.href, fens }));
}

/** The board as it was left, unless the search has a position from elsewhere. */
function boardToReturnTo() {
  const { href, fens } = board.read();
  const fen = lastSearch.get("fen");
  const line = fen && !fens.includes(fen) ? Address.of({ start: fen }) : Address.parse(href);
  return new Address([...filtersOf(lastSearch).pairs, ["view", "board"], ...line.pairs]);
}

/** @type {(address: Address) => string} */
function sectionOf(address) {
  /** @type {Record<string, string>} */
  const sections = {
    add: "Add",
    board: "Board",
    pattern: "Board",
    players: "Players",
    review: "Players",
    lesson: "Lesson",
  };
  return sections[address.get("view") ?? ""] ?? (address.has("id") ? "Lesson" : "Games");
}

/** @param {Address} address */
export function drawSections(address) {
  const section = sectionOf(address);
  if (section === "Games") lastSearch = searchOf(address);
  if (section === "Board") lastSearch = filtersOf(address);
  const targets = {
    Games: lastSearch,
    Board: boardToReturnTo(),
    Players: address.only(SCOPE).with({ view: "players" }),
    Lesson: Address.of({ view: "lesson" }),
  };
  const links = Object.entries(targets).map(([name, target]) =>
    link(name, target, { "aria-current": name === section }),
  );
  links.at(-1)?.append(count);
  if (jobList()) links.push(link("Add", Address.of({ view: "add" }), { "aria-current": section === "Add" }));
  byId("sections").replaceChildren(...links);
  drawCount();

  let hint = "Words, PGN or FEN";
  if (section === "Players") hint = "Tal, or Tal vs Keres";
  else if (section !== "Lesson" && !lastSearch.isEmpty) hint = "Add more words";
  byId("words").setAttribute("placeholder", hint);
}

tray.watch(drawCount);
