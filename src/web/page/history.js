// The address holds all that the page shows. Each entry of the history also keeps its scroll and focus.

import { Address } from "./address.js";

/**
 * @typedef {object} Place
 * @property {number} [scroll]
 * @property {string} [focus] The key of what had the focus.
 * @property {string} [from] The address of the entry before.
 *
 * @typedef {object} Arrival
 * @property {Place} [place] To return to.
 * @property {string} [stayAt] The key of the control that was used, which keeps the focus if it is still there.
 * @property {boolean} [replaces]
 * @property {Node[]} [messages]
 */

/** Browsers ignore a page that changes its address much more often. */
const PAUSE_MILLISECONDS = 150;

let current = Address.parse(location.search);
/** @type {Place} */
let place = history.state ?? {};
/** @type {(arrival: Arrival) => void} */
let arrive = () => {};
let pause = 0;
let isUnsaved = false;

export const here = () => current;

/** Puts any change that is waiting for the pause to end into the address bar at once. */
export function save() {
  if (isUnsaved) history.replaceState(place, "", current.isEmpty ? location.pathname : current.href);
  isUnsaved = false;
}

function endPause() {
  pause = isUnsaved ? setTimeout(endPause, PAUSE_MILLISECONDS) : 0;
  save();
}

function saveSoon() {
  isUnsaved = true;
  if (!pause) endPause();
}

/**
 * Changes the present entry, for what the view has shown already.
 * @param {Address} address
 */
export function amend(address) {
  current = address;
  saveSoon();
}

/** @param {Place} changes */
export function remember(changes) {
  place = { ...place, ...changes };
  saveSoon();
}

/**
 * @param {Address} address
 * @param {Arrival} arrival
 */
export function go(address, arrival = {}) {
  if (arrival.replaces || address.isSame(current)) amend(address);
  else {
    remember({ scroll: scrollY });
    save();
    place = { from: current.href };
    current = address;
    history.pushState(place, "", address.isEmpty ? location.pathname : address.href);
  }
  arrive(arrival);
}

/**
 * Goes back if that leads to the address, so that its scroll and focus return too.
 * @param {Address} address
 */
export function returnTo(address) {
  // A table may have been unfolded there since the link to this entry was drawn.
  const before = place.from === undefined ? undefined : Address.parse(place.from).without(["all"]);
  if (!before?.isSame(address.without(["all"]))) return go(address);
  save();
  history.back();
}

/** @param {(arrival: Arrival) => void} draw */
export function followHistory(draw) {
  arrive = draw;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    isUnsaved = false;
    current = Address.parse(location.search);
    place = history.state ?? {};
    draw({ place });
  });
  draw({ place });
}
