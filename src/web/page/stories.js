// The stories of a reference game, as tabs. Each ranks the games by that story alone.

/** @import {Address} from "./address.js" */
/** @import {KeyMoment, WholeGame} from "./answers.js" */
/** @import {Option} from "./controls.js" */
import { choices } from "./controls.js";
import { html, link } from "./dom.js";
import { capitalised } from "./format.js";
import { rangeInWords, rangeOf, spotOf } from "./passage.js";

/**
 * Both sides may have had the same plan, and then the moves tell the two apart.
 * @type {(game: WholeGame, moment: KeyMoment) => string}
 */
function titleOf(game, moment) {
  const isShared = game.key_moments.some((other) => other !== moment && other.title === moment.title);
  return isShared ? `${moment.title}, ${rangeInWords(rangeOf(game, spotOf(moment).passage))}` : moment.title;
}

/** @type {(game: WholeGame, address: Address) => Option[]} */
function stories(game, address) {
  const [by, move, weights] = ["by", "move", "weights"].map((name) => address.get(name));
  /** @type {[string, import("./address.js").Changes, unknown][]} */
  const others = [
    ["the pawn structure", { by: "structure" }, true],
    ["the opening", { by: "opening" }, !game.fen || by === "opening"],
    ["the ending", { by: "endgame" }, game.endgame || by === "endgame"],
    // The rest are shown only while the address asks for them.
    ["the tactics", { by: "tactics" }, by === "tactics"],
    ["your own weights", { weights }, weights],
    [rangeInWords(move ?? ""), { move }, move],
  ];
  /** @type {Option[]} */
  const moments = game.key_moments.map((moment, place) => [titleOf(game, moment), { moment: place + 1 }]);
  return [
    ["the whole game", { moment: null }],
    ...moments,
    ...others.flatMap(([text, changes, isShown]) => (isShown ? [/** @type {Option} */ ([text, changes])] : [])),
  ];
}

/** @type {(game: WholeGame, address: Address) => HTMLElement} */
export function storyTabs(game, address) {
  const options = stories(game, address).map(([text, changes]) => /** @type {Option} */ ([capitalised(text), changes]));
  const tabs = choices("Compare", address, options);
  tabs.append(link("Choose moves…", address.with({ open: "reference" })));
  return html("nav", { class: "stories", "aria-label": "The reference's stories" }, tabs);
}

/** On a phone the tabs are one row that scrolls. */
export function showChosenStory() {
  const tab = document.querySelector(".stories [aria-current]");
  if (tab instanceof HTMLElement) tab.parentElement?.scrollTo(tab.offsetLeft - 48, 0);
}
