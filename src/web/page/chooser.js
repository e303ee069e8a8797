// Offers a choice among the games of a file.

/** @import {ListedGame, Reading} from "./answers.js" */
import { button, html } from "./dom.js";
import { counted, grouped, occasion, resultText, title } from "./format.js";

/** @typedef {(game: ListedGame, isAlone: boolean) => void} Taker */
/** @typedef {Iterable<Reading> | AsyncIterable<Reading>} Readings */

const MOST_SHOWN = 100;
/** Each takes a few kilobytes of memory. */
const MOST_GAMES = 200_000;

/** @type {(text: string) => string} */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

class Chooser {
  /** @type {{game: ListedGame, number: number, text: string}[]} */
  games = [];
  isDropped = false;
  #unreadable = 0;
  #heading = html("h2", { id: "chooser-heading" });
  #status = html("p", { class: "facts", role: "status" }, "Reading…");
  #filter = html("input", { type: "search", placeholder: "Player, event or year", "aria-label": "Find a game" });
  #list = html("ol", { class: "rows" });
  #more = html("p", { class: "facts" });
  #take;

  /** @param {Taker} take */
  constructor(take) {
    this.#take = take;
    const close = button("Close", () => this.dialog.close());
    const top = html("div", { class: "toolbar" }, this.#heading, close);
    const parts = [top, this.#filter, this.#status, this.#list, this.#more];
    this.dialog = html("dialog", { "aria-labelledby": this.#heading.id }, ...parts);
    this.#filter.addEventListener("input", () => this.#draw());
  }

  open() {
    this.dialog.showModal();
    this.#filter.focus();
  }

  /** @type {(first: Reading, readings: Readings) => Promise<void>} */
  async fill(first, readings) {
    this.#add(first);
    let ending = "";
    try {
      for await (const reading of readings) {
        this.#add(reading);
        if (this.games.length >= MOST_GAMES) ending = "The rest of the file is left unread.";
        if (ending || this.isDropped) break;
      }
    } catch (error) {
      ending = `The rest is left unread: ${error instanceof Error ? error.message : error}`;
    }
    const unreadable = this.#unreadable > 0 ? `${counted(this.#unreadable, "game")} could not be read. ` : "";
    this.#status.textContent = unreadable + ending;
  }

  /** @param {Reading} reading */
  #add(reading) {
    if (reading.kind === "games") {
      this.#unreadable += reading.unreadable;
      for (const game of reading.games) {
        const text = folded(`${title(game)} ${game.event} ${game.date} ${game.result}`);
        this.games.push({ game, number: this.games.length + 1, text });
      }
    }
    this.#draw();
  }

  #draw() {
    const words = folded(this.#filter.value).split(/[\s,]+/);
    const fitting = this.games.filter(({ text }) => words.every((word) => text.includes(word)));
    this.#heading.textContent = `Choose among ${counted(this.games.length, "game")}`;
    const shown = fitting.slice(0, MOST_SHOWN);
    const numbers = shown.map(({ number }) => number).join();
    // Rows that are drawn again while the file is read would slip from under a click.
    if (numbers !== this.#list.dataset.numbers) this.#list.replaceChildren(...shown.map((it) => this.#row(it)));
    this.#list.dataset.numbers = numbers;
    const hidden = fitting.length - shown.length;
    this.#more.textContent = hidden > 0 ? `${grouped(hidden)} more fit. Type to narrow the list.` : "";
  }

  /** @param {{game: ListedGame, number: number}} entry */
  #row({ game, number }) {
    /** @type {(isAlone: boolean) => () => void} */
    const take = (isAlone) => () => {
      this.dialog.close();
      this.#take(game, isAlone);
    };
    const facts = [resultText(game.result), occasion(game)].filter(Boolean).join(" · ");
    return html(
      "li",
      {},
      html("div", {}, html("h3", {}, `${number}. ${title(game)}`), html("p", { class: "facts" }, facts)),
      html("div", { class: "actions" }, button("Open", take(true)), button("Games like it", take(false))),
    );
  }
}

/** @type {Chooser | undefined} */
let last;

/**
 * The first piece of the file has been found to hold games, so the choice is never empty.
 * @type {(first: Reading, rest: Readings, take: Taker) => void}
 */
export function choose(first, rest, take) {
  if (last) last.isDropped = true;
  last?.dialog.remove();
  last = new Chooser(take);
  document.body.append(last.dialog);
  last.open();
  last.fill(first, rest);
}

/**
 * A way back to the choice, if the game came from it.
 * @param {string | undefined} pgn
 */
export function chooseAgain(pgn) {
  const chooser = last;
  return (
    chooser?.games.some(({ game }) => game.pgn === pgn) && button("Another game of the file", () => chooser.open())
  );
}
