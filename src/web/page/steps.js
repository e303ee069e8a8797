// The buttons and keys that step through moves, and the list of those moves.

/** @import {Placement} from "./answers.js" */
/** @import {Attributes} from "./dom.js" */
/** @import {Passage} from "./passage.js" */
import { button, html } from "./dom.js";
import { holds } from "./passage.js";

/**
 * An endless step goes to the start or the end.
 * @typedef {{step: (plies: number) => void, flip: () => void}} Stepper
 */

/** @type {[string, string, string, number][]} */
const STEPS = [
  ["«", "Start", "Home", Number.NEGATIVE_INFINITY],
  ["‹", "Back", "ArrowLeft", -1],
  ["›", "Forward", "ArrowRight", 1],
  ["»", "End", "End", Number.POSITIVE_INFINITY],
];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(stepper: Stepper, ...more: import("./dom.js").Child[]) => HTMLElement} */
export function stepButtons(stepper, ...more) {
  const buttons = STEPS.map(([sign, name, , plies]) =>
    button(sign, () => stepper.step(plies), { class: "step", "aria-label": name, title: name }),
  );
  return html(
    "div",
    { class: "controls" },
    ...buttons,
    button("Flip", () => stepper.flip()),
    ...more,
  );
}

/** @type {(key: string) => number | undefined} */
export const stepOf = (key) => STEPS.find(([, , own]) => own === key)?.[3];

/** @type {(stepper: Stepper, key: string) => boolean} */
export function stepByKey(stepper, key) {
  const plies = stepOf(key);
  if (plies !== undefined) stepper.step(plies);
  else if (key.toLowerCase() === "f") stepper.flip();
  else return false;
  return true;
}

export class MoveList {
  element = html("div", { class: "moves", tabindex: -1 });
  /** @type {HTMLElement[]} */
  #buttons = [];
  #go;

  /** @param {(ply: number) => void} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {Placement[]} positions The start first.
   * @param {(ply: number) => Attributes} [marksOf] For a move that stands out.
   */
  fill(positions, marksOf) {
    this.#buttons = positions.slice(1).map(({ move }, place) => {
      const text = place === 0 ? move : move?.replace(/^\d+\.\.\./, "");
      return button(text, () => this.#go(place + 1), { tabindex: -1, ...marksOf?.(place + 1) });
    });
    this.element.replaceChildren(...this.#buttons);
  }

  /** @param {MouseEvent} event */
  plyAt({ clientX, clientY }) {
    const pointed = document.elementFromPoint(clientX, clientY);
    const place = pointed instanceof HTMLElement ? this.#buttons.indexOf(pointed) : -1;
    return place < 0 ? undefined : place + 1;
  }

  /** @type {(ply: number, selected?: Passage) => void} */
  show(ply, selected) {
    this.#buttons.forEach((move, place) => {
      move.ariaCurrent = place + 1 === ply ? "true" : null;
      move.classList.toggle("selected", holds(selected, place + 1));
    });
    const { offsetTop: top = 0, offsetHeight: height = 0 } = this.#buttons[ply - 1] ?? {};
    const { scrollTop, clientHeight } = this.element;
    const rowsAbove = height && Math.floor(clientHeight / 3 / height);
    // Moves must not slip from under a pointer that is choosing among them.
    this.element.scrollTop = this.element.matches(":hover")
      ? clamp(scrollTop, top + height - clientHeight, top)
      : top - rowsAbove * height;
  }
}
