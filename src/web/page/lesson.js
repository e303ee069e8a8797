// A lesson: the picked games in their order, to be shown, solved, printed or sent on.

/** @import {Exercise, Hit, Page} from "./answers.js" */
/** @import {Child} from "./dom.js" */
/** @import {Pick} from "./tray.js" */
import { Address } from "./address.js";
import { ask, Refusal, url } from "./api.js";
import { diagram } from "./board.js";
import { button, html, link, singleClick } from "./dom.js";
import { redraw } from "./focus.js";
import { counted, facts, title } from "./format.js";
import { handouts } from "./handouts.js";
import { go } from "./history.js";
import { complaints, note, say } from "./messages.js";
import { momentsInBrief } from "./moments.js";
import { outcomes } from "./outcomes.js";
import { addressOf, picksIn } from "./sending.js";
import { exercisesOf, loadExercises, MOST_EXERCISES } from "./solver.js";
import { MOST_GAMES, tray } from "./tray.js";

const HOW_TO_PICK = "Your lesson is empty. Search for games, and press “+ Lesson” on those that you want.";
const WHOLE_GAMES =
  "The exercises are tactics from anywhere in these games, and need not be the moves that were picked.";
const UNSAVED = "This browser does not keep the lesson. Copy “A link to send” before you close the page.";

/** @type {(ids: string[]) => Promise<Hit[]>} */
const hitsOf = async (ids) => /** @type {Page} */ (await ask("search", Address.of({ id: ids, limit: 100 }))).hits;

/**
 * A game may have left the index since it was picked, and then the server refuses the whole list.
 * @type {(ids: string[]) => Promise<Hit[]>}
 */
async function loadGames(ids) {
  if (ids.length === 0) return [];
  try {
    return await hitsOf(ids);
  } catch (error) {
    if (!(error instanceof Refusal) || !error.isFinal) throw error;
    if (ids.length === 1) return [];
    const half = ids.length >> 1;
    return [...(await loadGames(ids.slice(0, half))), ...(await loadGames(ids.slice(half)))];
  }
}

/** @type {(pick: Pick) => string} */
const nameOf = (pick) => pick.title ?? `Game ${pick.id}`;

/**
 * @param {Pick[]} refused
 * @returns {boolean} Whether there was room for all.
 */
function reportRefused(refused) {
  const names = refused.map(nameOf).join("; ");
  const text = `A lesson holds ${MOST_GAMES} games, and yours has no room for ${refused.length} more: ${names}.`;
  say(refused.length > 0 ? complaints(`${text} Remove some, and try again.`) : []);
  return refused.length === 0;
}

/** @type {(text: string, picks: Pick[], key: string) => HTMLElement} */
const putBack = (text, picks, key) =>
  singleClick(button(text, () => reportRefused(tray.putBack(picks)), { "data-key": key }));

/**
 * Nothing takes the place of a "Remove" that has been pressed, so a second press does nothing.
 * @type {(pick: Pick, present: Pick[]) => HTMLElement}
 */
function arrangers(pick, present) {
  const place = present.findIndex(({ id }) => id === pick.id);
  const key = `Remove ${pick.id}`;
  /** @type {(sign: string, name: string, step: -1 | 1) => HTMLElement} */
  const mover = (sign, name, step) =>
    button(sign, () => tray.move(pick.id, step), {
      "aria-label": name,
      title: name,
      "data-key": `${name} ${pick.id}`,
      // A button that is really disabled would lose the focus.
      "aria-disabled": !present[place + step],
    });
  const remove = singleClick(button("Remove", () => tray.remove([pick.id]), { "data-key": key }));
  const controls = pick.removedAt
    ? [putBack("Put back", [pick], key), html("span", { class: "facts" }, "Removed")]
    : [mover("↑", "Earlier", -1), mover("↓", "Later", 1), remove];
  return html("p", { class: "arrangers" }, ...controls);
}

/** @type {(picks: Pick[], isOpen: boolean) => Child} */
function removedEarlier(picks, isOpen) {
  const rows = picks.map((pick) =>
    html("li", {}, html("div", {}, nameOf(pick)), putBack("Put back", [pick], `Put back ${pick.id}`)),
  );
  const summary = html("summary", { "data-key": "Removed earlier" }, `Removed earlier (${picks.length})`);
  return (
    rows.length > 0 && html("details", { class: "bin", open: isOpen }, summary, html("ul", { class: "rows" }, ...rows))
  );
}

