// A board that can be handled: by dragging, by tapping two squares, and with the arrow keys and Enter.

/** @import {Look, Pieces} from "./board.js" */
import { drawBoard, drawPiece, pieceInWords, placeOf, squareAt } from "./board.js";
import { html, svg } from "./dom.js";

/**
 * @typedef {object} Rules
 * @property {(square: string) => boolean} canLift
 * @property {(from: string) => string[] | undefined} targets Nothing means any square.
 * @property {(from: string, to: string) => void} move
 * @property {(square: string) => void} [tap] For a square chosen with nothing in hand.
 */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Hand {
  /** @type {Pieces} */
  #pieces = new Map();
  /** @type {Look} */
  #look = {};
  /** @type {string | undefined} */
  #held;
  /** @type {{square: string, lifted: boolean} | undefined} */
  #press;
  #cursor = "e2";
  #picture = html("div", { "aria-hidden": true });
  #voice = html("p", { class: "unseen", "aria-live": "polite" });
  #dragged = svg("g");
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
    const label = "Board. The arrow keys choose a square, and Enter picks a piece up or puts it down.";
    const attributes = { class: "hand", tabindex: 0, role: "application", "aria-label": label };
    this.element = html("div", attributes, this.#picture, this.#voice);
    this.element.addEventListener("pointerdown", (event) => this.#pointerDown(event));
    this.element.addEventListener("pointermove", (event) => this.#drag(event));
    this.element.addEventListener("pointerup", (event) => this.#release(this.#squareUnder(event)));
    this.element.addEventListener("pointercancel", () => this.#release(undefined));
    this.element.addEventListener("keydown", (event) => this.#key(event));
    // After a click the arrow keys should still step through the moves.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    // A finger on a piece drags it, and elsewhere it scrolls the page.
    this.element.addEventListener("touchstart", (event) => this.#isHolding && event.preventDefault(), {
      passive: false,
    });
  }

  /** @type {(pieces: Pieces, look: Look) => void} */
  show(pieces, look) {
    this.#pieces = pieces;
    this.#look = look;
    this.#held = undefined;
    this.#draw();
  }

  get #flipped() {
    return this.#look.flipped ?? false;
  }

  get #isHolding() {
    return this.#held !== undefined && this.#press?.square === this.#held;
  }

  #draw() {
    const targets = (this.#held && this.#rules.targets(this.#held)) || [];
    /** @type {Look["marks"]} */
    const marks = [
      ...(this.#look.marks ?? []),
      ...targets.map((square) => /** @type {[string, string]} */ ([square, "target"])),
      [this.#held, "held"],
      [this.#cursor, "cursor"],
    ];
    const picture = drawBoard(this.#pieces, { ...this.#look, labelled: true, marks });
    this.#dragged.replaceChildren();
    picture.append(this.#dragged);
    this.#picture.replaceChildren(picture);
  }

  /**
   * In squares from the top left.
   * @param {PointerEvent} event
   */
  #point({ clientX, clientY }) {
    const { left, top, width } = this.#picture.getBoundingClientRect();
    return { x: (8 * (clientX - left)) / width, y: (8 * (clientY - top)) / width };
  }

  /** @param {PointerEvent} event */
  #squareUnder(event) {
    const { x, y } = this.#point(event);
    return squareAt(Math.floor(x), Math.floor(y), this.#flipped);
  }

  /** @param {string} square */
  #isTarget(square) {
    if (!this.#held || square === this.#held) return false;
    return this.#rules.targets(this.#held)?.includes(square) ?? true;
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    const square = this.#squareUnder(event);
    if (!square || event.button !== 0) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.element.setPointerCapture(event.pointerId);
    this.#pressOn(square);
  }

  /** @param {string} square */
  #pressOn(square) {
    const lifted = square !== this.#held && !this.#isTarget(square) && this.#rules.canLift(square);
    this.#press = { square, lifted };
    if (lifted) this.#held = square;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const letter = this.#isHolding && this.#pieces.get(this.#held ?? "");
    if (!letter) return;
    const { x, y } = this.#point(event);
    this.#picture.querySelector(".held .piece")?.classList.add("faint");
    this.#dragged.replaceChildren(drawPiece(letter));
    this.#dragged.setAttribute("transform", `translate(${100 * x - 50} ${100 * y - 50})`);
  }

  /** @param {string | undefined} square */
  #release(square) {
    const [press, held] = [this.#press, this.#held];
    if (!press) return;
    const isMove = square && this.#isTarget(square);
    this.#press = undefined;
    if (!press.lifted || square !== held) this.#held = undefined;
    this.#draw();
    if (held && isMove) this.#rules.move(held, square);
    else if (!held && square === press.square) this.#rules.tap?.(square);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const { x, y } = placeOf(this.#cursor, this.#flipped);
      this.#cursor = squareAt(x + step[0], y + step[1], this.#flipped) ?? this.#cursor;
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pressOn(this.#cursor);
      this.#release(this.#cursor);
    } else if (event.key === "Escape" && this.#held) this.#held = undefined;
    else return;
    event.preventDefault();
    this.#draw();
    const inHand = this.#held === this.#cursor ? ", in hand" : "";
    this.#voice.textContent = `${this.#cursor}, ${pieceInWords(this.#pieces.get(this.#cursor))}${inHand}`;
  }
}
