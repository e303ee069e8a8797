// A game's key moments: in brief for a list of games, and in full for an open one.

/** @import {Address} from "./address.js" */
/** @import {Game, KeyMoment, WholeGame} from "./answers.js" */
/** @import {Spot} from "./passage.js" */
import { html, link, shortcut } from "./dom.js";
import { fold } from "./fold.js";
import { capitalised } from "./format.js";
import { rangeInWords, rangeOf, spotOf } from "./passage.js";

const MOST_IN_BRIEF = 2;
/** In an open game the others are folded away: more of them where two games share the page. */
const LEADING = { alone: 3, paired: 2 };

/** @type {(game: Game, opened: Address) => HTMLElement} */
export function momentsInBrief({ key_moments }, opened) {
  /** @type {(moment: KeyMoment) => HTMLElement} */
  const item = ({ text, ply }) => html("li", {}, link(capitalised(text), opened.with({ ply })));
  return html("ul", { class: "why" }, ...key_moments.slice(0, MOST_IN_BRIEF).map(item));
}

/**
 * One row for each, with its sentence and the search by it.
 * @param {WholeGame} game
 * @param {{reference: Address, addressAt: (ply: number) => Address}} setting
 * @param {(spot: Spot) => void} show
 */
function momentRows(game, { reference, addressAt }, show) {
  return game.key_moments.map((moment, place) => {
    const spot = spotOf(moment);
    const moves = html("span", { class: "facts" }, rangeInWords(rangeOf(game, spot.passage)));
    const sentence = html("span", {}, `${capitalised(moment.text)} `, moves);
    const label = `Games like ${moment.title}`;
    return html(
      "li",
      {},
      shortcut(sentence, addressAt(moment.ply), () => show(spot), { "data-moment": place + 1 }),
      link("Games like it", reference.with({ moment: place + 1 }), { title: label }),
    );
  });
}

export class MomentList {
  #moments;
  #rows;

  /**
   * @param {WholeGame} game
   * @param {{role: string, reference: Address, addressAt: (ply: number) => Address}} setting
   * @param {(spot: Spot) => void} show
   */
  constructor(game, setting, show) {
    this.#moments = game.key_moments;
    this.#rows = momentRows(game, setting, show);
    const count = setting.role ? LEADING.paired : LEADING.alone;
    const [leading, rest] = [this.#rows.slice(0, count), this.#rows.slice(count)];
    const parts = [
      html("h3", {}, "Key moments"),
      html("ol", {}, ...leading),
      fold("More key moments", false, rest.length > 0 && html("ol", {}, ...rest)),
    ];
    this.element = leading.length > 0 && html("div", { class: "moments" }, ...parts);
  }

  /** @param {number} ply */
  show(ply) {
    this.#moments.forEach((moment, place) => {
      this.#rows[place]?.setAttribute("aria-current", String(moment.ply === ply));
    });
  }
}
