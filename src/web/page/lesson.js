// A lesson: the picked games in their order, to be shown, solved, printed or sent on.

/** @import {Exercise, Hit, Page} from "./answers.js" */
import { Address } from "./address.js";
import { ask, Refusal, url } from "./api.js";
import { diagram } from "./board.js";
import { button, html, link } from "./dom.js";
import { capitalised, counted, facts, title } from "./format.js";
import { handouts } from "./handouts.js";
import { go } from "./history.js";
import { momentsInBrief } from "./moments.js";
import { exercisesOf, loadExercises } from "./solver.js";
import { tray } from "./tray.js";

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
    const games = [];
    if (ids.length > 1) for (const id of ids) games.push(...(await loadGames([id])));
    return games;
  }
}

/** @type {(ids: string[], stayAt: string) => void} */
function keep(ids, stayAt) {
  tray.arrange(ids);
  go(Address.of({ view: "lesson" }), { stayAt });
}

/** @type {(hit: Hit, ids: string[]) => HTMLElement} */
function arrangers(hit, ids) {
  const place = ids.indexOf(hit.id);
  const others = ids.filter((id) => id !== hit.id);
  /** @type {(sign: string, name: string, to: number) => HTMLElement} */
  const mover = (sign, name, to) => {
    const key = `${name} ${hit.id}`;
    const move = () => keep([...others.slice(0, to), hit.id, ...others.slice(to)], key);
    return button(sign, move, {
      "aria-label": name,
      title: name,
      "data-key": key,
      disabled: to < 0 || to >= ids.length,
    });
  };
  const remove = button("Remove", () => keep(others, "Remove"));
  return html("p", { class: "actions" }, mover("↑", "Earlier", place - 1), mover("↓", "Later", place + 1), remove);
}

/** @type {(hit: Hit, exercises: Exercise[] | undefined, address: Address, controls: HTMLElement | false) => HTMLElement} */
function row(hit, exercises, address, controls) {
  const count = exercises?.filter(({ id }) => id === hit.id).length;
  const { position = hit.diagram, why } = tray.pick(hit.id) ?? {};
  const opened = address.with({ open: hit.id });
  const solve = link(count ? counted(count, "exercise") : "Exercises", Address.of({ view: "solve", id: hit.id }));
  return html(
    "li",
    {},
    link(diagram(position), opened, { tabindex: -1, class: "diagram" }),
    html(
      "div",
      {},
      html("h3", {}, link(title(hit), opened)),
      html("p", { class: "facts" }, facts(hit)),
      why ? html("p", {}, capitalised(why)) : momentsInBrief(hit, opened),
      html("p", { class: "facts" }, count === 0 ? "No clear exercise" : solve),
    ),
    controls,
  );
}

/** @type {(ids: string[], exercises: number | undefined, isOwn: boolean) => HTMLElement} */
function uses(ids, exercises, isOwn) {
  const games = Address.of({ id: ids });
  const solve = link(
    `Solve ${exercises ? counted(exercises, "exercise") : "the exercises"}`,
    games.with({ view: "solve" }),
    {
      class: "button primary",
    },
  );
  const pgn = url("search", games.with({ format: "pgn", limit: 100 }));
  return html(
    "p",
    { class: "actions" },
    ...(exercises === 0 ? [] : [solve, ...handouts(exercisesOf(games), exercises)]),
    html("a", { class: "button", href: pgn, download: "" }, "Games as PGN"),
    isOwn && link("A link to send", games.with({ view: "lesson" }), { class: "button" }),
    isOwn && button("Empty the lesson", () => confirm("Take all games out of the lesson?") && keep([], "")),
    !isOwn && button("Add to my lesson", () => keep([...tray.ids(), ...ids], "")),
  );
}

/**
 * With ids in the address it is a lesson that somebody has sent.
 * @type {(address: Address) => string[]}
 */
export const pickedIn = (address) => (address.has("id") ? address.all("id") : tray.ids());

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function lesson(address) {
  const isOwn = !address.has("id");
  const picked = pickedIn(address);
  const games = await loadGames(picked);
  const ids = games.map(({ id }) => id);
  const lost = picked.length - games.length;
  const advice = lost > 0 ? [{ text: `The index no longer has ${lost} of the lesson's games`, suggestions: [] }] : [];
  if (games.length === 0) {
    const how = "Your lesson is empty. Search for games, and press “+ Lesson” on those that you want.";
    return { children: [html("p", { class: "empty" }, how)], title: "Lesson", advice };
  }
  // Sorted, the answer is kept while the games are reordered. If it takes too long, the list does without it.
  const exercises = (await loadExercises(Address.of({ id: [...ids].sort() })).catch(() => undefined))?.exercises;
  const rows = games.map((hit) => row(hit, exercises, address, isOwn && arrangers(hit, ids)));
  const children = [
    html("h2", { id: "lesson" }, `${isOwn ? "Your" : "A"} lesson of ${counted(games.length, "game")}`),
    !isOwn && html("p", { class: "facts" }, "This page's address holds the lesson, so it can be copied and sent."),
    uses(ids, exercises?.length, isOwn),
    html("ol", { class: "rows lesson" }, ...rows),
  ];
  return { children, title: "Lesson", advice };
}
