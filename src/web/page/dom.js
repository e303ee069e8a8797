// Builds elements and links. Text only ever enters the page as text nodes.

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
 * @param {string} label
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
 * The present address with some parameters set, or taken out by null. A change starts from the first page.
 * @param {Record<string, string | null>} changes
 * @returns {string}
 */
export function changed(changes) {
  const params = new URLSearchParams(location.search);
  if (!("open" in changes)) params.delete("offset");
  params.delete("open");
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) params.delete(name);
    else params.set(name, value);
  }
  return `?${params}`;
}

/**
 * @param {Record<string, string>} params
 * @returns {string}
 */
export function address(params) {
  return `?${new URLSearchParams(params)}`;
}

/**
 * Links of which one is the parameter's present value; null stands for its absence.
 * @param {string} label
 * @param {string} name
 * @param {[string | null, string][]} options
 * @returns {HTMLElement}
 */
export function choices(label, name, options) {
  const now = new URLSearchParams(location.search).get(name);
  const links = options.map(([value, text]) =>
    html("a", { href: changed({ [name]: value }), "aria-current": value === now, "data-key": name + value }, text),
  );
  return html("div", { class: "choices", role: "group", "aria-label": label }, html("span", {}, label), ...links);
}

/**
 * @param {number} number
 * @returns {string}
 */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {string} result
 * @returns {string}
 */
export function resultText(result) {
  return result.replaceAll("1/2", "½");
}
