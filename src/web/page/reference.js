// The game or position that the hits are like.

/** @import {KeyMoment, Line, Placement, WholeGame} from "./answers.js" */
/** @import {Spot} from "./passage.js" */
import { Address } from "./address.js";
import { ask } from "./api.js";
import { diagram } from "./board.js";
import { chooseAgain } from "./chooser.js";
import { choices } from "./controls.js";
import { html, link } from "./dom.js";
import { capitalised, facts, title } from "./format.js";
import { endsInWords, isRange, moveNumber, passageOf, spotOf } from "./passage.js";
import { filtersOf, hasPosition } from "./search.js";

/**
 * @typedef {object} Reference
 * @property {Placement} position
 * @property {WholeGame} [game]
 * @property {Spot} [spot] What the address names in the game, or else its first key moment.
 * @property {KeyMoment} [moment] The one that the address names.
 */

/** @type {import("./controls.js").Option[]} */
const MATCHES = [
  ["Similar positions", {}],
  ["The very position", { exact: true }],
];

/** @type {(game: WholeGame, move: string) => Spot} */
function spotAtMove(game, move) {
  const passage = passageOf(game, move);
  if (isRange(move)) return { ply: passage?.first ?? 0, passage };
  const named = game.positions.findIndex((position) => position.move && moveNumber(position.move) === move);
  return { ply: Math.max(named, 0) };
}

/** @type {(address: Address) => Promise<Reference | undefined>} */
export async function loadReference(address) {
  if (address.has("fen", "moves")) {
    const moves = address.get("moves")?.replace(/\d+\.+/g, " ");
    /** @type {Line} */
    const line = await ask("line", address.only(["fen"]).with({ moves }));
    return { position: line.positions.at(-1) ?? line.positions[0] };
  }
  if (!address.has("like", "pgn")) return undefined;
  /** @type {WholeGame} */
  const game = await ask("game", Address.of({ id: address.get("like"), pgn: address.get("pgn") }));
  const move = address.get("move");
  const moment = game.key_moments[(address.number("moment") ?? 0) - 1];
  const shown = moment ?? game.key_moments[0];
  const spot = move ? spotAtMove(game, move) : shown && spotOf(shown);
  const position = game.positions.at(spot?.ply ?? -1);
  return position && { game, position, spot, moment };
}

/** @type {(reference: Reference, address: Address) => string} */
export function heading({ game, position, spot, moment }, address) {
  if (!game) return "Like this position";
  if (hasPosition(address) && position.move) return `Like ${title(game)}, after ${position.move}`;
  const passage = address.has("move", "moment") && spot?.passage;
  return `Like ${title(game)}${passage ? `: ${moment?.title ?? endsInWords(game, passage)}` : ""}`;
}

/**
 * A key moment is told in its sentence, and any other passage by its moves.
 * @type {(game: WholeGame, reference: Reference, address: Address) => string | undefined}
 */
function summary(game, { spot, moment }, address) {
  if (!spot?.passage || address.has("by")) return undefined;
  if (!address.has("move")) return (moment ?? game.key_moments[0])?.text;
  const [first, ...rest] = game.positions.slice(spot.passage.first, spot.passage.last + 1).map(({ move }) => move);
  return [first, ...rest.map((move) => move?.replace(/^\d+\.\.\./, ""))].join(" ");
}

/** @type {(reference: Reference, address: Address) => HTMLElement} */
export function referenceCard(reference, address) {
  const { game, position } = reference;
  const told = game && summary(game, reference, address);
  const opened = game
    ? address.with({ open: "reference" })
    : filtersOf(address).with({ view: "board", start: position.fen });
  return html(
    "section",
    { class: "reference", "aria-label": "The reference" },
    link(diagram(position), opened, { tabindex: -1 }),
    html(
      "div",
      {},
      html("h2", {}, heading(reference, address)),
      game && html("p", { class: "facts" }, facts(game)),
      told && html("p", {}, capitalised(told)),
    ),
    hasPosition(address) && choices("Match", address, MATCHES),
    html(
      "p",
      { class: "actions" },
      link(game ? "Open this game" : "Open on the board", opened, { class: "button" }),
      chooseAgain(address.get("pgn")),
    ),
  );
}
