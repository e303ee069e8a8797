// The filters in force, each with a link that removes it.

/** @import {Address} from "./address.js" */
import { html, link } from "./dom.js";
import { capitalised } from "./format.js";
import { label } from "./labels.js";
import { isRange, rangeInWords } from "./passage.js";
import { edited, hasPosition, ORDER, REFERENCE } from "./search.js";
import { vocabulary } from "./vocabulary.js";

/** @type {(text: string, rest: Address) => HTMLElement} */
const chip = (text, rest) =>
  html("li", {}, link(text, edited(rest), { class: "chip", title: "Remove", "aria-label": `Remove: ${text}` }));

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
  const shown = [...vocabulary.filters, "limit", "colour", "min-games"];
  const withColour = [...address.all("white"), ...address.all("black")];
  const items = [];
  if (address.has(...REFERENCE)) items.push(chip(referenceInWords(address, game), address.without(REFERENCE)));
  const [move = "", moment] = [address.get("move"), address.get("moment")];
  if (isRange(move)) items.push(chip(capitalised(rangeInWords(move)), address.without(["move"])));
  if (moment) items.push(chip(`Key moment ${moment}`, address.without(["moment"])));
  for (const name of new Set(address.only(shown).pairs.map(([name]) => name))) {
    for (const value of new Set(address.all(name))) {
      if (name === "player" && withColour.includes(value)) continue;
      const times = address.all(name).filter((other) => other === value).length;
      const rest = address.minus(name, value);
      const text = label(name, value, address) + (times > 1 ? ` × ${times}` : "");
      items.push(chip(text, name === "white" || name === "black" ? rest.minus("player", value) : rest));
    }
  }
  const cleared = edited(address.without([...shown, ...REFERENCE, ...ORDER]));
  const clear = items.length > 1 && html("li", {}, link("Clear all", cleared));
  return items.length > 0 && html("ul", { class: "chips", "aria-label": "Filters in force" }, ...items, clear);
}
