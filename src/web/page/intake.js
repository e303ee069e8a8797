// Takes in what is typed, pasted, dropped or opened. The server's readers say what it is.

/** @import {ListedGame, Reading, Suggestion} from "./answers.js" */
import { addIfMeant, offerToAdd } from "./adding.js";
import { Address } from "./address.js";
import { ask, read } from "./api.js";
import { choose } from "./chooser.js";
import { button, byId } from "./dom.js";
import { go, here } from "./history.js";
import { complaints, note, notes, say } from "./messages.js";
import { keepOriginal } from "./originals.js";
import { gamesOf, isLarge } from "./pieces.js";
import {
  besideWords,
  conditionsOf,
  edited,
  filtersOf,
  OPEN_GAME,
  ORDER,
  PLAYERS,
  REFERENCE,
  SCOPE,
  searchOf,
} from "./search.js";

const box = /** @type {HTMLTextAreaElement} */ (byId("words"));

const WHAT_IS_READ = "A game is read as PGN text, such as 1. e4 e5, which chess programs and sites can export.";

/** After a search that the server refused, the next starts afresh. */
let isBroken = false;

/** @param {boolean} broken */
export function setBroken(broken) {
  isBroken = broken;
}

/**
 * Shows that the server is reading, and what it has to complain of.
 * @param {Promise<unknown>} work
 */
async function attend(work) {
  byId("search").setAttribute("aria-busy", "true");
  await work.catch((error) => say(complaints(error)));
  byId("search").removeAttribute("aria-busy");
}

/** The search that new input edits. */
function present() {
  const address = here().without(OPEN_GAME);
  const view = address.get("view");
  if (view === "board" || view === "pattern") return isBroken ? Address.of({ view }) : address;
  return isBroken || view === "players" ? new Address() : searchOf(address);
}

/** @param {import("./address.js").Changes} reference */
function withReference(reference) {
  const search = present();
  return edited(searchOf(search).without([...REFERENCE, ...ORDER]), reference);
}

/** @type {(game: ListedGame) => Node[]} */
const problems = ({ problem }) => (problem ? [note(`The game was read as far as it could be: ${problem}.`)] : []);

/** @type {(game: ListedGame, isAlone: boolean) => void} */
function takeChosen(game, isAlone) {
  keepOriginal(game);
  go(withReference({ pgn: game.pgn, open: isAlone && "reference" }), { messages: problems(game) });
}

/** @type {(start: string | null, line: string) => Address} */
const onBoard = (start, line) => filtersOf(present()).with({ view: "board", start, line });

/**
 * @param {Reading} reading
 * @returns {boolean} Whether it was a position or games.
 */
function takeChess(reading) {
  const view = here().get("view");
  const [game, second] = reading.kind === "games" ? reading.games : [];
  if (reading.kind === "id") go(withReference({ like: reading.id }));
  else if (reading.kind === "position" && view === "pattern") go(edited(present(), { start: reading.fen }));
  else if (reading.kind === "position")
    go(view === "board" ? onBoard(reading.fen, "") : withReference({ fen: reading.fen }));
  else if (reading.kind === "games" && second) choose(reading, [], takeChosen);
  else if (game && view === "board") go(onBoard(game.fen, game.moves), { messages: problems(game) });
  else if (game) takeChosen(game, false);
  else return false;
  box.value = "";
  return true;
}

/**
 * The search that words come to, and what there is to say about them.
 * @param {string} text
 * @param {Address} search What they are added to.
 * @param {Reading} reading
 */
export function withWords(text, search, reading) {
  const messages = notes(reading.advice, (suggestion) => retype(text, search, suggestion));
  if (reading.kind !== "words") return { address: search, messages };
  const namesPassage = Address.of(reading.changes).has("move", "moment");
  const { like } = reading.changes;
  if (like) return { address: edited(search.without(REFERENCE), reading.changes), messages };
  const lacksGame = namesPassage && !search.has("like", "pgn");
  const open = here().get("open");
  if (lacksGame && !open) messages.push(note("Moves and key moments are those of a game. Paste or open one first."));
  // "My last game" is one to look at.
  const [game] = reading.changes.id ?? [];
  if (game) return { address: Address.of({ open: game }), messages };
  const base = lacksGame && open ? Address.of({ like: open }) : search;
  return { address: edited(base, reading.changes), messages };
}

