// The games that a search finds, with its filters beside them.

/** @import {Address} from "./address.js" */
/** @import {Page} from "./answers.js" */
import { ask, url } from "./api.js";
import { card } from "./card.js";
import { chips, chipsOf } from "./chips.js";
import { picker } from "./controls.js";
import { html, link } from "./dom.js";
import { facetsOf, hasTellingTotal } from "./facets.js";
import { filters } from "./filters.js";
import { focusByKey, skipLink } from "./focus.js";
import { counted, grouped, MEANINGS, title } from "./format.js";
import { pages } from "./pages.js";
import { heading, loadReference, referenceCard } from "./reference.js";
import { hasPosition, searchOf } from "./search.js";
import { start } from "./start.js";
import { showChosenStory, storyTabs } from "./stories.js";

const HITS = ".hit h3 a";
export const PAGE_SIZE = 10;
/** These two are the server's limits. */
const LARGEST_DOWNLOAD = 1000;
const FARTHEST_OFFSET = 10_000;

/** @type {import("./controls.js").Option[]} */
const ORDERS = [
  ["Best first", {}],
  ["Most beautiful", { sort: "beauty" }],
  ["Most sacrifices", { sort: "sacrifices" }],
  ["Sharpest middlegame", { sort: "middlegame-tension" }],
  ["Greatest sharpness", { sort: "sharpness" }],
  ["Greatest tension", { sort: "tension" }],
  ["Highest rated", { sort: "elo" }],
  ["Newest", { sort: "date" }],
  ["Oldest", { sort: "date", reverse: true }],
  ["Longest", { sort: "moves" }],
  ["Shortest", { sort: "moves", reverse: true }],
];

/**
 * The page of hits that the address names. Its `limit`, from words such as "top 5", cuts the whole list.
 * @type {(address: Address) => Promise<Page>}
 */
export async function loadPage(address) {
  const offset = Math.max(address.number("offset") ?? 0, 0);
  /** @type {Page} */
  const page = await ask("search", searchOf(address).with({ offset, limit: PAGE_SIZE, facets: true }));
  const total = Math.min(page.total, address.number("limit") || page.total);
  return { ...page, total, hits: page.hits.slice(0, Math.max(total - offset, 0)) };
}

/** @type {(total: number, search: Address) => HTMLElement} */
function downloads(total, search) {
  const limit = Math.min(total, LARGEST_DOWNLOAD);
  const links = ["pgn", "csv"].map((format) =>
    html("a", { href: url("search", search.with({ format, limit })), download: "" }, format.toUpperCase()),
  );
  const extent = limit < total ? `Download the first ${grouped(limit)}` : "Download";
  return html("div", { class: "choices downloads" }, html("span", {}, extent), ...links);
}

/** @type {(page: Page, address: Address) => string} */
function totalInWords(page, address) {
  const games = counted(page.total, "game");
  if (hasTellingTotal(page, address)) return games;
  const isReordered = address.has("reverse") || (address.get("sort") ?? "score") !== "score";
  return isReordered || page.total === address.number("limit") ? `The closest ${games}` : "The closest games first";
}

/** @type {(page: Page, address: Address) => HTMLElement} */
function toolbar(page, address) {
  const { total } = page;
  const search = searchOf(address);
  return html(
    "div",
    { class: "toolbar" },
    html("h2", { id: "total" }, totalInWords(page, address)),
    picker("Order", address, ORDERS),
    total > 0 && downloads(total, search),
    total > 0 && link("Exercises", search.with({ view: "solve" }), { class: "button" }),
  );
}

/**
 * How many of its games can be paged through.
 * @type {(page: Page) => number}
 */
export const reachable = ({ total }) => Math.min(total, FARTHEST_OFFSET + PAGE_SIZE);

/** @type {(page: Page, address: Address) => HTMLElement} */
function list(page, address) {
  return html(
    "section",
    { "aria-label": "Games" },
    page.total === 0 && html("p", { class: "empty" }, "No game fits. Remove a filter above to find more."),
    html("ol", { class: "hits" }, ...page.hits.map((hit) => card(hit, address))),
    pages(address, { size: PAGE_SIZE, total: reachable(page) }),
    page.hits.length > 0 && html("p", { class: "facts" }, Object.values(MEANINGS).join(" ")),
  );
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function results(address) {
  // The reference comes first, since its complaint about a bad position is the plainer one.
  const reference = await loadReference(address);
  const page = await loadPage(address);
  const game = reference?.game && title(reference.game);
  const labels = chipsOf(address).map(({ label }) => label);
  return {
    children: [
      page.hits.length > 0 && skipLink("Skip to the games", HITS),
      skipLink("Skip to the filters", ".filters summary"),
      address.isEmpty && start(page.total),
      chips(address, game),
      reference && referenceCard(reference, address),
      reference?.game && !hasPosition(address) && storyTabs(reference.game, address),
      toolbar(page, address),
      // The filters are shown first, but have too many links for the Tab key to pass on its way to the games.
      html("div", { class: "columns" }, list(page, address), filters(facetsOf(page, address), address)),
    ],
    start: showChosenStory,
    press: (key) => focusByKey(HITS, key),
    advice: page.advice,
    title: [...(reference?.game ? [heading(reference, address)] : []), ...labels].join(", "),
  };
}
