// The one set of filters that words, clicks and pasted games all edit.

/** @import {Address, Changes} from "./address.js" */
import { isRange } from "./passage.js";
import { vocabulary } from "./vocabulary.js";

export const REFERENCE = ["like", "pgn", "fen", "moves", "move", "moment", "exact", "next", "plan", "by", "weights"];
export const ORDER = ["sort", "reverse", "limit"];
export const PLAYERS = ["player", "white", "black"];
/** The filters that can narrow a profile or a ranking without touching what its rows count. */
export const SCOPE = ["year", "date", "speed", "event", "min-elo", "max-elo"];
/** What an open game adds to the address. */
export const OPEN_GAME = ["open", "ply", "passage", "flip", "other-ply", "other-passage", "other-flip", "apart"];

/** @type {(address: Address) => Address} */
export const filtersOf = (address) => address.only(vocabulary.filters);

/** @type {(address: Address) => Address} */
export const searchOf = (address) => address.only([...vocabulary.filters, ...REFERENCE, ...ORDER]);

/**
 * The player whose wins and sacrifices are meant, and then the opponent.
 * @type {(address: Address) => string[]}
 */
export const playersOf = (address) => [...new Set(PLAYERS.flatMap((name) => address.all(name)))];

/**
 * Whether the reference is one position, and not a game or a passage.
 * @type {(address: Address) => boolean}
 */
export const hasPosition = (address) =>
  address.has("fen", "moves") || (address.has("like", "pgn") && address.has("move") && !isRange(address.get("move")));

/**
 * Takes out what has lost its footing, such as "wins" once the player is gone.
 * @type {(address: Address) => Address}
 */
export function tidy(address) {
  if (address.get("view") === "players") return address;
  const hasGame = address.has("like", "pgn");
  /** @type {(name: string, value: string) => boolean} */
  const stands = (name, value) => {
    const isFromPlayersView =
      ["side", "sacrificed-by", "result"].includes(name) && /^(player|opponent|win|loss)$/.test(value);
    if (isFromPlayersView && !address.has(...PLAYERS)) return false;
    if (name === "side") return address.has("motif", "no-motif", "pattern");
    if (name === "exact" || name === "plan") return hasPosition(address);
    if (name === "next") return hasPosition(address) && address.has("exact");
    if (name === "move") return hasGame;
    if (name === "moment") return hasGame && !address.has("move");
    if (name === "by" || name === "weights") return hasGame && !address.has("fen", "moves", "move", "moment");
    if (name === "sort" && value === "clarity") return address.has("motif");
    if (name === "sort" && value === "score") return hasGame || hasPosition(address);
    return true;
  };
  return address.pairs.reduce((kept, [name, value]) => (stands(name, value) ? kept : kept.minus(name, value)), address);
}

/**
 * The same view with other filters, from its first page.
 * @type {(address: Address, changes?: Changes) => Address}
 */
export const edited = (address, changes = {}) => tidy(address.without(["offset", ...OPEN_GAME]).with(changes));

/**
 * What the server needs to know of a search to merge words or a filter into it.
 * @type {(address: Address) => Address}
 */
export const conditionsOf = (address) => address.only([...vocabulary.filters, ...ORDER, "move", "moment"]);

/**
 * The same for typed text. A few moves are an opening, except where there is a board to play them on.
 * @type {(address: Address) => Address}
 */
export const besideWords = (address) => conditionsOf(address).with({ as: address.get("view") !== "board" && "words" });
