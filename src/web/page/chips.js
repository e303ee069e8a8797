// The filters in force, each with a link that removes it.

/** @import {Address} from "./address.js" */
/** @import {Chip} from "./answers.js" */
import { ask } from "./api.js";
import { html, link } from "./dom.js";
import { capitalised } from "./format.js";
import { isRange, rangeInWords } from "./passage.js";
import { edited, filtersOf, hasPosition, ORDER, REFERENCE, searchOf } from "./search.js";
import { vocabulary } from "./vocabulary.js";

/**
 * What narrows a view without being a filter of games.
 * @type {Record<string, (value: string) => string>}
 */
const OTHER_CHIPS = {
  limit: (count) => `The first ${count}`,
  colour: (colour) => `As ${capitalised(colour)}`,
  "min-games": (count) => `At least ${count} games`,
};

/**
 * The server's chips for each set of filters that has been shown.
 * @type {Map<string, Chip[]>}
 */
const known = new Map();

/** @param {Address} address */
export async function loadChips(address) {
  const filters = filtersOf(address);
  if (!filters.isEmpty && !known.has(filters.href)) known.set(filters.href, (await ask("filters", filters)).chips);
}

/** @type {(address: Address) => Chip[]} */
export const chipsOf = (address) => known.get(filtersOf(address).href) ?? [];

/** @type {(text: string, rest: Address, beside?: import("./dom.js").Child) => HTMLElement} */
function chip(text, rest, beside) {
  const attributes = { class: "chip", title: "Remove", "aria-label": `Remove: ${text}` };
  return html("li", {}, link(text, edited(rest), attributes), beside);
}

/**
 * Opens a chip's pattern in the editor, which will put it back into the search.
 * @type {(chip: Chip, address: Address) => import("./dom.js").Child}
 */
function editLink({ label, pattern, removal }, address) {
  if (!pattern || address.get("view") === "pattern") return undefined;
  const editor = searchOf(address.with(removal)).with({ view: "pattern", draft: pattern, whose: address.get("side") });
  return link("Edit", editor, { "aria-label": `Edit: ${label}` });
}

/** @type {(address: Address, game: string | undefined) => string} */
function referenceInWords(address, game = "a game") {
  if (address.has("exact")) return "Reaches this position";
  return hasPosition(address) ? "Like this position" : `Like ${game}`;
}

/**
 * @param {Address} address
 * @param {string} [game] The name of the reference game.
 * @returns {HTMLElement | false}
 */
export function chips(address, game) {
  const shown = [...vocabulary.filters, ...Object.keys(OTHER_CHIPS)];
  const items = [];
  if (address.has(...REFERENCE)) items.push(chip(referenceInWords(address, game), address.without(REFERENCE)));
  const [move = "", moment] = [address.get("move"), address.get("moment")];
  if (isRange(move)) items.push(chip(capitalised(rangeInWords(move)), address.without(["move"])));
  if (moment) items.push(chip(`Key moment ${moment}`, address.without(["moment"])));
  const [next, plan] = [address.get("next"), address.get("plan")];
  if (next) items.push(chip(`Goes on with ${next}`, address.without(["next"])));
  if (plan) items.push(chip(`${plan.includes("...") ? "Black" : "White"}'s plan: ${plan}`, address.without(["plan"])));
  for (const it of chipsOf(address)) items.push(chip(it.label, address.with(it.removal), editLink(it, address)));
  for (const [name, inWords] of Object.entries(OTHER_CHIPS)) {
    const value = address.get(name);
    if (value) items.push(chip(inWords(value), address.without([name])));
  }
  const cleared = edited(address.without([...shown, ...REFERENCE, ...ORDER]));
  const clear = items.length > 1 && html("li", {}, link("Clear all", cleared));
  return items.length > 0 && html("ul", { class: "chips", "aria-label": "Filters in force" }, ...items, clear);
}
