// What was played from a position, and the plans that followed.

/** @import {Address} from "./address.js" */
/** @import {Example, Exploration, Plan, Results} from "./answers.js" */
/** @import {Child} from "./dom.js" */
import { button, html, link } from "./dom.js";
import { capitalised, counted, grouped, percent, surname } from "./format.js";
import { filtersOf } from "./search.js";
import { shortTable } from "./table.js";

/**
 * @typedef {{move: string, games: number}} Arrival The board's last move, and the games that it was counted in.
 * @typedef {{fen: string, address: Address, arrival?: Arrival, play: (uci: string) => void}} Setting
 */

const MOVES_SHOWN = 8;
/** A narrower part of a bar has no room for its figure. */
const LEAST_LABELLED_SHARE = 18;

/** @param {Results} results */
function bar(results) {
  const finished = results.white + results.draws + results.black;
  const parts = /** @type {const} */ (["white", "draws", "black"]).map((result) => {
    const share = (100 * results[result]) / Math.max(finished, 1);
    const part = html("span", { class: result }, share >= LEAST_LABELLED_SHARE && percent(share, 0));
    part.style.width = `${share}%`;
    return part;
  });
  const text = `White won ${grouped(results.white)}, ${grouped(results.draws)} drawn, Black won ${grouped(results.black)}`;
  return html("div", { class: "bar", role: "img", "aria-label": text, title: text }, ...parts);
}

/** @type {(example: Example | undefined, address: Address, label?: string) => Child} */
function modelGame(example, address, label) {
  if (!example) return undefined;
  const text = `${surname(example.white)} – ${surname(example.black)} ${example.year ?? ""}`;
  return link(label ?? text, address.with({ open: example.id, ply: example.ply, flip: address.has("board-flip") }), {
    title: text,
  });
}

/**
 * A share of a sample is only near that of all the games, which the link lists.
 * @type {(plan: Plan, found: Exploration) => string}
 */
function extent({ games, share }, { plans_from: from, games: all }) {
  const isSampled = from.kind === "position" && from.games < all;
  return isSampled ? `in about ${percent(share, 0)}` : `in ${percent(share, 0)} (${counted(games, "game")})`;
}

/** @type {(side: string, found: Exploration, games: Address, address: Address) => Child} */
function plansOf(side, found, games, address) {
  /** @param {Plan} plan */
  const item = (plan) =>
    html(
      "li",
      {},
      link(capitalised(plan.text), games.with({ plan: plan.plan })),
      html("span", { class: "facts" }, modelGame(plan.model, address, "example")),
      html("p", { class: "facts" }, `${extent(plan, found)}, scoring ${percent(plan.score, 0)}`),
    );
  const items = found.plans.filter((plan) => plan.side === side).map(item);
  const heading = html("h3", {}, `${capitalised(side)}'s plans`);
  return items.length > 0 && html("section", {}, heading, html("ul", { class: "plans" }, ...items));
}

/** @type {(all: number, arrival: Arrival | undefined) => Child} */
function transpositions(all, arrival) {
  if (!arrival || arrival.games === all) return undefined;
  const { move, games } = arrival;
  const text =
    games > 0
      ? `${grouped(games)} came by ${move} from the position before. The other ${all - games > 1 ? grouped(all - games) : "one"} transposed.`
      : `None came by ${move} from the position before: ${all === 1 ? "it" : "all"} transposed.`;
  return html("p", { class: "facts", id: "transposed" }, text);
}

/** @type {(found: Exploration, setting: Setting) => Child[]} */
export function continuations(found, { fen, address, arrival, play }) {
  const similar = filtersOf(address).with({ fen });
  const exact = similar.with({ exact: true });
  const rows = found.moves.map((move, place) => [
    button(move.san, () => play(move.uci), { class: "plain", "data-key": `move ${place}` }),
    link(grouped(move.games), exact.with({ next: move.san }), { title: `The games with ${move.san} here` }),
    bar(move),
    String(move.mean_elo ?? ""),
    modelGame(move.examples[0], address),
  ]);
  const planned = found.plans_from.kind === "position" ? exact : similar;
  const plans = ["white", "black"].map((side) => plansOf(side, found, planned, address));
  const heading = ["Move", "Games", "1-0, ½-½, 0-1", "Rating", "Model game"];
  return [
    html(
      "div",
      { class: "toolbar" },
      html("h2", { id: "reached" }, found.games > 0 ? link(counted(found.games, "game"), exact) : "No game got here"),
      link("Similar positions", similar),
      link(
        "Make a pattern of it",
        filtersOf(address).with({ view: "pattern", start: fen, "board-flip": address.has("board-flip") }),
      ),
    ),
    transpositions(found.games, arrival),
    rows.length > 0 && shortTable("moves", heading, rows, MOVES_SHOWN),
    html("div", { class: "halves" }, ...plans),
    found.plans.length > 0 &&
      html("p", { class: "facts" }, `Plans are from the next twelve moves of ${found.plans_from.text}.`),
  ];
}
