// The games picked for a lesson. Each edit names its games, so that it can undo no other tab's work.

/** @import {Placement} from "./answers.js" */
import { button, singleClick } from "./dom.js";
import { Stored } from "./storage.js";

/**
 * A game, with the moment at which it was picked and the reason that was shown.
 * One that is taken out keeps its place, so that it can be put back.
 * @typedef {{id: string, title?: string, position?: Placement, why?: string, removedAt?: number}} Pick
 */

/** A request has room for 100 parameters. */
export const MOST_GAMES = 50;
const MOST_REMOVED = 200;

/** @type {Stored<Pick[]>} */
const stored = new Stored("lesson", (found) => (Array.isArray(found) ? found.filter((pick) => pick?.id) : []));

/** @type {(pick: Pick) => boolean} */
const isIn = (pick) => !pick.removedAt;

/** @type {(picks: Pick[]) => Pick[]} */
const latestRemovedFirst = (picks) =>
  picks.filter((pick) => !isIn(pick)).sort((a, b) => (b.removedAt ?? 0) - (a.removedAt ?? 0));

/**
 * Makes an edit for each game that is not in the lesson, while there is room.
 * @param {Pick[]} wanted
 * @param {(picks: Pick[], pick: Pick) => Pick[]} edit
 * @returns {Pick[]} Those for which there was none.
 */
function admit(wanted, edit) {
  /** @type {Pick[]} */
  const refused = [];
  stored.update((all) => {
    let picks = all;
    for (const pick of wanted) {
      const present = picks.filter(isIn);
      if (present.some(({ id }) => id === pick.id)) continue;
      if (present.length < MOST_GAMES) picks = edit(picks, pick);
      else refused.push(pick);
    }
    return picks;
  });
  return refused;
}

/** @type {(picks: Pick[], id: string, step: number) => Pick[]} */
function swapped(picks, id, step) {
  const present = picks.filter(isIn);
  const place = present.findIndex((pick) => pick.id === id);
  const [own, other] = [present[place], present[place + step]];
  if (!own || !other) return picks;
  return picks.with(picks.indexOf(own), other).with(picks.indexOf(other), own);
}

export const tray = {
  /** With the removed ones in their places. */
  all: () => stored.read(),
  picks: () => stored.read().filter(isIn),
  removed: () => latestRemovedFirst(stored.read()),
  /** @param {string} id */
  has: (id) => tray.picks().some((pick) => pick.id === id),
  isSaved: () => stored.isSaved,
  /** @param {() => void} watcher */
  watch: (watcher) => stored.watch(watcher),

  /** @type {(picks: Pick[]) => Pick[]} */
  add: (wanted) => admit(wanted, (picks, pick) => [...picks.filter(({ id }) => id !== pick.id), pick]),

  /** @type {(picks: Pick[]) => Pick[]} */
  putBack: (wanted) =>
    admit(wanted, (picks, { id }) => picks.map((pick) => (pick.id === id ? { ...pick, removedAt: undefined } : pick))),

  /** @param {string[]} ids */
  remove(ids) {
    const removedAt = Date.now();
    stored.update((all) => {
      const picks = all.map((pick) => (isIn(pick) && ids.includes(pick.id) ? { ...pick, removedAt } : pick));
      const forgotten = latestRemovedFirst(picks).slice(MOST_REMOVED);
      return picks.filter((pick) => !forgotten.includes(pick));
    });
  },

  /** @type {(id: string, step: -1 | 1) => void} */
  move: (id, step) => stored.update((picks) => swapped(picks, id, step)),
};

/** @type {(element: HTMLElement, isRefused?: boolean) => void} */
function drawButton(element, isRefused = false) {
  const isPicked = tray.has(element.dataset.game ?? "");
  element.textContent = isPicked ? "✓ In the lesson" : isRefused ? `A lesson holds ${MOST_GAMES} games` : "+ Lesson";
  element.setAttribute("aria-pressed", String(isPicked));
}

tray.watch(() => {
  for (const element of document.querySelectorAll("button.pick")) drawButton(/** @type {HTMLElement} */ (element));
});

/**
 * Puts a game into the lesson, or takes it out. It does what it says, whatever another tab has just done.
 * @param {Pick} pick
 */
export function trayButton(pick) {
  const toggle = () => {
    if (element.getAttribute("aria-pressed") === "true") tray.remove([pick.id]);
    else drawButton(element, tray.add([pick]).length > 0);
  };
  const element = singleClick(
    button("", toggle, { class: "pick", "data-key": `pick ${pick.id}`, "data-game": pick.id }),
  );
  drawButton(element);
  return element;
}
