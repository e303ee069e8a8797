// One open game: its board, and its story of key moments, chart, moves and ideas.

/** @import {WholeGame} from "./answers.js" */
/** @import {Spot} from "./passage.js" */
import { Address } from "./address.js";
import { diagram, matchedAt } from "./board.js";
import { Chart } from "./chart.js";
import { html, link } from "./dom.js";
import { redraw } from "./focus.js";
import { fold } from "./fold.js";
import { capitalised, facts, title } from "./format.js";
import { MomentList } from "./moments.js";
import { pgnHref } from "./originals.js";
import { holds, moveNumber, spotOf } from "./passage.js";
import { RemarkList, remarksOf } from "./remarks.js";
import { Selection } from "./selection.js";
import { clamp, MoveList } from "./steps.js";
import { trayButton } from "./tray.js";

/**
 * @typedef {object} Setting
 * @property {string} role
 * @property {Address} reference Names the game as the reference of a search: by its id, or by its moves.
 * @property {(ply: number) => Address} addressAt
 * @property {(ply: number) => void} go
 * @property {() => void} draw
 */

/** @type {(name: string) => import("./dom.js").Child} */
const profileLink = (name) => (name === "?" ? name : link(name, Address.of({ view: "players", name })));

export class Pane {
  /** It runs past the game's ends while the other game is stepped on, so that the two stay the same way apart. */
  place = 0;
  flipped = false;
  /**
   * What a search found the game for.
   * @type {import("./answers.js").Reason[]}
   */
  reasons = [];
  #frame = html("div", { class: "frame" });
  #caption = html("p", { class: "caption", "aria-live": "polite" });
  #actions = html("p", { class: "actions", tabindex: -1 });
  #setting;
  #remarks;
  #remarkList;
  #momentList;
  #chart;
  #moves;

  /**
   * @param {WholeGame} game
   * @param {Setting} setting
   */
  constructor(game, setting) {
    this.game = game;
    this.#setting = setting;
    this.#remarks = remarksOf(game);
    this.selection = new Selection(game, setting);
    this.#chart = new Chart(game, this.#remarks, setting.go, (spot) => this.#visit(spot));
    this.#moves = new MoveList(setting.go);
    this.#moves.fill(game.positions, (ply) => this.#marksOf(ply));
    this.selection.listenTo(this.#chart.picture, (event) => this.#chart.plyAt(event));
    this.selection.listenTo(this.#moves.element, (event) => this.#moves.plyAt(event));
    this.#momentList = new MomentList(game, setting, (spot) => this.#visit(spot));
    this.#remarkList = new RemarkList(game, this.#remarks, setting.addressAt, (ply) =>
      this.#visit({ ply, passage: this.selection.passage }),
    );
    const [chart, moves, selection] = [this.#chart.element, this.#moves.element, this.selection.element];
    const names = [html("span", {}, profileLink(game.white)), " – ", html("span", {}, profileLink(game.black))];
    this.board = html(
      "section",
      { class: "pane", tabindex: 0, "aria-label": `${setting.role || "Game"}: ${title(game)}` },
      html("h2", {}, setting.role && html("span", { class: "role" }, setting.role), ...names),
      this.#frame,
      this.#caption,
    );
    this.story = html(
      "section",
      { class: "story", "aria-label": `The course of ${title(game)}` },
      html("p", { class: "facts" }, facts(game)),
      this.#momentList.element,
      // Beside a reference there are two of everything, so the curve waits to be asked for.
      !setting.role && chart,
      moves,
      selection,
      this.#actions,
      setting.role && fold("Evaluation, material and sharpness", false, chart),
      this.#remarkList.element,
    );
  }

  get ply() {
    return clamp(this.place, 0, this.game.plies);
  }

  /** @param {Spot} spot */
  #visit({ ply, passage }) {
    this.#setting.go(ply);
    this.selection.set(passage);
    this.#setting.draw();
    this.#frame.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} ply */
  #marksOf(ply) {
    const moments = this.game.key_moments;
    return {
      class: this.#remarks.find((remark) => remark.ply === ply)?.kind,
      "data-moment": moments.findIndex((moment) => moment.ply === ply) + 1 || undefined,
      "data-in-moment": moments.some((moment) => holds(spotOf(moment).passage, ply)),
    };
  }

  /** @param {import("./answers.js").Position} position */
  #links(position) {
    const { fen, move } = position;
    const { reference } = this.#setting;
    const { game, ply, flipped } = this;
    const line = game.positions.slice(1).map((later) => later.move?.replace(/^\d+\.+/, ""));
    const onBoard = Address.of({
      view: "board",
      start: game.fen,
      line: line.join(" "),
      at: ply,
      "board-flip": flipped,
    });
    return [
      reference.has("like") &&
        trayButton({ id: game.id, title: title(game), position, why: capitalised(this.#sentence) }),
      link("More like this", reference),
      link("Like this position", move ? reference.with({ move: moveNumber(move) }) : Address.of({ fen })),
      link("Explore", onBoard, { title: "See what others played from here" }),
      reference.has("like") && link("Review", Address.of({ view: "review", id: game.id })),
      html("a", { href: pgnHref(reference), download: "games.pgn" }, "PGN"),
    ];
  }

  /** What there is to say about the move that is shown. */
  get #sentence() {
    return [...this.game.key_moments, ...this.#remarks].find(({ ply }) => ply === this.ply)?.text ?? "";
  }

  /** @param {string} move */
  #sentenceAfter(move) {
    const text = this.#sentence;
    const repeated = [move, move.replace(/^\d+\.+/, "")].find((start) => text.startsWith(`${start} `));
    return ` ${text.slice(repeated?.length).trim()}`;
  }

  draw() {
    const { ply, flipped } = this;
    const position = this.game.positions[ply];
    if (!position) return;
    this.#frame.replaceChildren(diagram(position, { flipped, labelled: true, marks: matchedAt(this.reasons, ply) }));
    const move = position.move ?? "Start";
    this.#caption.replaceChildren(html("b", {}, move), this.#sentenceAfter(move));
    this.selection.show(ply);
    this.#chart.show(ply, this.selection.passage);
    this.#moves.show(ply, this.selection.passage);
    this.#remarkList.show(ply);
    this.#momentList.show(ply);
    redraw(this.#actions, this.#links(position));
  }
}
