// One game of a list.

/** @import {Hit, Story} from "./answers.js" */
import { Address } from "./address.js";
import { diagram } from "./board.js";
import { html, link } from "./dom.js";
import { facts, MEANINGS, title } from "./format.js";
import { momentsInBrief } from "./moments.js";
import { trayButton } from "./tray.js";

const MOST_SACRIFICES = 4;

/** @type {(hit: Hit, opened: Address) => HTMLElement[]} */
function sacrifices(hit, opened) {
  const pieces = hit.sacrifices.filter(({ kind }) => kind !== "pawn");
  return (pieces.length > 0 ? pieces : hit.sacrifices).slice(0, MOST_SACRIFICES).map((it) => {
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
  const why = hit.why?.[0]?.replace(/: move \d+ here, move \d+ there$/, "");
  return html(
    "li",
    { class: "hit" },
    html("a", { href: opened.href, tabindex: -1, class: "diagram" }, diagram(hit.diagram), hit.diagram.move),
    html(
      "div",
      {},
      html("h3", {}, link(title(hit), opened), score),
      html("p", { class: "facts" }, facts(hit)),
      hit.story && shared(hit.story),
      hit.why
        ? html("ul", { class: "why" }, ...hit.why.map((reason) => html("li", {}, reason)))
        : momentsInBrief(hit, opened),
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
