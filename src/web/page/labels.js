// Names and sides in the page's language. The server words the chips.

/** @import {Address} from "./address.js" */
import { playersOf } from "./search.js";

/** @type {Record<string, string>} */
const OUTCOMES = {
  mate: "leading to mate",
  resignation: "forcing resignation",
  regained: "won back",
  compensation: "for compensation",
  perpetual: "for a perpetual",
  failed: "that failed",
};

/**
 * A name or an opening after `=` is meant to the letter.
 * @type {(value: string) => string}
 */
export const plainName = (value) => value.replace(/^=/, "");

/** @type {(side: string, search: Address) => string} */
export function sideInWords(side, search) {
  const [player = "the player", opponent = "the opponent"] = playersOf(search).map(plainName);
  /** @type {Record<string, string>} */
  const sides = { player, opponent, white: "White", black: "Black", either: "either side" };
  return sides[side] ?? `the ${side}`;
}

/** @type {(outcome: string) => string} */
export const outcomeInWords = (outcome) => OUTCOMES[outcome] ?? outcome;
