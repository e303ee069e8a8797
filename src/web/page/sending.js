// A lesson in an address: `id` for each game, and `pick` for the move and the reason that go with one.

/** @import {Pick} from "./tray.js" */
import { Address } from "./address.js";
import { tray } from "./tray.js";

/** An address leaves it unescaped, and no id, move or FEN has it. The reason may, so it comes last. */
const SEPARATOR = "*";

/** @type {(pick: Pick) => string} */
const written = ({ id, position, why }) =>
  [id, position?.move, position?.from, position?.to, position?.fen, why].join(SEPARATOR);

/** @type {(text: string) => Pick} */
function parsed(text) {
  const [id = "", move, from, to, fen, ...why] = text.split(SEPARATOR);
  return { id, position: fen ? { fen, move: move || null, from, to } : undefined, why: why.join(SEPARATOR) };
}

/** @type {(picks: Pick[]) => Address} */
export const addressOf = (picks) =>
  Address.of({
    view: "lesson",
    id: picks.map(({ id }) => id),
    pick: picks.filter(({ position, why }) => position || why).map(written),
  });

/**
 * With ids in the address it is a lesson that somebody has sent, and the reader's own has no say in it.
 * @type {(address: Address) => Pick[]}
 */
export function picksIn(address) {
  if (!address.has("id")) return tray.picks();
  const told = address.all("pick").map(parsed);
  return [...new Set(address.all("id"))].map((id) => told.find((pick) => pick.id === id) ?? { id });
}
