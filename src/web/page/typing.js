// What is typed into a filter's field stays there until it is set, however often the view is drawn anew.

import { here } from "./history.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * By view and field: what was typed, and what the field showed before. A filter that changes otherwise overrules it.
 * @type {Map<string, {typed: string, before: string}>}
 */
const unset = new Map();
/** The name of the view that is on the page, which the address runs ahead of. */
let view = "";

/** @type {(root: Element) => Field[]} */
const fieldsIn = (root) => [.../** @type {NodeListOf<Field>} */ (root.querySelectorAll(".entry :is(input, select)"))];

/** @type {(field: Field) => string} */
const keyOf = (field) => `${view} ${field.dataset.key}`;

/** @type {(field: Field) => string | undefined} */
const valueAsDrawn = (field) =>
  field instanceof HTMLInputElement
    ? field.defaultValue
    : ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;

/**
 * Its button lights up, to show that the games do not heed it yet.
 * @param {HTMLFormElement} form
 */
function markUnset(form) {
  const isUnset = fieldsIn(form).some((field) => unset.has(keyOf(field)));
  form.querySelector("button")?.classList.toggle("primary", isUnset);
}

/** @param {HTMLElement} main */
export function keepTyping(main) {
  main.addEventListener("input", ({ target }) => {
    const field = fieldsIn(main).find((it) => it === target);
    if (!field?.form) return;
    const before = valueAsDrawn(field) ?? "";
    if (field.value === before) unset.delete(keyOf(field));
    else unset.set(keyOf(field), { typed: field.value, before });
    markUnset(field.form);
  });
  main.addEventListener("submit", ({ target }) => {
    for (const field of fieldsIn(main)) if (field.form === target) unset.delete(keyOf(field));
  });
}

/**
 * @param {HTMLElement} main
 * @param {HTMLElement} content
 * @returns {string | undefined} The key of a field that is being typed in, which should keep the focus.
 */
export function replaceView(main, content) {
  const typingIn = fieldsIn(main).find((field) => field === document.activeElement && unset.has(keyOf(field)));
  main.replaceChildren(content);
  view = here().get("view") ?? "";
  for (const field of fieldsIn(main)) {
    const own = unset.get(keyOf(field));
    if (own && own.before === valueAsDrawn(field)) field.value = own.typed;
    else unset.delete(keyOf(field));
    if (field.form) markUnset(field.form);
  }
  return typingIn?.dataset.key;
}