/** @type {(text: string, search: Address) => HTMLElement[]} */
function offerAfresh(text, search) {
  const view = search.only(["view", "start", "line", "at", "board-flip", "draft"]);
  const afresh = button(`Search for "${text}" alone`, () => attend(takeWords(text, view)), { class: "suggestion" });
  return searchOf(search).isEmpty ? [] : [note("Words add to the filters that are set. ", afresh)];
}

/** @type {(search: Address, filter: [string, string]) => Promise<Address>} */
async function withFilter(search, [name, value]) {
  const { changes } = await ask("filters", conditionsOf(search).plus("add", `${name}=${value}`));
  return edited(search, changes);
}

/** @type {(text: string, search: Address, suggestion: Suggestion) => void} */
function retype(text, search, { replace, with: meant, filter }) {
  const rest = text.replace(replace, () => meant).trim();
  const narrowed = filter ? withFilter(search, filter) : Promise.resolve(edited(search));
  attend(narrowed.then((address) => (rest ? takeWords(rest, address) : go(address))));
}

/** @type {(text: string, search: Address) => Promise<void>} */
async function takeWords(text, search) {
  try {
    const reading = await read(text, besideWords(search));
    if (takeChess(reading)) return;
    const { address, messages } = withWords(text, search, reading);
    box.value = "";
    go(address, { messages: [...messages, ...offerAfresh(text, search)] });
  } catch (error) {
    const alone = search.has(...PLAYERS) && (await read(text, new Address()).catch(() => false));
    say([...complaints(error, (it) => retype(text, search, it)), ...(alone ? offerAfresh(text, search) : [])]);
  }
}

/** @param {string} text */
async function takeNames(text) {
  const reading = await read(text, Address.of({ as: "names" }));
  if (takeChess(reading) || reading.kind !== "names") return;
  box.value = "";
  go(
    here()
      .only([...SCOPE, "view", "colour"])
      .with({ name: reading.names }),
  );
}

/**
 * @param {Blob} text
 * @returns {Promise<boolean>} Whether it held a position or games.
 */
async function takeIfChess(text) {
  const readings = gamesOf(text);
  const { value: first } = await readings.next();
  if (!first) return false;
  if (!isLarge(text) || first.kind !== "games") return takeChess(first);
  choose(first, readings, takeChosen);
  return true;
}

/** @param {Blob} file */
async function takeFile(file) {
  if (await takeIfChess(file)) return;
  const name = file instanceof File ? `The file ${file.name}` : "That text";
  const fault = file.size > 0 ? "holds no game and no position" : "is empty";
  throw new Error(`${name} ${fault}. ${WHAT_IS_READ}`);
}

/** @param {File[]} files */
async function takeFiles(files) {
  const [file] = files;
  if (!file || addIfMeant(files)) return;
  await takeFile(file);
  offerToAdd(file);
}

function takeTyped() {
  const text = box.value.trim();
  if (text)
    attend(["players", "review"].includes(here().get("view") ?? "") ? takeNames(text) : takeWords(text, present()));
}

/** @param {ClipboardEvent} event */
async function takePasted(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  if (event.target instanceof HTMLInputElement || !text.trim()) return;
  const pasted = new Blob([text]);
  if (isLarge(pasted)) event.preventDefault();
  if (event.target === box) await takeIfChess(pasted);
  else if (!(await takeIfChess(pasted))) {
    // Words wait in the box, to be added to or sent.
    box.value = text.trim();
    box.focus();
  }
}

export function listenForInput() {
  const file = /** @type {HTMLInputElement} */ (byId("file"));
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    takeTyped();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    takeTyped();
  });
  byId("choose").addEventListener("click", () => file.click());
  file.addEventListener("change", () => {
    attend(takeFiles([...(file.files ?? [])]));
    file.value = "";
  });
  document.addEventListener("paste", (event) => attend(takePasted(event)));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    attend(files.length > 0 ? takeFiles(files) : takeFile(new Blob([event.dataTransfer?.getData("text") ?? ""])));
  });
}
