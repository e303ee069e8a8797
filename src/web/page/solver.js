// Exercises to solve on the board, from a lesson or from a search.

/** @import {Advice, Exercise, Line, Move} from "./answers.js" */
import { Address } from "./address.js";
import { ask } from "./api.js";
import { sideToMove } from "./board.js";
import { chips } from "./chips.js";
import { button, html, link } from "./dom.js";
import { redraw } from "./focus.js";
import { capitalised, counted, occasion, title } from "./format.js";
import { handouts } from "./handouts.js";
import { branched, Mover } from "./mover.js";
import { outcomes } from "./outcomes.js";
import { PLAYERS, searchOf } from "./search.js";
import { clamp, MoveList } from "./steps.js";

/** From a search, unless its words ask for another number. */
const USUAL_COUNT = 12;
export const MOST_EXERCISES = 100;
/** Long enough to see one's own move before the reply. */
const REPLY_MILLISECONDS = 450;
const NO_ANSWER = "The server did not answer. Play the move again.";
const OUTCOMES_IN_WORDS = { solved: "Solved", helped: "Solved with help", shown: "Solution shown" };

/**
 * The request for an address's exercises.
 * @param {Address} address
 */
export function exercisesOf(address) {
  const mistakes = { mistakes: address.has("mistakes"), habit: address.get("habit") };
  if (address.has("id")) {
    const whose = address.has("mistakes") ? PLAYERS : [];
    return address.only(["id", ...whose]).with({ ...mistakes, limit: MOST_EXERCISES });
  }
  const limit = Math.min(address.number("limit") || USUAL_COUNT, MOST_EXERCISES);
  return searchOf(address).with({ ...mistakes, limit });
}

/** @type {(address: Address) => Promise<{exercises: Exercise[], unexamined: number, advice?: Advice[]}>} */
export const loadExercises = (address) => ask("exercises", exercisesOf(address));

/** @type {(exercise: Exercise, ply: number) => Promise<Line>} */
const loadLine = ({ fen, solution }, ply) => ask("line", Address.of({ fen, moves: solution, ply }));

