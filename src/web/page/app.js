// Draws the view that the address names. Every action changes the address.

/** @import {Arrival} from "./history.js" */
import { ADDING, adding } from "./adding.js";
import { Address } from "./address.js";
import { Refusal, read } from "./api.js";
import { chips, loadChips } from "./chips.js";
import { button, byId, html, link, wantsNewTab } from "./dom.js";
import { explorer } from "./explorer.js";
import { keyOf, refocus } from "./focus.js";
import { amend, followHistory, go, here, remember, save } from "./history.js";
import { listenForInput, setBroken, withWords } from "./intake.js";
import { jobList, loadJobs } from "./jobs.js";
import { lesson } from "./lesson.js";
import { complaints, notes, say } from "./messages.js";
import { withGameNamed } from "./neighbours.js";
import { pattern } from "./pattern.js";
import { withPeople } from "./people.js";
import { players } from "./players.js";
import { results } from "./results.js";
import { review } from "./review.js";
import { besideWords, OPEN_GAME, ORDER, REFERENCE, tidy } from "./search.js";
import { drawSections } from "./sections.js";
import { solver } from "./solver.js";
import { keepTyping, replaceView } from "./typing.js";
import { viewer } from "./viewer.js";
import { loadVocabulary, vocabulary } from "./vocabulary.js";

/**
 * @typedef {object} View
 * @property {import("./dom.js").Child[]} children
 * @property {string} title
 * @property {Address} [address] Takes the place of the one that was asked for, since it says more exactly what is shown.
 * @property {import("./answers.js").Advice[]} [advice]
 * @property {() => void} [start] Called once the view is on the page.
 * @property {(key: string, isShifted: boolean) => boolean} [press] Says whether the key meant something.
 */

/** @type {Record<string, (address: Address) => Promise<View>>} */
const VIEWS = { add: adding, board: explorer, pattern, players, lesson, review, solve: solver };
/** With those of a search and of an open game, these are all that the page heeds. */
const OWN_PARAMETERS =
  "view q offset start line at board-flip draft whose id pick exercise mistakes habit name similar colour min-games all".split(
    " ",
  );

const main = byId("main");
const box = /** @type {HTMLTextAreaElement} */ (byId("words"));

/** @type {View | undefined} */
let shown;
/** Counts the drawings, so that a slow answer cannot replace a later one. */
let turn = 0;

/** The address with only what the page heeds, and with its words turned into filters. */
async function understood() {
  await Promise.all([loadJobs(), loadVocabulary()]);
  if (here().isEmpty && jobList()?.games === 0) return { address: ADDING, messages: [] };
  const heeded = here().only([...vocabulary.filters, ...REFERENCE, ...ORDER, ...OPEN_GAME, ...OWN_PARAMETERS]);
  const address = heeded.without(["q"]);
  const words = heeded.all("q").join(" ").trim();
  if (!words) return { address: tidy(address), messages: [] };
  const worded = withWords(words, address, await read(words, besideWords(address)));
  const kept = address.only(["offset", ...OPEN_GAME]);
  return { ...worded, address: new Address([...worded.address.pairs, ...kept.pairs]) };
}

/** @type {(address: Address) => Promise<View>} */
const viewOf = (address) => (address.has("open") ? viewer : (VIEWS[address.get("view") ?? ""] ?? results))(address);

/**
 * What is left to show of a search that failed: its filters, so that the bad one can be removed.
 * @param {boolean} isFinal Whether it would fail again.
 */
function wayOut(isFinal) {
  const retry = !isFinal && button("Try again", () => go(here()), { class: "primary" });
  const again = link("Start again", new Address(), { class: "button" });
  return { children: [chips(here().without(["q"])), html("p", { class: "actions" }, retry, again)], title: "" };
}

/** @param {Arrival} arrival */
function settle({ place, stayAt }) {
  const isStaying = stayAt !== undefined && refocus(main, stayAt);
  if (!isStaying) scrollTo(0, place?.scroll ?? 0);
  const hasFocus = isStaying || refocus(main, place?.focus) || document.querySelector("dialog[open]");
  // Whoever has begun to type again keeps the box.
  if (!hasFocus && box.value === "") main.focus({ preventScroll: true });
}

/** @param {Arrival} arrival */
async function draw(arrival) {
  const own = ++turn;
  const messages = [...(arrival.messages ?? [])];
  main.setAttribute("aria-busy", "true");
  /** @type {View} */
  let view;
  try {
    const { address: typed, messages: onWords } = await understood();
    const { address: personal, advice } = await withPeople(typed);
    const address = await withGameNamed(personal);
    await loadChips(address);
    if (own !== turn) return;
    amend(address);
    view = await viewOf(address);
    if (own !== turn) return;
    if (view.address) amend(view.address);
    messages.push(...onWords, ...notes([...advice, ...(view.advice ?? [])]));
    setBroken(false);
  } catch (error) {
    await loadChips(here()).catch(() => {});
    if (own !== turn) return;
    const isFinal = error instanceof Refusal && error.isFinal;
    view = wayOut(isFinal);
    messages.push(...complaints(error));
    setBroken(isFinal);
  }
  shown = view;
  document.title = [view.title, "pgnlike"].filter(Boolean).join(" · ");
  drawSections(here());
  say(messages);
  const typingIn = replaceView(main, html("div", {}, ...view.children));
  view.start?.();
  settle({ ...arrival, stayAt: typingIn ?? arrival.stayAt });
  save();
  main.removeAttribute("aria-busy");
}

/** @param {MouseEvent} event */
function followLink(event) {
  const clicked = event.target instanceof Element ? event.target.closest("a") : null;
  const href = clicked?.getAttribute("href");
  if (!clicked || !href?.startsWith("?") || event.defaultPrevented || wantsNewTab(event)) return;
  event.preventDefault();
  remember({ focus: keyOf(clicked) });
  go(Address.parse(href), { stayAt: clicked.dataset.key });
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const isTaken =
    event.target instanceof Element && event.target.closest("textarea, select, input:not([type=checkbox]), dialog");
  if (isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") box.select();
  else if (main.hasAttribute("aria-busy") || !shown?.press?.(event.key, event.shiftKey)) return;
  event.preventDefault();
}

/** @param {import("./history.js").Place} place */
function rememberIfSettled(place) {
  if (!main.hasAttribute("aria-busy")) remember(place);
}

document.addEventListener("click", followLink);
document.addEventListener("keydown", pressKey);
addEventListener("scroll", () => rememberIfSettled({ scroll: scrollY }));
main.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target !== main) rememberIfSettled({ focus: keyOf(target) });
});
listenForInput();
keepTyping(main);
followHistory(draw);
