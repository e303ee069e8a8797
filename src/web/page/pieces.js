// Has the server read a file that is too large for one request, a piece at a time.

/** @import {Reading} from "./answers.js" */
import { Address } from "./address.js";
import { read } from "./api.js";

/** The server takes a body of 1 MiB. */
const PIECE_BYTES = 1_000_000;

/** @type {(text: Blob) => boolean} */
export const isLarge = (text) => text.size > PIECE_BYTES;

/**
 * How much of a piece is whole games: all up to the last tags that follow something other than a tag.
 * @param {Blob} piece
 */
async function wholeGames(piece) {
  // In this encoding each byte is one character.
  const text = new TextDecoder("latin1").decode(await piece.arrayBuffer());
  const last = [...text.matchAll(/[^\]\s]\s*\n(?=\[\w+ ")/g)].at(-1);
  const end = last ? last.index + last[0].length : Math.max(text.lastIndexOf("\n1."), text.lastIndexOf("\n\n"));
  return end > 0 ? end : piece.size;
}

/**
 * @param {Blob} file
 * @returns {AsyncGenerator<Reading>}
 */
export async function* gamesOf(file) {
  const question = Address.of({ as: "chess", file: file instanceof File && file.name });
  for (let rest = file; rest.size > 0; ) {
    const length = isLarge(rest) ? await wholeGames(rest.slice(0, PIECE_BYTES)) : rest.size;
    yield await read(rest.slice(0, length), question);
    rest = rest.slice(length);
  }
}
