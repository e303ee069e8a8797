// Moves the focus by keys, and finds an element again after the page has been drawn anew.

import { button } from "./dom.js";

/**
 * The keys that go to the next game and to the one before.
 * @type {(key: string) => 1 | -1 | undefined}
 */
export const gameStepOf = (key) => /** @type {const} */ ({ j: 1, k: -1 })[key.toLowerCase()];

/** @type {(selector: string) => HTMLElement[]} */
const allOf = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/**
 * It is in sight only while it has the focus.
 * @type {(text: string, selector: string) => HTMLElement}
 */
export const skipLink = (text, selector) => button(text, () => allOf(selector)[0]?.focus(), { class: "skip" });

/**
 * Moves among the links that head the items of a list.
 * @type {(selector: string, key: string) => boolean}
 */
export function focusByKey(selector, key) {
  const step = gameStepOf(key);
  if (!step) return false;
  const links = allOf(selector);
  const place = links.findIndex((link) => link.closest("li")?.contains(document.activeElement));
  const next = links[place < 0 ? 0 : place + step];
  next?.focus({ preventScroll: true });
  next?.closest("li")?.scrollIntoView({ block: "nearest" });
  return true;
}

/** @type {(element: Element) => string} */
export const keyOf = (element) =>
  element.getAttribute("data-key") ??
  element.getAttribute("href") ??
  element.getAttribute("aria-label") ??
  element.textContent ??
  "";

/**
 * @param {Element} root
 * @param {string | undefined} key
 * @returns {boolean} Whether it was found.
 */
export function refocus(root, key) {
  const controls = /** @type {NodeListOf<HTMLElement>} */ (
    root.querySelectorAll("a, button, input, select, summary, [tabindex]")
  );
  const control = [...controls].find((it) => it.tabIndex >= 0 && keyOf(it) === key);
  control?.focus({ preventScroll: true });
  return control !== undefined && control === document.activeElement;
}

/**
 * Replaces an element's children. If one of them had the focus, it passes to the new one like it, or to `root`.
 * @param {HTMLElement} root
 * @param {import("./dom.js").Child[]} children
 */
export function redraw(root, children) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  root.replaceChildren(...children.flatMap((child) => child || []));
  if (focused && !refocus(root, keyOf(focused))) root.focus({ preventScroll: true });
}
