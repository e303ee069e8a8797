// Filters to click, each with the number of games that it would leave.

/** @import {Address} from "./address.js" */
/** @import {Count} from "./answers.js" */
import { html } from "./dom.js";
import { capitalised, grouped } from "./format.js";
import { plainName, sideInWords } from "./labels.js";
import { edited } from "./search.js";
import { motifInWords, vocabulary } from "./vocabulary.js";

/** A click adds these to the search. Any other takes the place of the filter of its name. */
const ADDED = ["sacrifice", "motif"];

/** @type {(name: string, value: string, address: Address) => string} */
function text(name, value, address) {
  if (name === "motif") return capitalised(motifInWords(value));
  if (name === "result") {
    const player = sideInWords("player", address);
    return vocabulary.results[value] ?? { win: `${player} wins`, loss: `${player} loses` }[value] ?? "Drawn";
  }
  // Within an opening, its family goes without saying.
  if (name === "opening" && address.has("opening")) return plainName(value).replace(/^.*: /, "");
  return capitalised(plainName(value));
}

/** @type {(name: string, counts: Count[], address: Address) => HTMLElement | false} */
export function facet(name, counts, address) {
  const items = counts.map((count) => {
    const value = name === "opening" ? `=${count.value}` : count.value;
    const isChosen = address.all(name).includes(value);
    const chosen = ADDED.includes(name) ? address.plus(name, value) : address.with({ [name]: value });
    const attributes = {
      href: edited(isChosen ? address.minus(name, value) : chosen).href,
      "aria-current": isChosen,
      "data-key": `${name} ${value}`,
    };
    const games = Math.min(count.games, address.number("limit") || Number.POSITIVE_INFINITY);
    const parts = [html("span", {}, text(name, value, address)), html("span", { class: "games" }, grouped(games))];
    return html("li", {}, html("a", attributes, ...parts));
  });
  return items.length > 0 && html("ul", { class: "facet" }, ...items);
}
