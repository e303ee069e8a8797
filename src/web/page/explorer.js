// A board to play moves on, with what others played beside it.

/** @import {Exploration, Line, Move} from "./answers.js" */
import { Address } from "./address.js";
import { ask, Refusal } from "./api.js";
import { chips } from "./chips.js";
import { continuations } from "./continuations.js";
import { button, html, link } from "./dom.js";
import { redraw } from "./focus.js";
import { amend, here } from "./history.js";
import { complaints, notes } from "./messages.js";
import { branched, Mover } from "./mover.js";
import { filtersOf } from "./search.js";
import { drawSections, keepBoard } from "./sections.js";
import { clamp, MoveList, stepButtons, stepByKey } from "./steps.js";

/** Whoever holds a key down should not set off a search at each move. */
const PAUSE_MILLISECONDS = 120;
/** No move can be made until the server has listed the legal ones, so that is asked again unbidden. */
const RETRY_MILLISECONDS = 2000;
/** What the address says of the board. */
const BOARD = ["start", "line", "at", "board-flip"];

/**
 * @typedef {object} Lookup
 * @property {Exploration} found
 * @property {import("./continuations.js").Arrival} [arrival]
 */

/** @type {(start: string | undefined, moves: string | undefined, ply: number | undefined) => Promise<Line>} */
const loadLine = (start, moves, ply) => ask("line", Address.of({ fen: start, moves, ply }));

class Explorer {
  filters = html("div", {});
  actions = html("p", { class: "actions", tabindex: -1 });
  beside = html("div", { class: "beside", tabindex: -1 });
  mover = new Mover((move) => this.#play(move));
  moves = new MoveList((ply) => this.#go(ply));
  /** Counts the positions shown, so that a slow answer is not taken for a later one's. */
  #turn = 0;
  #line;
  #flipped;

  /**
   * @param {Line} line
   * @param {boolean} flipped
   */
  constructor(line, flipped) {
    this.#line = line;
    this.#flipped = flipped;
  }

  get #position() {
    return this.#line.positions[this.#line.ply] ?? this.#line.positions[0];
  }

  /**
   * A move that the line has next keeps the rest of the line.
   * @param {Move} move
   */
  #play(move) {
    const { ply, positions } = this.#line;
    if (positions[ply + 1]?.fen !== move.fen) this.#line = branched(this.#line, ply, move);
    this.#go(ply + 1);
  }

  /** @param {number} ply */
  #go(ply) {
    this.#line = { ...this.#line, ply: clamp(ply, 0, this.#line.positions.length - 1), legal: [] };
    this.draw();
    this.#lookUp();
  }

  /** @param {number} plies */
  step(plies) {
    this.#go(this.#line.ply + plies);
  }

  flip() {
    this.#flipped = !this.#flipped;
    this.draw();
    this.#lookUp();
  }

  draw() {
    const { positions, ply, legal } = this.#line;
    const [, ...moves] = positions;
    amend(
      here().with({
        line: moves.map(({ san }) => san).join(" "),
        at: ply < moves.length && ply,
        "board-flip": this.#flipped,
      }),
    );
    this.mover.allow(legal);
    this.mover.show(this.#position, this.#flipped);
    this.moves.fill(positions);
    this.moves.show(ply);
    redraw(this.filters, [chips(here())]);
    const restart = link("Clear the board", here().without(["start", "line", "at", "all"]));
    redraw(this.actions, [here().has("start", "line") && restart]);
    keepBoard(
      here().only(BOARD),
      positions.map(({ fen }) => fen),
    );
    drawSections(here());
  }

  /** @param {Lookup} lookup */
  showFound({ found, arrival }) {
    /** @type {(uci: string) => void} */
    const play = (uci) => {
      const move = this.#line.legal.find((legal) => legal.uci === uci);
      if (move && !this.beside.hasAttribute("aria-busy")) this.#play(move);
    };
    const setting = { fen: this.#position.fen, address: here(), arrival, play };
    redraw(this.beside, [...notes(found.advice), ...continuations(found, setting)]);
  }

  /** @param {unknown} error */
  showFailure(error) {
    const isFinal = error instanceof Refusal && error.isFinal;
    const again = button("Try again", () => this.#lookUp());
    redraw(this.beside, [...complaints(error), !isFinal && html("p", {}, again)]);
  }

  async #lookUp() {
    const own = ++this.#turn;
    const isStale = () => own !== this.#turn || !this.beside.isConnected;
    const address = here();
    let hasMoves = false;
    this.beside.setAttribute("aria-busy", "true");
    try {
      const line = await loadLine(address.get("start"), address.get("line"), this.#line.ply);
      if (isStale()) return;
      this.#line = line;
      this.mover.allow(line.legal);
      hasMoves = true;
      await new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS));
      if (isStale()) return;
      const lookup = await lookUp(line, address);
      if (isStale()) return;
      this.showFound(lookup);
    } catch (error) {
      if (isStale()) return;
      this.showFailure(error);
      const mayPass = !(error instanceof Refusal && error.isFinal);
      if (!hasMoves && mayPass) setTimeout(() => isStale() || this.#lookUp(), RETRY_MILLISECONDS);
    }
    this.beside.removeAttribute("aria-busy");
  }
}

/** @type {(line: Line, address: Address) => Promise<Lookup>} */
async function lookUp({ positions, ply }, address) {
  /** @type {(ply: number) => Promise<Exploration>} */
  const explore = (ply) => ask("explore", filtersOf(address).with({ fen: positions[ply]?.fen }));
  const found = await explore(ply);
  const [, ...moves] = positions;
  const last = moves[ply - 1];
  if (!last || found.games === 0) return { found };
  const before = await explore(ply - 1);
  return { found, arrival: { move: last.move, games: before.moves.find(({ uci }) => uci === last.uci)?.games ?? 0 } };
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function explorer(address) {
  const at = address.number("at");
  const line = await loadLine(address.get("start"), address.get("line"), at && Math.max(at, 0));
  const board = new Explorer(line, address.has("board-flip"));
  // The board can be played on even if the games cannot be counted.
  const showBeside = await lookUp(line, address).then(
    (lookup) => () => board.showFound(lookup),
    (error) => () => board.showFailure(error),
  );
  const steps = stepButtons(board, board.mover.typed);
  const play = html("section", {}, board.mover.element, steps, board.moves.element, board.actions);
  return {
    children: [board.filters, html("div", { class: "workbench" }, play, board.beside)],
    start: () => {
      board.draw();
      showBeside();
    },
    press: (key) => stepByKey(board, key),
    title: "Board",
  };
}