class Lesson {
  element = html("div", { class: "beside", tabindex: -1 });
  /**
   * For every game that the list has had. One that the index lacks has no hit.
   * @type {Map<string, Hit | undefined>}
   */
  #hits = new Map();
  /** @type {Exercise[] | undefined} */
  #exercises;
  /**
   * The games that those are from.
   * @type {string[]}
   */
  #loadedIds = [];
  /** Counts the loads, so that only the last one ends the wait. */
  #turn = 0;
  #address;
  #isOwn;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
    this.#isOwn = !address.has("id");
  }

  /** Sorted, so that the answers are kept while the games are reordered. */
  get #ids() {
    return picksIn(this.#address)
      .map(({ id }) => id)
      .sort();
  }

  async load() {
    const ids = this.#ids;
    const unknown = ids.filter((id) => !this.#hits.has(id));
    const hits = await loadGames(unknown);
    for (const id of unknown) {
      // An id gains a suffix once other people's game with the same moves is indexed.
      this.#hits.set(id, hits.find((hit) => hit.id === id) ?? hits.find((hit) => hit.id.startsWith(id)));
    }
    const games = Address.of({ id: ids.flatMap((id) => this.#hits.get(id)?.id ?? []) });
    // If they take too long, the list does without them.
    const answer = games.isEmpty ? undefined : await loadExercises(games).catch(() => undefined);
    if (ids.join() !== this.#ids.join()) return;
    this.#exercises = answer?.exercises;
    this.#loadedIds = ids;
  }

  /** Follows an edit, which another tab may have made. */
  async refresh() {
    this.draw();
    if (this.#ids.join() !== this.#loadedIds.join()) {
      const own = ++this.#turn;
      this.element.setAttribute("aria-busy", "true");
      await this.load().catch((error) => say(complaints(error)));
      if (own !== this.#turn) return;
      this.draw();
      this.element.removeAttribute("aria-busy");
    }
  }

  get #isCutShort() {
    return this.#exercises?.length === MOST_EXERCISES;
  }

  /** @type {(pick: Pick, hit: Hit) => Child} */
  #exercisesIn(pick, hit) {
    const own = this.#exercises?.filter(({ id }) => id === hit.id);
    const solve = Address.of({ view: "solve", id: hit.id });
    if (!own || this.#isCutShort || !this.#loadedIds.includes(pick.id)) return link("Exercises", solve);
    const solved = outcomes.of(own).filter((outcome) => outcome === "solved").length;
    const text = counted(own.length, "exercise") + (solved > 0 ? `, ${solved} solved` : "");
    return own.length > 0 ? link(text, solve) : "No clear exercise";
  }

  /**
   * @param {Pick} pick
   * @returns {Child[]}
   */
  #description(pick) {
    const hit = this.#hits.get(pick.id);
    const position = pick.position ?? hit?.diagram;
    const picture = position && [diagram(position), position.move];
    const why = pick.why && html("p", { class: "reason" }, pick.why);
    if (!hit) {
      const lost = html("p", { class: "facts" }, "This index does not have the game.");
      const text = html("div", {}, html("h3", {}, nameOf(pick)), lost, why);
      return [html("span", { class: "diagram" }, ...(picture ?? [])), text];
    }
    const opened = this.#address.with({ open: hit.id });
    const text = html(
      "div",
      {},
      html("h3", {}, link(title(hit), opened)),
      html("p", { class: "facts" }, facts(hit)),
      why || momentsInBrief(hit, opened),
      html("p", { class: "facts" }, this.#exercisesIn(pick, hit)),
    );
    return [html("a", { href: opened.href, tabindex: -1, class: "diagram" }, ...(picture ?? [])), text];
  }

  /** @param {Pick[]} picks */
  #uses(picks) {
    const ids = picks.flatMap(({ id }) => this.#hits.get(id)?.id ?? []);
    const games = Address.of({ id: ids });
    const count = this.#exercises?.filter(({ id }) => ids.includes(id)).length;
    const known = count && counted(count, "exercise");
    const what = this.#isCutShort ? `the first ${MOST_EXERCISES} exercises` : known || "the exercises";
    const solve = link(`Solve ${what}`, games.with({ view: "solve" }), { class: "button primary" });
    const toSolve = count === 0 ? [] : [solve, ...handouts(exercisesOf(games), count)];
    const pgn = url("search", games.with({ format: "pgn", limit: 100 }));
    return ids.length > 0 ? [...toSolve, html("a", { class: "button", href: pgn, download: "" }, "Games as PGN")] : [];
  }

  /** @type {(picks: Pick[], listed: Pick[]) => Child[]} */
  #edits(picks, listed) {
    const named = picks.map((pick) => {
      const hit = this.#hits.get(pick.id);
      return hit ? { ...pick, title: title(hit) } : pick;
    });
    const adopt = () => reportRefused(tray.add(named)) && go(Address.of({ view: "lesson" }));
    if (!this.#isOwn) return [button("Add to my lesson", adopt)];
    if (picks.length === 0) return [listed.length > 1 && putBack("Put them all back", listed, "Empty")];
    const empty = button("Empty the lesson", () => tray.remove(picks.map(({ id }) => id)), { "data-key": "Empty" });
    return [link("A link to send", addressOf(picks), { class: "button" }), singleClick(empty)];
  }

  draw() {
    const isOwn = this.#isOwn;
    const picks = picksIn(this.#address);
    const listed = (isOwn ? tray.all() : picks).filter(({ id }) => this.#hits.has(id));
    const rows = listed.map((pick) =>
      html("li", { class: pick.removedAt && "removed" }, ...this.#description(pick), isOwn && arrangers(pick, picks)),
    );
    const list = [
      html("h2", { id: "lesson" }, `${isOwn ? "Your" : "A"} lesson of ${counted(picks.length, "game")}`),
      !isOwn && html("p", { class: "facts" }, "This page's address holds the lesson, so it can be copied and sent."),
      isOwn && !tray.isSaved() && note(UNSAVED),
      html("p", { class: "actions" }, ...this.#uses(picks), ...this.#edits(picks, listed)),
      picks.length > 0 && html("p", { class: "facts" }, WHOLE_GAMES),
      html("ol", { class: "rows lesson" }, ...rows),
    ];
    const unlisted = isOwn ? tray.removed().filter(({ id }) => !this.#hits.has(id)) : [];
    redraw(this.element, [
      ...(rows.length > 0 ? list : [html("p", { class: "empty" }, HOW_TO_PICK)]),
      removedEarlier(unlisted, this.element.querySelector(".bin[open]") !== null),
    ]);
  }
}

/** @type {Lesson | undefined} */
let shown;

tray.watch(() => shown?.element.isConnected && shown.refresh());

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function lesson(address) {
  const own = new Lesson(address);
  await own.load();
  const start = () => {
    shown = own;
    own.refresh();
  };
  return { children: [own.element], start, title: "Lesson" };
}
