// The address holds the whole search. Every action changes it, and the page is drawn from it.

import { ask } from "./api.js";
import { address, changed, html } from "./dom.js";
import { players } from "./players.js";
import { PAGE_SIZE, results, title } from "./results.js";
import { viewer } from "./viewer.js";

/** @typedef {import("./api.js").WholeGame} WholeGame */
/**
 * @typedef {{children: import("./dom.js").Child[], notes: string[], title?: string,
 *   start?: () => void, press?: (key: string) => boolean}} View
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const main = byId("main");
const words = /** @type {HTMLTextAreaElement} */ (byId("words"));
const file = /** @type {HTMLInputElement} */ (byId("file"));

/** @type {View | undefined} */
let shown;
/** Counts the drawings, so that a slow answer cannot replace a later one. */
let turn = 0;

const isOnPlayers = () => new URLSearchParams(location.search).get("view") === "players";

/** @type {(notes: string[], kind: string) => void} */
const say = (notes, kind) => byId("messages").replaceChildren(...notes.map((note) => html("p", { class: kind }, note)));

/** @param {unknown} error */
function complain(error) {
  say([error instanceof Error ? error.message : String(error)], "error");
}

/**
 * @param {URLSearchParams} params
 * @returns {Promise<View>}
 */
async function games(params) {
  const [open, like, pgn, fen] = ["open", "like", "pgn", "fen"].map((name) => params.get(name));
  params.delete("open");
  const [page, reference, game] = await Promise.all([
    /** @type {Promise<import("./api.js").Page>} */ (
      ask("search", new URLSearchParams([...params, ["facets", "true"], ["limit", String(PAGE_SIZE)]]))
    ),
    like || pgn
      ? /** @type {Promise<WholeGame>} */ (ask("game", like ? { id: like } : {}, pgn ?? undefined))
      : undefined,
    open ? /** @type {Promise<WholeGame>} */ (ask("game", { id: open })) : undefined,
  ]);
  if (!game)
    return {
      children: results(page, params, reference),
      notes: page.notes,
      title: reference ? `Like ${title(reference)}` : "",
    };
  const hit = page.hits.find(({ id }) => id === open);
  return { ...viewer(game, hit, reference ?? (fen ? { fen } : undefined)), notes: [], title: title(game) };
}

/** @param {string | null} [focusKey] What had the focus, to give it back. */
async function draw(focusKey) {
  const [own, params, onPlayers] = [++turn, new URLSearchParams(location.search), isOnPlayers()];
  params.delete("view");
  byId("to-games").setAttribute("aria-current", String(!onPlayers));
  byId("to-players").setAttribute("aria-current", String(onPlayers));
  words.placeholder = onPlayers ? "Names, with ; between them" : "Words, a PGN or a FEN";
  words.value = params.getAll(onPlayers ? "name" : "q").join("; ");
  main.setAttribute("aria-busy", "true");
  /** @type {View | Error} */
  const view = await (onPlayers ? players(params) : games(params)).catch((error) => error);
  if (own !== turn) return;
  main.removeAttribute("aria-busy");
  shown = view instanceof Error ? undefined : view;
  main.replaceChildren(
    html("div", {}, ...(shown?.children ?? [html("a", { class: "button", href: "?" }, "Start again")])),
  );
  if (view instanceof Error) return complain(view);
  say(view.notes, "note");
  document.title = [view.title || words.value, "pgnlike"].filter(Boolean).join(" · ");
  const again = [...main.querySelectorAll("a")].find((link) => focusKey && link.dataset.key === focusKey);
  if (view.start || (focusKey !== undefined && !again)) scrollTo(0, 0);
  if (view.start) view.start();
  else if (focusKey !== undefined) (again ?? main).focus({ preventScroll: !again });
}

/** @type {(href: string, focusKey?: string | null) => Promise<void>} */
const go = (href, focusKey) => {
  if (href !== location.search) history.pushState(null, "", href);
  return draw(focusKey);
};

/**
 * Keeps a reference in the address as its bare moves, however long its comments were.
 * @param {Blob | string} text
 */
async function takeReference(text) {
  const start = (typeof text === "string" ? text : await text.slice(0, 1000).text()).trim();
  const kept = {
    like: null,
    pgn: null,
    fen: null,
    move: null,
    exact: null,
    view: null,
    name: null,
    similar: null,
    sort: null,
  };
  if (/^([1-8pnbrqk]+\/){7}[1-8pnbrqk]+[^\n]*$/i.test(start)) return go(changed({ ...kept, by: null, fen: start }));
  /** @type {WholeGame} */
  const game = await ask("game", { game: "1" }, text);
  const tags = game.pgn
    .split("\n")
    .filter((line) => /^\[(Event|Date|White|Black|Result|FEN|SetUp|Variant|Termination) /.test(line));
  const moves = game.pgn
    .slice(game.pgn.indexOf("\n\n"))
    .replace(/\{[^}]*\}/g, "")
    .replace(/\d+\.+\s/g, "")
    .replace(/\s+/g, " ");
  await go(changed({ ...kept, pgn: `${tags.join("\n")}\n\n${moves}` }));
  const hasMore = (typeof text === "string" ? text : await text.text()).split("[White ").length > 2;
  if (game.notes.length || hasMore)
    say([...game.notes, ...(hasMore ? ["There are several games; the first is the reference."] : [])], "note");
}

/** @type {(text: string) => boolean} */
const isReference = (text) =>
  /^\s*(\[\w+\s+"|1\s*\.\s*\S|([1-8pnbrqk]+\/){7})/i.test(text) ||
  /^\s*([a-h][34]|N[cf]3)\s+([a-h][56]|N[cf]6)\s/.test(text);

function submit() {
  const text = words.value.trim();
  const names = text
    .split(/\s*;\s*/)
    .filter(Boolean)
    .map((name) => ["name", name]);
  if (isReference(text)) takeReference(text).catch(complain);
  else if (isOnPlayers()) go(`?${new URLSearchParams([["view", "players"], ...names])}`);
  else if (/^(?=.*\d)[0-9a-hjkmnp-tv-z]{10}(-\w{6})?$/.test(text)) go(address({ like: text }));
  else go(changed({ q: text || null, player: null }));
}

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
words.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit();
});
byId("choose").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  if (file.files?.[0]) takeReference(file.files[0]).catch(complain);
  file.value = "";
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!isReference(text)) return;
  event.preventDefault();
  takeReference(text).catch(complain);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  const dropped = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text");
  if (dropped) takeReference(dropped).catch(complain);
});
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const href = link?.getAttribute("href");
  if (!link || !href?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(href, link.dataset.key ?? new URLSearchParams(location.search).get("open"));
});
document.addEventListener("keydown", (event) => {
  if (event.target === words || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") words.select();
  else if (event.key === "Escape") document.getElementById("close")?.click();
  else if (!shown?.press?.(event.key)) return;
  event.preventDefault();
});
addEventListener("popstate", () => draw());
draw();