class Attempt {
  mover = new Mover((move) => this.#try(move));
  moves = new MoveList((ply) => this.#isOver && this.#show(ply));
  verdict = html("p", { class: "verdict", role: "status" });
  actions = html("div", { class: "beside", tabindex: -1 });
  /** How many plies of the solution are on the board. */
  #ply = 0;
  #hints = 0;
  #isClean = true;
  #isOver = false;
  #exercise;
  #line;
  #ending;

  /**
   * @param {Exercise} exercise
   * @param {Line} line
   * @param {() => import("./dom.js").Child[]} ending What to show once it is over.
   */
  constructor(exercise, line, ending) {
    this.#exercise = exercise;
    this.#line = line;
    this.#ending = ending;
    this.mover.allow(line.legal);
    this.#show(0);
    const help = [button("Hint", () => this.#hint()), button("Show the solution", () => this.#end("shown"))];
    this.actions.append(html("div", { class: "actions" }, ...help, this.mover.typed));
  }

  get #moves() {
    return /** @type {Move[]} */ (this.#line.positions.slice(1));
  }

  /** @param {number} ply */
  #show(ply) {
    const { positions } = this.#line;
    this.#ply = clamp(ply, 0, positions.length - 1);
    this.mover.show(positions[this.#ply] ?? positions[0], sideToMove(this.#exercise.fen) === "black");
    this.moves.fill(this.#isOver ? positions : positions.slice(0, this.#ply + 1));
    this.moves.show(this.#ply);
  }

  /** @type {(text: string, kind: string) => void} */
  #tell(text, kind) {
    this.verdict.textContent = text;
    this.verdict.dataset.kind = kind;
  }

  /**
   * Any mate will do. In the place of a mistake, so will any move that the server finds as good as the planned one.
   * @type {(move: Move) => Promise<boolean>}
   */
  async #doesAsWell({ uci, san }) {
    const { kind, played, positions } = this.#exercise;
    if (san.endsWith("#") || positions[this.#ply]?.alternatives.includes(uci)) return true;
    if (kind !== "mistake" || (this.#ply === 0 && uci === played)) return false;
    const fen = this.#line.positions[this.#ply]?.fen;
    /** @type {{does_as_well: boolean}} */
    const answer = await ask("compare", Address.of({ fen, good: this.#moves[this.#ply]?.uci, move: uci }));
    return answer.does_as_well;
  }

  /** @param {Move} move */
  #reject(move) {
    const { kind, played } = this.#exercise;
    const isRepeated = kind === "mistake" && this.#ply === 0 && move.uci === played;
    this.#isClean = false;
    this.#tell(`${move.move} is ${isRepeated ? "the mistake of the game" : "not it"}. Try again.`, "wrong");
  }

  /** @param {Move} move */
  async #try(move) {
    const ply = this.#ply;
    const isPlanned = move.uci === this.#moves[ply]?.uci;
    const isGood = isPlanned || (await this.#doesAsWell(move).catch(() => undefined));
    // Another move may have been made while the server was asked.
    if (this.#isOver || ply !== this.#ply) return;
    if (isGood === undefined) return this.#tell(NO_ANSWER, "wrong");
    if (!isGood) return this.#reject(move);
    const before = this.#line;
    if (!isPlanned) this.#line = branched(this.#line, this.#ply, move);
    this.mover.allow([]);
    this.#hints = 1;
    this.#show(this.#ply + 1);
    if (this.#ply + 1 >= this.#moves.length) return this.#end(this.#isClean ? "solved" : "helped");
    this.#tell(`${move.move} is right. Go on.`, "right");
    const pause = new Promise((done) => setTimeout(done, REPLY_MILLISECONDS));
    const [next] = await Promise.all([loadLine(this.#exercise, this.#ply + 1).catch(() => undefined), pause]);
    if (this.#isOver) return;
    if (!next) this.#tell(NO_ANSWER, "wrong");
    // Without the moves that come next, the board goes back to where it can be played on.
    this.#line = next ?? before;
    this.#show(next ? ply + 2 : ply);
    this.mover.allow(this.#line.legal);
  }

  #hint() {
    const { themes } = this.#exercise;
    const move = this.#moves[this.#ply + (this.#ply % 2)];
    const namesMotif = this.#hints++ === 0 && themes !== "";
    this.#isClean = false;
    this.#tell(namesMotif ? `Think of: ${themes}.` : `Move the piece on ${move?.from}.`, "hint");
  }

  /** @param {import("./outcomes.js").Outcome} outcome */
  #end(outcome) {
    this.#isOver = true;
    outcomes.note(this.#exercise, outcome);
    this.mover.allow([]);
    this.#show(outcome === "shown" ? this.#ply + 1 : this.#ply);
    const solution = this.#exercise.solution.split(" ");
    if (outcome === "shown") this.#tell("This is the solution. Click its moves, or use the arrow keys.", "hint");
    else if (this.#moves.every(({ uci }, ply) => uci === solution[ply])) this.#tell("Solved.", "right");
    else this.#tell(`Solved. That does as well as ${this.#exercise.san}.`, "right");
    redraw(this.actions, this.#ending());
  }

  /** @param {string} key */
  press(key) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && this.#isOver) this.#show(this.#ply + step);
    return step !== undefined && this.#isOver;
  }
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function solver(address) {
  const { exercises, unexamined, advice } = await loadExercises(address);
  const place = clamp((address.number("exercise") ?? 1) - 1, 0, exercises.length - 1);
  const exercise = exercises[place];
  const whole = address.without(["exercise"]);
  if (!exercise) {
    const sought = address.has("mistakes") ? "such mistake" : "position in which one move clearly wins";
    const rest = `${counted(unexamined, "game")} could not be examined in time; "pgnlike enrich --mistakes" examines all.`;
    const none = html("p", { class: "empty" }, unexamined > 0 ? rest : `These games hold no ${sought}.`);
    return { children: [chips(whole), none], title: "Exercises", advice };
  }
  const progress = html("nav", { class: "progress", tabindex: -1, "aria-label": "Exercises" });
  const drawProgress = () => {
    const marks = outcomes.of(exercises);
    const links = marks.map((mark, number) => {
      const attributes = { class: mark, title: mark && OUTCOMES_IN_WORDS[mark], "aria-current": number === place };
      return link(String(number + 1), address.with({ exercise: number + 1 }), attributes);
    });
    const clear = () => {
      outcomes.clear(exercises);
      drawProgress();
    };
    redraw(progress, [...links, marks.some(Boolean) && button("Clear the marks", clear, { class: "plain" })]);
  };
  const ending = () => {
    drawProgress();
    const next = link("Next exercise", address.with({ exercise: place + 2 }), { class: "button primary" });
    const opened = address.with({ open: exercise.id, ply: exercise.ply, flip: sideToMove(exercise.fen) === "black" });
    return [
      html("p", {}, capitalised(exercise.text || exercise.themes)),
      html("p", { class: "facts" }, `From ${[title(exercise), occasion(exercise)].filter(Boolean).join(", ")}`),
      html(
        "p",
        { class: "actions" },
        place + 1 < exercises.length && next,
        link("See the game", opened, { class: "button" }),
      ),
    ];
  };
  drawProgress();
  const attempt = new Attempt(exercise, await loadLine(exercise, 0), ending);
  const beside = html(
    "div",
    { class: "beside" },
    html("h2", { id: "task" }, `${place + 1} of ${exercises.length}: ${exercise.task}`),
    attempt.verdict,
    attempt.moves.element,
    attempt.actions,
    progress,
    html("p", { class: "actions" }, ...handouts(exercisesOf(address), exercises.length)),
  );
  const children = [
    chips(whole),
    html("div", { class: "workbench solver" }, html("section", {}, attempt.mover.element), beside),
  ];
  return { children, press: (key) => attempt.press(key), title: "Exercises", advice };
}
