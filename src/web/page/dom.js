// Builds elements and links. Text only ever enters the page as text nodes.

/** @import {Address} from "./address.js" */

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => void} action
 * @param {Attributes} attributes
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * Makes a button ignore the second click of a double click, which would undo the first or hit what has moved there.
 * @type {(element: HTMLButtonElement) => HTMLButtonElement}
 */
export function singleClick(element) {
  element.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), { capture: true });
  return element;
}

/** @type {(label: Child, address: Address, attributes?: Attributes) => HTMLAnchorElement} */
export const link = (label, address, attributes = {}) => html("a", { href: address.href, ...attributes }, label);

/** @type {(event: MouseEvent) => boolean} */
export const wantsNewTab = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

/**
 * A link whose address can be copied, but whose plain click does something quicker than drawing that address.
 * @type {(label: Child, address: Address, action: () => void, attributes?: Attributes) => HTMLAnchorElement}
 */
export function shortcut(label, address, action, attributes = {}) {
  const element = link(label, address, attributes);
  element.addEventListener("click", (event) => {
    if (wantsNewTab(event)) return;
    event.preventDefault();
    action();
  });
  return element;
}

/** @type {(attributes: Attributes, submit: () => void, ...children: Child[]) => HTMLFormElement} */
export function form(attributes, submit, ...children) {
  const element = html("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Upright or on its side, as index.html has it for phone.css. */
export const isPhone = () => matchMedia("(max-width: 760px), (max-width: 1000px) and (max-height: 500px)").matches;
