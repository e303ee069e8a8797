// One game of a list.

/** @import {Hit, Story} from "./answers.js" */
import { Address } from "./address.js";
import { diagram, matchedAt } from "./board.js";
import { html, link } from "./dom.js";
import { isByLikeness } from "./facets.js";
import { capitalised, facts, MEANINGS, title } from "./format.js";
import { trayButton } from "./tray.js";

const MOST_SACRIFICES = 4;
/** Key moments fill a card's list up to this many lines, and one always has a place. */
const LINES = 2;

/** @type {(hit: Hit, ply: number) => boolean} */
const isReasonAt = (hit, ply) => (hit.moments ?? []).some(({ key_ply }) => key_ply === ply);

/**
 * The place among its reasons of the one that its diagram shows, or -1.
 * @type {(hit: Hit) => number}
 */
export const picturedReason = (hit) => (hit.moments ?? []).findIndex(({ key_ply }) => key_ply === hit.diagram.ply);

/**
 * The position of a reason, with the pieces that it was found for.
 * @type {(hit: Hit) => SVGElement}
 */
export const hitDiagram = ({ diagram: position, moments }) =>
  diagram(position, { marks: matchedAt(moments, position.ply) });

/**
 * What it was found for, and then its key moments. Each leads to its move.
 * @type {(hit: Hit, opened: Address) => HTMLElement[]}
 */
function course(hit, opened) {
  const reasons = (hit.moments ?? []).map(({ key_ply }, place) => ({ ply: key_ply, text: hit.why?.[place] }));
  const others = hit.key_moments.filter(({ ply }) => !isReasonAt(hit, ply));
  const moments = others.map(({ ply, text }) => ({ ply, text: capitalised(text) }));
  const lines = [...reasons, ...moments].slice(0, Math.max(reasons.length + 1, LINES));
  return lines.map(({ ply, text }) => html("li", {}, link(text, opened.with({ ply }))));
}

/** @type {(hit: Hit, opened: Address) => HTMLElement[]} */
function sacrifices(hit, opened) {
  const pieces = hit.sacrifices.filter(({ kind }) => kind !== "pawn");
  const asked = hit.sacrifices.filter(({ ply }) => isReasonAt(hit, ply));
  const shown = new Set([...asked, ...(pieces.length > 0 ? pieces : hit.sacrifices)]);
  const inOrder = [...shown].slice(0, MOST_SACRIFICES).sort((one, other) => one.ply - other.ply);
  return inOrder.map((it) => {
    const text = `${it.move}${it.side === "white" ? "." : "..."}${it.san} ${it.kind}`;
    return link(text, opened.with({ ply: it.ply }), { class: "mark", title: it.text });
  });
}

/** @param {Hit} hit */
function measures(hit) {
  const estimate = hit.sharpness_source === "estimate" ? "~" : "";
  const tension = `middlegame tension ${estimate}${hit.middlegame_tension.toFixed(1)}`;
  return [
    html("span", { title: MEANINGS.sharpness }, `sharpness ${estimate}${Math.round(hit.sharpness)}`),
    html("span", { title: MEANINGS.middlegame_tension }, tension),
  ];
}

/**
 * A passage is the reference's own, so a hit can only be like it.
 * @type {(story: Story) => HTMLElement}
 */
const shared = ({ title, by }) =>
  html("p", { class: "shared" }, html("span", { class: "role" }, by ? "Shares " : "Like "), title);

/** @type {(hit: Hit, address: Address) => HTMLElement} */
export function card(hit, address) {
  const opened = address.with({ open: hit.id });
  const isScored = typeof hit.score === "number" && !address.has("exact");
  const score = isScored && html("span", { class: "score" }, `likeness ${hit.score?.toFixed(2)}`);
  // A lesson does not show the reference, so it has no use for the move there.
  const why = hit.why?.[picturedReason(hit)]?.replace(/: move \d+ here, move \d+ there$/, "");
  const lines = isByLikeness(address) ? (hit.why ?? []).map((reason) => html("li", {}, reason)) : course(hit, opened);
  return html(
    "li",
    { class: "hit" },
    html("a", { href: opened.href, tabindex: -1, class: "diagram" }, hitDiagram(hit), hit.diagram.move),
    html(
      "div",
      {},
      html("h3", {}, link(title(hit), opened), score),
      html("p", { class: "facts" }, facts(hit)),
      hit.story && shared(hit.story),
      html("ul", { class: "why" }, ...lines),
    ),
    html("p", { class: "marks" }, ...sacrifices(hit, opened), ...measures(hit)),
    html(
      "p",
      { class: "actions" },
      link("More like this", Address.of({ like: hit.id })),
      trayButton({ id: hit.id, title: title(hit), position: hit.diagram, why }),
    ),
  );
}
