// The figures of a player, and the games behind each.

/** @import {Changes} from "./address.js" */
/** @import {Figures} from "./answers.js" */
import { Address } from "./address.js";
import { capitalised, grouped, percent, signed } from "./format.js";
import { outcomeInWords } from "./labels.js";
import { SCOPE } from "./search.js";

/**
 * @typedef {object} Measure
 * @property {string} name
 * @property {(figures: Figures) => string} text
 * @property {Changes} [games] The filters for the games behind it.
 * @property {string} [key] What a ranking sorts by.
 * @property {(figures: Figures) => boolean} [isTold] Its row is left out unless this holds for some player.
 *
 * @typedef {{rated_games: number, rated_score: number | null, expected_score: number | null}} RatedScores
 */

/** A percentage of fewer games would look surer than it is. */
export const FEW_GAMES = 10;
const RATED = { "min-elo": 1 };

/** @type {(value: number | null, figures: Figures, places?: number) => string} */
const estimated = (value, figures, places = 1) =>
  value === null ? "–" : `${figures.measured < figures.games ? "~" : ""}${value.toFixed(places)}`;

/**
 * In the archive with both colours, one game is a win and a loss.
 * @type {(results: {games: number, wins: number, draws: number, losses: number}) => number}
 */
export const finished = ({ games, wins, draws, losses }) =>
  wins + draws + losses > games ? wins + draws : wins + draws + losses;

/**
 * In percent, or as "1½/2" where the finished games are few.
 * @type {(score: number | null, games: number, places?: number) => string}
 */
export function scoreText(score, games, places = 1) {
  if (score === null || games >= FEW_GAMES) return percent(score, places);
  const halves = Math.round((score * games) / 50);
  return `${halves === 1 ? "" : Math.floor(halves / 2)}${halves % 2 ? "½" : ""}/${games}`;
}

/**
 * These three count the same games, so the last is the first less the second.
 * @type {Record<"score" | "expected" | "surplus", (scores: RatedScores) => string>}
 */
export const RATED_TEXT = {
  score: (it) => scoreText(it.rated_score, it.rated_games),
  expected: (it) => percent(it.rated_games < FEW_GAMES ? null : it.expected_score),
  surplus: ({ rated_games, rated_score, expected_score }) =>
    rated_games < FEW_GAMES || rated_score === null || expected_score === null
      ? "–"
      : signed(rated_score - expected_score, 1),
};

/**
 * With "=", a name that the server has shown means that one person under any filters.
 * @type {(name: string) => string}
 */
export const exactly = (name) => `=${name}`;

/**
 * The search for a player's games, within the years and the colour that the address names.
 * @type {(name: string, address: Address, colour?: string | null) => Address}
 */
export function gamesOf(name, address, colour) {
  const player = Address.of({ [colour ?? address.get("colour") ?? "player"]: exactly(name) });
  return new Address([...player.pairs, ...address.only(SCOPE).pairs]);
}

/** @type {(address: Address) => string} */
export const archiveName = (address) =>
  address.has("colour") ? `Archive, as ${capitalised(address.get("colour") ?? "")}` : "Archive";

/** @type {Measure[]} */
export const MEASURES = [
  { name: "Games", key: "games", text: (it) => grouped(it.games), games: {} },
  { name: "Score", key: "score", text: (it) => scoreText(it.score, finished(it)), games: {} },
  { name: "Draws", key: "draws", text: (it) => percent(it.draw_percent), games: { result: "draw" } },
  { name: "Moves", key: "moves", text: (it) => it.moves.toFixed(1), games: { sort: "moves" } },
  { name: "Endgames", key: "endgames", text: (it) => percent(it.endgame_percent), games: { endgame: "any" } },
  {
    name: "Middlegame tension",
    key: "middlegame-tension",
    text: (it) => estimated(it.middlegame_tension, it, 2),
    games: { sort: "middlegame-tension" },
  },
  { name: "Sharpness", key: "sharpness", text: (it) => estimated(it.sharpness, it), games: { sort: "sharpness" } },
  { name: "Tension", key: "tension", text: (it) => estimated(it.tension, it), games: { sort: "tension" } },
  {
    name: "Sacrifices per 100 games",
    key: "sacrifices",
    text: (it) => it.sacrifices_per_100_games.toFixed(1),
    games: { "sacrificed-by": "player" },
  },
];

/** @type {(kind: string) => Measure} */
const ofKind = (kind) => ({
  name:
    kind === "pawn"
      ? "Pawn sacrifices, apart"
      : `… of ${kind === "exchange" || kind === "queen" ? "the" : "a"} ${kind}`,
  text: ({ sacrifice_kinds: { [kind]: own } }) =>
    own?.count ? `${own.per_100_games.toFixed(1)}, scoring ${scoreText(own.score, own.games, 0)}` : "–",
  games: { sacrifice: kind, "sacrificed-by": "player" },
});

/** @type {(outcome: string) => Measure} */
const ofOutcome = (outcome) => ({
  name: `Sacrifices ${outcomeInWords(outcome)}`,
  text: ({ sacrifices, sacrifice_outcomes: { [outcome]: count } }) =>
    count ? percent((100 * count) / sacrifices) : "–",
  games: { outcome, "sacrificed-by": "player" },
});

/** @type {(figures: Figures) => boolean} */
const isRated = (figures) => figures.rated_games > 0;

/** @type {Measure[]} */
export const PROFILE_MEASURES = [
  ...MEASURES.slice(0, 1),
  { name: "Won", text: (it) => grouped(it.wins), games: { result: "win" } },
  { name: "Drawn", text: (it) => grouped(it.draws), games: { result: "draw" } },
  { name: "Lost", text: (it) => grouped(it.losses), games: { result: "loss" } },
  {
    name: "Unfinished",
    text: (it) => grouped(it.games - finished(it)),
    games: { result: "*" },
    isTold: (it) => it.games > finished(it),
  },
  ...MEASURES.slice(1, 2),
  { name: "Games with both ratings", text: (it) => grouped(it.rated_games), isTold: isRated },
  { name: "… score in these", text: RATED_TEXT.score, games: RATED, isTold: isRated },
  { name: "… expected from the ratings", text: RATED_TEXT.expected, isTold: isRated },
  { name: "… difference", text: RATED_TEXT.surplus, isTold: isRated },
  ...MEASURES.slice(2),
  ...["queen", "rook", "exchange", "piece", "pawn"].map(ofKind),
  ...["mate", "resignation", "regained", "compensation", "perpetual", "failed"].map(ofOutcome),
];
