// Notes and errors above the view, with suggestions that can be clicked.

/** @import {Advice, Suggestion} from "./answers.js" */
import { Address } from "./address.js";
import { Refusal } from "./api.js";
import { button, byId, html } from "./dom.js";
import { capitalised } from "./format.js";
import { go, here } from "./history.js";
import { edited } from "./search.js";

/** @typedef {(suggestion: Suggestion) => void} Follower */

/**
 * A suggestion about the address replaces the value that it names.
 * @type {Follower}
 */
function changeAddress(suggestion) {
  const pairs = here().pairs.map(
    ([name, value]) => /** @type {[string, string]} */ ([name, value === suggestion.replace ? suggestion.with : value]),
  );
  go(edited(new Address(pairs)));
}

/** @type {(...children: import("./dom.js").Child[]) => HTMLElement} */
export const note = (...children) => html("p", { class: "note" }, ...children);

/** @type {(advice: Advice[], follow?: Follower) => HTMLElement[]} */
export function notes(advice, follow = changeAddress) {
  return advice.map(({ text, suggestions }) => {
    const buttons = suggestions.map((it) => button(it.label, () => follow(it), { class: "suggestion" }));
    return note(capitalised(text).replace(/(?<![.?])$/, "."), buttons.length > 0 && " Did you mean: ", ...buttons);
  });
}

/** @type {(error: unknown, follow?: Follower) => HTMLElement[]} */
export function complaints(error, follow) {
  const text = error instanceof Error ? error.message : String(error);
  const all = notes(error instanceof Refusal ? error.advice : [{ text, suggestions: [] }], follow);
  for (const complaint of all) complaint.className = "error";
  return all;
}

/** @param {Node[]} messages */
export function say(messages) {
  byId("messages").replaceChildren(...messages);
}
