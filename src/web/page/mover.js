// A board on which legal moves are made. The server lists them.

/** @import {Line, Move, Placement} from "./answers.js" */
import { lastMove, pieceIcon, pieceInWords, piecesOf } from "./board.js";
import { button, form, html } from "./dom.js";
import { Hand } from "./hand.js";

/** @type {(san: string) => string} */
const bare = (san) => san.replaceAll("0", "O").replace(/[x+#=!?\s-]/g, "");

/** @type {(typed: string, legal: Move[]) => Move | undefined} */
function meantBy(typed, legal) {
  const text = bare(typed);
  const inAnyCase = legal.filter(({ san, uci }) => [uci, bare(san).toLowerCase()].includes(text.toLowerCase()));
  // bxc3 and Bxc3 differ only in case.
  return inAnyCase.length === 1 ? inAnyCase[0] : inAnyCase.find(({ san }) => bare(san) === text);
}

/**
 * The line with another move after its first plies, in the place of the rest.
 * @type {(line: Line, plies: number, move: Move) => Line}
 */
export function branched(line, plies, move) {
  const [start, ...moves] = line.positions;
  return { ...line, positions: [start, ...moves.slice(0, plies).concat(move)] };
}

export class Mover {
  /** @type {Move[]} */
  #legal = [];
  #promotions = html("div", { class: "promotions", role: "group", "aria-label": "Promote to" });
  #hand = new Hand({
    canLift: (square) => this.#legal.some(({ from }) => from === square),
    targets: (square) => this.#legal.filter(({ from }) => from === square).map(({ to }) => to),
    move: (from, to) => this.#choose(this.#legal.filter((move) => move.from === from && move.to === to)),
  });
  #input = html("input", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  #play;
  element = html("div", { class: "frame" }, this.#hand.element, this.#promotions);
  /** A field for those who would rather type. */
  typed = form({ class: "typed" }, () => this.#playTyped(), this.#input);

  /** @param {(move: Move) => void} play */
  constructor(play) {
    this.#play = play;
    this.#input.addEventListener("input", () => this.#input.setCustomValidity(""));
    this.#hand.element.addEventListener("pointerdown", () => this.#promotions.replaceChildren());
  }

  /** @type {(position: Placement, flipped: boolean) => void} */
  show(position, flipped) {
    this.#promotions.replaceChildren();
    this.element.dataset.fen = position.fen;
    this.#hand.show(piecesOf(position.fen), { flipped, marks: lastMove(position) });
  }

  /** @param {Move[]} legal */
  allow(legal) {
    this.#legal = legal;
    this.element.dataset.moves = String(legal.length);
  }

  /** @param {Move[]} moves Several where a pawn is promoted. */
  #choose(moves) {
    if (moves.length === 1 && moves[0]) return this.#play(moves[0]);
    const hadFocus = this.#hand.element === document.activeElement;
    const choices = moves.map((move) => {
      const letter = piecesOf(move.fen).get(move.to) ?? "";
      const promote = () => {
        if (hadFocus) this.#hand.element.focus();
        this.#promotions.replaceChildren();
        this.#play(move);
      };
      return button(pieceIcon(letter), promote, { "aria-label": pieceInWords(letter) });
    });
    this.#promotions.replaceChildren(...choices);
    choices[0]?.focus();
  }

  #playTyped() {
    const move = meantBy(this.#input.value, this.#legal);
    if (!move) {
      this.#input.setCustomValidity("That move cannot be played here.");
      this.#input.reportValidity();
      return;
    }
    this.#input.value = "";
    this.#play(move);
  }
}
