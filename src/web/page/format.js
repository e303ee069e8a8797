// Numbers and games in words.

/** @import {Game, Heading} from "./answers.js" */

/** What each measure means, for wherever it is shown. */
export const MEANINGS = {
  sharpness:
    "Sharpness is the centipawns lost by missing the best move, in a game's 20 sharpest positions; long games score high.",
  tension: "Tension is the winning chances, of 100, that hang on the choice of move, in a game's 20 tensest positions.",
  middlegame_tension:
    "Middlegame tension is the mean of the winning chances, of 100, that hang on each of moves 10 to 30; it is the best guide to a sharp game or player.",
  estimate: "~ marks an estimate, made without an engine.",
};

/** @type {(number: number) => string} */
export const grouped = (number) => number.toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(value: number | null | undefined, places?: number) => string} */
export const percent = (value, places = 1) => (typeof value === "number" ? `${value.toFixed(places)}%` : "–");

/** @type {(value: number, places: number) => string} */
export const signed = (value, places) => `${value < 0 ? "−" : value > 0 ? "+" : ""}${Math.abs(value).toFixed(places)}`;

/** A first word such as "b6+", "bxc3" or "b-pawn", whose capital would be a bishop. */
const NOTATION = /^([a-z]\S*[a-h][1-8]|[a-h][1-8]|[a-h]-)/;

/** @type {(text: string) => string} */
export const capitalised = (text) => (NOTATION.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** @type {(result: string) => string} */
export const resultText = (result) => result.replaceAll("1/2", "½");

/** @type {(name: string) => string} */
export const surname = (name) => name.split(",")[0] ?? name;

/** @type {(game: {white: string, black: string}) => string} */
export const title = ({ white, black }) => (white === "?" && black === "?" ? "Unnamed game" : `${white} – ${black}`);

/** @type {(game: Heading) => string} */
export function occasion({ event, date }) {
  const year = date.slice(0, 4);
  return (event.includes(year) ? [event] : [event, year]).filter((part) => !/^\?*$/.test(part)).join(", ");
}

/** @type {(game: Game) => string} */
export function facts(game) {
  const length = Math.ceil(game.plies / 2);
  const course = game.result === "*" ? counted(length, "move") : `${resultText(game.result)} in ${length}`;
  const ratings = game.white_elo && game.black_elo && `${game.white_elo}–${game.black_elo}`;
  const opening = game.opening && `${game.eco} ${game.opening}`;
  return [course, occasion(game), ratings, opening].filter(Boolean).join(" · ");
}
