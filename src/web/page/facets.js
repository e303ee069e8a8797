// Filters to click, each with the number of games that it would leave where that tells something.

/** @import {Address} from "./address.js" */
/** @import {Page} from "./answers.js" */
import { html } from "./dom.js";
import { capitalised, grouped } from "./format.js";
import { plainName, sideInWords } from "./labels.js";
import { edited } from "./search.js";
import { motifInWords, vocabulary } from "./vocabulary.js";

/** @typedef {{value: string, games?: number}} FacetValue */

/** A click adds these to the search. Any other takes the place of the filter of its name. */
const ADDED = ["sacrifice", "motif"];

/** Nearly every game is a little like any other, so only a count that filters have made this small is worth showing. */
const MOST_ALIKE_COUNTED = 100;

/** @type {(address: Address) => boolean} */
export const isByLikeness = (address) => address.has("like", "pgn", "fen", "moves") && !address.has("exact");

/** @type {(page: Page, address: Address) => boolean} */
export const hasTellingTotal = ({ total, is_capped }, address) =>
  !isByLikeness(address) || address.has("plan") || (!is_capped && total <= MOST_ALIKE_COUNTED);

/**
 * The facets, without their numbers where those would be a limit, or the size of the archive. A plan among similar
 * positions is looked for in other games after each click, so its numbers are not known.
 * @type {(page: Page, address: Address) => Record<string, FacetValue[]>}
 */
export function facetsOf(page, address) {
  const isCut = page.total === address.number("limit");
  const isRedrawn = address.has("plan") && isByLikeness(address);
  if (hasTellingTotal(page, address) && !isCut && !isRedrawn) return page.facets;
  const lists = Object.entries(page.facets).map(([name, counts]) => [name, counts.map(({ value }) => ({ value }))]);
  return Object.fromEntries(lists);
}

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

/** @type {(name: string, counts: FacetValue[], address: Address) => HTMLElement | false} */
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
    const games = count.games !== undefined && html("span", { class: "games" }, grouped(count.games));
    return html("li", {}, html("a", attributes, html("span", {}, text(name, value, address)), games));
  });
  return items.length > 0 && html("ul", { class: "facet" }, ...items);
}
