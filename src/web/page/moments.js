// A game's key moments: in brief for a list of games, and in full for an open one.

/** @import {Address} from "./address.js" */
/** @import {Game, KeyMoment, WholeGame} from "./answers.js" */
/** @import {Spot} from "./passage.js" */
import { html, link, shortcut } from "./dom.js";
import { capitalised } from "./format.js";
import { rangeInWords, rangeOf, spotOf } from "./passage.js";

const MOST_IN_BRIEF = 2;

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
export function momentRows(game, { reference, addressAt }, show) {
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
