// A run of moves in a game, as the address writes it and in words.

/** @import {KeyMoment, WholeGame} from "./answers.js" */

/**
 * @typedef {{first: number, last: number}} Passage The plies of its first and last moves.
 * @typedef {{ply: number, passage?: Passage}} Spot A move to show, and the passage to mark with it.
 */

/** @type {(one: number, other: number) => Passage | undefined} */
export function between(one, other) {
  const last = Math.max(one, other);
  return last > 0 ? { first: Math.max(Math.min(one, other), 1), last } : undefined;
}

/** @type {(passage: Passage | undefined, ply: number) => boolean} */
export const holds = (passage, ply) => passage !== undefined && passage.first <= ply && ply <= passage.last;

/** @type {(moment: KeyMoment) => Required<Spot>} */
export const spotOf = ({ ply, first_ply, last_ply }) => ({ ply, passage: { first: first_ply, last: last_ply } });

/**
 * Whether a value of `move` names a passage, and not a position.
 * @type {(move: string | undefined) => boolean}
 */
export const isRange = (move) => /[-–]/.test(move ?? "");

/**
 * "17...Be6" as the server takes it: "17b".
 * @type {(move: string) => string}
 */
export const moveNumber = (move) => `${Number.parseInt(move, 10)}${move.includes("...") ? "b" : ""}`;

/** @type {(game: WholeGame, passage: Passage) => [string, string]} */
const endsOf = ({ positions }, { first, last }) => [positions[first]?.move ?? "", positions[last]?.move ?? ""];

/**
 * "30-34" runs from White's move to Black's. "30b-34w" starts with Black's and ends with White's.
 * @type {(game: WholeGame, passage: Passage) => string}
 */
export function rangeOf(game, passage) {
  const [first, last] = endsOf(game, passage);
  return `${moveNumber(first)}-${Number.parseInt(last, 10)}${last.includes("...") ? "" : "w"}`;
}

/**
 * Those moves of a range that the game has.
 * @type {(game: WholeGame, range: string | undefined) => Passage | undefined}
 */
export function passageOf({ positions }, range = "") {
  /** @type {(move: string, isBlacks: boolean) => number} */
  const order = (move, isBlacks) => 2 * Number.parseInt(move, 10) + Number(isBlacks);
  const [from = "", to = ""] = range.split(/[-–]/).map((end) => end.trim());
  const wanted = { first: order(from, /(b|\.\.\.)$/.test(from)), last: order(to, !to.endsWith("w")) };
  const plies = positions.flatMap(({ move }, ply) =>
    move && holds(wanted, order(move, move.includes("..."))) ? [ply] : [],
  );
  return between(plies[0] ?? 0, plies.at(-1) ?? 0);
}

/**
 * "15.Bxh7+ to 18.Qg4+"
 * @type {(game: WholeGame, passage: Passage) => string}
 */
export const endsInWords = (game, passage) => [...new Set(endsOf(game, passage))].join(" to ");

/**
 * "moves 15–18"
 * @type {(range: string) => string}
 */
export function rangeInWords(range) {
  const numbers = [...new Set(range.match(/\d+/g))];
  return `${numbers.length === 1 ? "move" : "moves"} ${numbers.join("–")}`;
}
