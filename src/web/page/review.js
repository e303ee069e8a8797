// A player's costliest habits with their lessons, and where the openings leave strong players' practice.

/** @import {Advice, Heading} from "./answers.js" */
/** @import {Child} from "./dom.js" */
import { Address } from "./address.js";
import { ask, forget, url } from "./api.js";
import { diagram } from "./board.js";
import { chips } from "./chips.js";
import { button, html, link } from "./dom.js";
import { capitalised, counted, grouped, occasion, percent, title } from "./format.js";
import { go } from "./history.js";
import { gamesOf } from "./measures.js";
import { note } from "./messages.js";
import { scope } from "./players.js";
import { filtersOf } from "./search.js";
import { table } from "./table.js";

/**
 * @typedef {Heading & {id: string, ply: number, side: string}} Citation
 * @typedef {Citation & {fen: string, text: string, played?: string}} Instance
 * @typedef {{name: string, text: string, mistakes: number, games: number, points: number, examples: Instance[],
 *   lessons: Instance[]}} Habit
 * @typedef {{colour: string, opening: string | null, moves: string, played: string, games: number,
 *   score: number | null, usual: string[], usual_percent: number[], model: Citation, examples: Citation[]}} Departure
 * @typedef {{player: string, games: number, score: number | null, unexamined: number, command?: string,
 *   strong_games: number, habits: Habit[], openings: Departure[], surprises: Departure[], advice: Advice[]}} Review
 */

/** @type {(address: Address) => Address} */
const questionOf = (address) =>
  new Address([...filtersOf(address).pairs, ...address.only(["name", "id", "colour"]).pairs]);

/** @type {(game: Citation, address: Address) => Address} */
const opened = ({ id, ply, side }, address) => address.with({ open: id, ply, flip: side === "black" });

/** @type {(instance: Instance, address: Address) => HTMLElement} */
function figure(instance, address) {
  const { fen, played, side, text } = instance;
  /** @type {[string, string][]} */
  const arrows = played ? [[played.slice(0, 2), played.slice(2, 4)]] : [];
  const target = opened(instance, address);
  return html(
    "li",
    {},
    link(diagram({ fen }, { flipped: side === "black", arrows }), target, { tabindex: -1 }),
    html(
      "div",
      {},
      link(title(instance), target),
      html("p", { class: "facts" }, occasion(instance)),
      html("p", {}, capitalised(text)),
    ),
  );
}

/** @type {(kind: string, heading: string, instances: Instance[], address: Address) => Child} */
const figures = (kind, heading, instances, address) =>
  instances.length > 0 &&
  html(
    "div",
    { class: kind },
    html("h4", { class: "role" }, heading),
    html("ul", {}, ...instances.map((instance) => figure(instance, address))),
  );

/** @type {(review: Review, address: Address) => Address} */
function exercisesIn({ player, habits }, address) {
  const side = address.has("id") ? habits[0]?.examples[0]?.side : undefined;
  const games = gamesOf(player, address, side);
  const others = filtersOf(address).without(games.pairs.map(([name]) => name));
  return new Address([...games.pairs, ...others.pairs]).with({ view: "solve", mistakes: true, id: address.all("id") });
}

/** @type {(habit: Habit, review: Review, address: Address) => HTMLElement} */
function habitCard(habit, review, address) {
  const hasMoves = habit.examples.some((example) => example.played);
  const games = counted(habit.games, "game");
  const count = hasMoves ? `${counted(habit.mistakes, "mistake")} in ${games}` : games;
  return html(
    "li",
    { class: "habit story" },
    html(
      "div",
      { class: "toolbar" },
      html(
        "h3",
        {},
        capitalised(habit.text),
        html("span", { class: "facts" }, ` ${habit.points.toFixed(1)} points, ${count}`),
      ),
      hasMoves && link("Practise", exercisesIn(review, address).with({ habit: habit.name }), { class: "button" }),
    ),
    figures("examples", `From the games of ${review.player}`, habit.examples, address),
    figures("lessons", "Done right", habit.lessons, address),
  );
}

/** @type {(departure: Departure, address: Address) => Child[]} */
function departureRow(departure, address) {
  const { moves, played, colour, model, examples } = departure;
  const plies = moves.split(" ").filter((word) => word && !word.endsWith("."));
  const number = plies.length % 2 === 0 ? `${plies.length / 2 + 1}. ` : "";
  const onBoard = Address.of({ view: "board", line: plies.join(" "), "board-flip": colour === "black" });
  const line = link(html("span", {}, `${moves} `, html("b", {}, number + played)), onBoard);
  return [
    html("div", {}, line, html("p", { class: "facts" }, departure.opening)),
    capitalised(colour),
    examples[0] && link(grouped(departure.games), opened(examples[0], address), { title: "Open the latest" }),
    percent(departure.score, 0),
    departure.usual.map((san, place) => `${san} ${percent(departure.usual_percent[place], 0)}`).join(", "),
    link(title(model), opened(model, address)),
  ];
}

/** @type {(heading: string, departures: Departure[], address: Address) => Child[]} */
function departureTable(heading, departures, address) {
  const rows = departures.map((departure) => departureRow(departure, address));
  const columns = ["Line", "As", "Games", "Score", "Usual", "Model game"];
  return rows.length > 0 ? [html("h3", {}, heading), table(columns, rows)] : [];
}

/** @type {(review: Review, address: Address) => Child[]} */
function gaps({ unexamined, games, command, strong_games }, address) {
  const goOn = () => {
    forget("review", questionOf(address));
    go(address, { stayAt: "Examine more" });
  };
  return [
    unexamined > 0 &&
      note(
        `${grouped(unexamined)} of ${counted(games, "game")} are not examined yet, and their mistakes are not counted. `,
        "This command examines them all and keeps the results: ",
        html("code", {}, command),
        " ",
        button("Examine more", goOn, { class: "suggestion", "data-key": "Examine more" }),
      ),
    strong_games === 0 &&
      note("There are no strong players' games to learn from. Start the server with a second --index of them."),
  ];
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function review(address) {
  /** @type {Review} */
  const answer = await ask("review", questionOf(address));
  const { player, games, score, habits, openings, surprises, advice } = answer;
  const controls = [chips(address), !address.has("id") && scope(address)];
  if (games === 0) {
    return { children: [...controls, html("p", { class: "empty" }, "No games to review.")], title: "Review", advice };
  }
  const tree = url("review", questionOf(address).with({ format: "pgn" }));
  const heading = html(
    "div",
    { class: "toolbar" },
    html(
      "h2",
      { id: "review" },
      player,
      html("span", { class: "facts" }, ` ${counted(games, "game")}, ${percent(score)}`),
    ),
    habits.length > 0 && link("Solve the mistakes", exercisesIn(answer, address), { class: "button primary" }),
    openings.length + surprises.length > 0 &&
      html("a", { class: "button", href: tree, download: "" }, "Openings as PGN"),
  );
  const body = html(
    "section",
    { class: "profile review" },
    heading,
    ...gaps(answer, address),
    habits.length > 0
      ? html("ol", { class: "hits" }, ...habits.map((habit) => habitCard(habit, answer, address)))
      : html("p", { class: "facts" }, "No mistake was found while a game was still open."),
    ...departureTable(`Where ${player} leaves strong players' practice`, openings, address),
    ...departureTable("Where opponents leave it", surprises, address),
  );
  return { children: [...controls, body], title: `Review of ${player}`, advice };
}
