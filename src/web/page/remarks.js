// What there is to say about a game, move by move.

/** @import {Address} from "./address.js" */
/** @import {Offer, WholeGame} from "./answers.js" */
import { html, shortcut } from "./dom.js";
import { capitalised } from "./format.js";
import { motifInWords } from "./vocabulary.js";

/** @typedef {{kind: "sacrifice" | "offer" | "turn" | "idea", ply: number, name: string, text: string}} Remark */

/** @type {Record<string, string>} */
const FATES = { declined: "is declined", "won-back": "is taken, and won back", failed: "is taken, for too little" };

/** @type {(offer: Offer) => Remark} */
const ofOffer = ({ ply, piece, square, fate }) => ({
  kind: "offer",
  ply,
  name: "Offer",
  text: `the ${piece} on ${square} ${FATES[fate] ?? "is on offer"}`,
});

/** @type {(game: WholeGame) => Remark[]} */
export function remarksOf(game) {
  /** @type {Remark[][]} */
  const kinds = [
    game.sacrifices.map(({ ply, text }) => ({ kind: "sacrifice", ply, name: "Sacrifice", text })),
    [...game.offers, ...game.taken_offers].map(ofOffer),
    // Its text begins with the move, which is shown anyway.
    game.turning_points.map(({ ply, text }) => ({
      kind: "turn",
      ply,
      name: "Turning point",
      text: text.replace(/^\S+ /, ""),
    })),
    game.ideas.map(({ ply, motif, text }) => ({ kind: "idea", ply, name: capitalised(motifInWords(motif)), text })),
  ];
  return kinds.flat().sort((a, b) => a.ply - b.ply);
}

/** All the remarks, folded away. Each leads to its move. */
export class RemarkList {
  #list = html("ol", { class: "remarks" });
  #remarks;
  #links;

  /**
   * @param {WholeGame} game
   * @param {Remark[]} remarks
   * @param {(ply: number) => Address} addressAt
   * @param {(ply: number) => void} go
   */
  constructor(game, remarks, addressAt, go) {
    this.#remarks = remarks;
    this.#links = remarks.map(({ kind, ply, name, text }) => {
      const move = html("span", { class: "move" }, game.positions[ply]?.move ?? "Start");
      const element = shortcut(move, addressAt(ply), () => go(ply), { class: kind });
      const rest = text.toLowerCase().startsWith(`${name.toLowerCase()}:`) ? text.slice(name.length) : `: ${text}`;
      element.append(html("span", {}, html("b", {}, name), rest));
      return element;
    });
    this.#list.append(...this.#links.map((item) => html("li", {}, item)));
    const summary = html("summary", {}, `All ideas, sacrifices and turning points (${remarks.length})`);
    this.element = remarks.length > 0 && html("details", {}, summary, this.#list);
  }

  /** @param {number} ply */
  show(ply) {
    this.#links.forEach((element, place) => {
      element.ariaCurrent = this.#remarks[place]?.ply === ply ? "true" : null;
    });
    const list = this.#list;
    const top = this.#links.find((element) => element.ariaCurrent)?.offsetTop;
    if (top !== undefined && (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 20))
      list.scrollTop = top;
  }
}
