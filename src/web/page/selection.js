// The passage that is marked in an open game, the gestures that choose it, and the search by it.

/** @import {Address} from "./address.js" */
/** @import {WholeGame} from "./answers.js" */
/** @import {Passage} from "./passage.js" */
import { button, html, link } from "./dom.js";
import { redraw } from "./focus.js";
import { between, endsInWords, rangeOf } from "./passage.js";

/** The server's limit. */
const MOST_MOVES = 40;
/** A press that slips by fewer pixels is still a click. */
const LEAST_DRAG = 6;

export class Selection {
  /** @type {Passage | undefined} */
  passage;
  /** While it is held, the passage runs from the anchor to whichever move is shown. */
  isHeld = false;
  element = html("p", { class: "actions selection", tabindex: -1 });
  /** @type {number | undefined} */
  #anchor;
  #ply = 0;
  #game;
  #setting;

  /**
   * @param {WholeGame} game
   * @param {{reference: Address, go: (ply: number) => void, draw: () => void}} setting
   */
  constructor(game, setting) {
    this.#game = game;
    this.#setting = setting;
  }

  /** @param {Passage | undefined} passage */
  set(passage) {
    this.passage = passage;
    this.isHeld = false;
    this.#anchor = undefined;
  }

  /**
   * Selects as far as the move that an action goes to.
   * @param {() => void} action
   * @param {number} anchor
   */
  stretch(action, anchor = this.#anchor ?? this.#ply) {
    this.#anchor = anchor;
    this.isHeld = true;
    action();
    this.isHeld = false;
    this.#drawBar();
  }

  /**
   * Lets a drag or a shift-click select among the moves that an element shows.
   * @param {HTMLElement | SVGElement} element
   * @param {(event: MouseEvent) => number | undefined} plyAt
   */
  listenTo(element, plyAt) {
    /** @type {{ply: number, x: number, y: number, isDrag: boolean} | undefined} */
    let press;
    const surface = /** @type {HTMLElement} */ (element);
    surface.addEventListener("pointerdown", (event) => {
      const ply = plyAt(event);
      press = ply === undefined ? undefined : { ply, x: event.clientX, y: event.clientY, isDrag: false };
    });
    surface.addEventListener("pointermove", (event) => {
      const ply = plyAt(event);
      if (!press || event.buttons !== 1 || ply === undefined) return;
      const [across, down] = [Math.abs(event.clientX - press.x), Math.abs(event.clientY - press.y)];
      // A finger that sets out up or down is about to scroll.
      const distance = event.pointerType === "mouse" ? Math.max(across, down) : across - down;
      if (!press.isDrag && (ply === press.ply || distance < LEAST_DRAG)) return;
      press.isDrag = true;
      surface.setPointerCapture(event.pointerId);
      this.stretch(() => this.#setting.go(ply), press.ply);
    });
    surface.addEventListener("pointerleave", () => {
      if (!press?.isDrag) press = undefined;
    });
    /** @param {MouseEvent} event */
    const click = (event) => {
      const ply = plyAt(event);
      const endsADrag = press?.isDrag;
      const extend = !endsADrag && ply !== undefined && (event.shiftKey || this.isHeld);
      press = undefined;
      if (endsADrag || extend) event.stopImmediatePropagation();
      if (extend) this.stretch(() => this.#setting.go(ply));
    };
    surface.addEventListener("click", click, { capture: true });
  }

  /** @param {number} ply */
  show(ply) {
    if (this.isHeld) this.passage = between(this.#anchor ?? ply, ply);
    else if (ply !== this.#ply) this.#anchor = undefined;
    this.#ply = ply;
    this.#drawBar();
  }

  /** @param {Passage} passage */
  #search(passage) {
    const { first, last } = passage;
    if (last - first >= 2 * MOST_MOVES) return html("span", {}, `A search takes at most ${MOST_MOVES} moves.`);
    const moment = this.#game.key_moments.findIndex((it) => it.first_ply === first && it.last_ply === last) + 1;
    const search = this.#setting.reference.with(moment ? { moment } : { move: rangeOf(this.#game, passage) });
    return link("Search by it", search, { class: "button primary", "data-key": "Search by it" });
  }

  #drawBar() {
    const { passage, isHeld } = this;
    const hold = () => {
      this.isHeld = !isHeld;
      this.#anchor = this.#ply;
      this.#setting.draw();
    };
    const clear = () => {
      this.set(undefined);
      this.#setting.draw();
    };
    const ends = passage && endsInWords(this.#game, passage);
    const hint = isHeld ? "Now choose the last move." : "Drag over the moves or the curve to select a passage.";
    redraw(this.element, [
      ends && button(ends, clear, { class: "chip", title: "Unmark", "aria-label": `Unmark ${ends}` }),
      passage && this.#search(passage),
      button("Select from here", hold, { "aria-pressed": String(isHeld) }),
      html("span", { class: "facts" }, hint),
    ]);
  }
}
