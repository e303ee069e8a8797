// Players in order, a page at a time.

/** @import {Address} from "./address.js" */
/** @import {Figures, Ranking, Standing} from "./answers.js" */
/** @import {Child} from "./dom.js" */
import { html, link } from "./dom.js";
import { counted } from "./format.js";
import { archiveName, exactly, gamesOf, MEASURES } from "./measures.js";
import { pages } from "./pages.js";
import { edited, SCOPE } from "./search.js";
import { table } from "./table.js";

export const PLAYERS_A_PAGE = 25;

/**
 * The column that the address ranks by; none for likeness.
 * @type {(address: Address) => string | undefined}
 */
const sortKey = (address) => address.get("sort") ?? (address.has("similar") ? undefined : "games");

/**
 * A click ranks by the column, and a second click turns the order round.
 * @type {(address: Address) => Child[]}
 */
function headings(address) {
  return MEASURES.map(({ name, key }) => {
    const isSorted = key === sortKey(address);
    const arrow = isSorted ? (address.has("reverse") ? "\u00a0↑" : "\u00a0↓") : "";
    const target = edited(address, { sort: key, reverse: isSorted && !address.has("reverse") });
    return link(name + arrow, target, { "aria-current": isSorted, "data-key": `rank by ${key}` });
  });
}

/** @type {(field: string, model: string | null | undefined, address: Address) => string} */
function headline(field, model, address) {
  const measure = MEASURES.find(({ key }) => key === sortKey(address))?.name.toLowerCase();
  const isReversed = address.has("reverse");
  if (!measure) return model ? `${isReversed ? "Least" : "Most"} like ${model}, of ${field}` : field;
  const order = `${field}, by ${measure}${isReversed ? ", least first" : ""}`;
  return model ? `${order}, with their likeness to ${model}` : order;
}

/** Scrolls a table that is wider than the screen by whole columns, until the one that it is ranked by is in sight. */
export function showSortedColumn() {
  const box = document.querySelector(".ranking .table");
  const grid = box?.querySelector("table");
  grid?.style.removeProperty("padding-right");
  box?.scrollTo(0, 0);
  const sorted = box?.querySelector("th.sorted")?.getBoundingClientRect();
  const [names, ...columns] = [...(box?.querySelectorAll("thead th") ?? [])].map((it) => it.getBoundingClientRect());
  if (!box || !grid || !sorted || !names) return;
  const room = box.clientWidth - names.width;
  const first = columns.find(({ left }) => sorted.right - left <= room + 1 || left >= sorted.left) ?? sorted;
  const distance = first.left - names.right;
  // Without room after the last column, the first one in sight would lose its leading digits behind the names.
  grid.style.paddingRight = `${Math.max(distance - (box.scrollWidth - box.clientWidth), 0)}px`;
  box.scrollLeft = distance;
}

// Turning a phone changes how many columns fit.
matchMedia("(orientation: portrait)").addEventListener("change", showSortedColumn);

/** @type {(ranking: Ranking, archive: Figures, address: Address) => Child[]} */
export function ranking({ players, total = 0, min_games = 1, like: model }, archive, address) {
  const offset = Math.max(address.number("offset") ?? 0, 0);
  /** @type {(player: Standing, place: number) => Child[]} */
  const row = (player, place) => {
    const profile = address.only([...SCOPE, "view", "colour"]).with({ name: exactly(player.name) });
    const rank = html("span", { class: "rank" }, String(offset + place + 1));
    return [
      html("span", { class: "ranked" }, rank, link(player.name, profile)),
      ...(model ? [player.similarity?.toFixed(2)] : []),
      ...MEASURES.map(({ key, text }) =>
        key === "games" ? link(text(player), gamesOf(player.name, address)) : text(player),
      ),
    ];
  };
  const whole = [archiveName(address), ...(model ? [""] : []), ...MEASURES.map(({ text }) => text(archive))];
  const likeness = link("Likeness", edited(address, { sort: null, reverse: null }), {
    "aria-current": !sortKey(address),
    "data-key": "rank by likeness",
  });
  const field = `${counted(total, "player")} with ${counted(min_games, "game")} or more`;
  const heading = ["Player", ...(model ? [likeness] : []), ...headings(address)];
  const grid = table(heading, [...players.map(row), whole]);
  const sorted = grid.querySelector("th:has([aria-current])");
  for (const line of grid.querySelectorAll("tr")) {
    if (sorted instanceof HTMLTableCellElement) line.cells[sorted.cellIndex]?.classList.add("sorted");
  }
  return [
    html("h2", { id: "field" }, headline(field, model, address)),
    html("div", { class: "ranking" }, grid),
    pages(address, { size: PLAYERS_A_PAGE, total }),
  ];
}
