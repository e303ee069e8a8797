// The notes of pasted games. An address has room only for their moves, so the tab keeps the rest.

import { Address } from "./address.js";
import { url } from "./api.js";

/** The server takes no longer address. */
const LONGEST_ADDRESS = 65_000;

/** @type {Map<string, string>} */
const originals = new Map();
/** @type {(pgn: string) => string} */
const key = (pgn) => `pgnlike.original.${pgn}`;

/** @param {import("./answers.js").ListedGame} game */
export function keepOriginal({ pgn, whole_pgn }) {
  originals.set(pgn, whole_pgn);
  try {
    sessionStorage.setItem(key(pgn), whole_pgn);
  } catch {
    // Where the browser keeps nothing, the notes last as long as the page.
  }
}

/** @type {(pgn: string) => string} */
function original(pgn) {
  try {
    return originals.get(pgn) ?? sessionStorage.getItem(key(pgn)) ?? pgn;
  } catch {
    return pgn;
  }
}

/**
 * Where a game is downloaded from, with all its notes.
 * @type {(reference: Address) => string}
 */
export function pgnHref(reference) {
  const moves = reference.get("pgn");
  const pgn = moves && original(moves);
  const href = url("game", Address.of({ id: reference.get("like"), pgn, format: "pgn" }));
  return pgn && href.length > LONGEST_ADDRESS ? `data:application/x-chess-pgn,${encodeURIComponent(pgn)}` : href;
}
