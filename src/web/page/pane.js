// One open game: its board, and its story of chart, moves and ideas.

/** @import {WholeGame} from "./answers.js" */
import { Address } from "./address.js";
import { diagram } from "./board.js";
import { Chart } from "./chart.js";
import { html, link, shortcut } from "./dom.js";
import { redraw } from "./focus.js";
import { facts, title } from "./format.js";
import { momentsOf } from "./moments.js";
import { pgnHref } from "./originals.js";
import { moveNumber } from "./reference.js";
import { clamp, MoveList } from "./steps.js";
import { trayButton } from "./tray.js";

/**
 * @typedef {object} Setting
 * @property {string} role
 * @property {Address} reference Names the game as the reference of a search: by its id, or by its moves.
 * @property {(ply: number) => Address} addressAt
 * @property {(ply: number) => void} go
 */

/** @type {(name: string) => import("./dom.js").Child} */
const profileLink = (name) => (name === "?" ? name : link(name, Address.of({ view: "players", name })));

export class Pane {
  /** It runs past the game's ends while the other game is stepped on, so that the two stay the same way apart. */
  place = 0;
  flipped = false;
  #frame = html("div", { class: "frame" });
  #caption = html("p", { class: "caption", "aria-live": "polite" });
  #actions = html("p", { class: "actions", tabindex: -1 });
  #setting;
  #moments;
  #chart;
  #moves;
  #momentLinks;
  #momentList = html("ol", { class: "moments" });

  /**
   * @param {WholeGame} game
   * @param {Setting} setting
   */
  constructor(game, setting) {
    this.game = game;
    this.#setting = setting;
    this.#moments = momentsOf(game);
    this.#chart = new Chart(game, this.#moments, setting.go);
    this.#moves = new MoveList(setting.go);
    this.#moves.fill(game.positions, (ply) => this.#moments.find((moment) => moment.ply === ply)?.kind);
    this.#momentLinks = this.#moments.map((moment) => this.#momentLink(moment));
    this.#momentList.append(...this.#momentLinks.map((item) => html("li", {}, item)));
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
      this.#chart.element,
      this.#moves.element,
      this.#actions,
      this.#momentList,
    );
  }

  get ply() {
    return clamp(this.place, 0, this.game.plies);
  }

  /** @param {import("./moments.js").Moment} moment */
  #momentLink({ kind, ply, name, text }) {
    const { addressAt, go } = this.#setting;
    const goAndLook = () => {
      go(ply);
      this.#frame.scrollIntoView({ block: "nearest" });
    };
    const move = html("span", { class: "move" }, this.game.positions[ply]?.move ?? "Start");
    const element = shortcut(move, addressAt(ply), goAndLook, { class: kind });
    const rest = text.toLowerCase().startsWith(`${name.toLowerCase()}:`) ? text.slice(name.length) : `: ${text}`;
    element.append(html("span", {}, html("b", {}, name), rest));
    return element;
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
      reference.has("like") && trayButton({ id: game.id, position }),
      link("More like this", reference),
      link("Like this position", move ? reference.with({ move: moveNumber(move) }) : Address.of({ fen })),
      link("Explore from here", onBoard),
      html("a", { href: pgnHref(reference), download: "games.pgn" }, "PGN"),
    ];
  }

  #markMoments() {
    this.#momentLinks.forEach((element, place) => {
      element.ariaCurrent = this.#moments[place]?.ply === this.ply ? "true" : null;
    });
    const list = this.#momentList;
    const top = this.#momentLinks.find((element) => element.ariaCurrent)?.offsetTop;
    if (top !== undefined && (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 20))
      list.scrollTop = top;
  }

  draw() {
    const { ply, flipped } = this;
    const position = this.game.positions[ply];
    if (!position) return;
    this.#frame.replaceChildren(diagram(position, { flipped, labelled: true }));
    const first = this.#moments.find((moment) => moment.ply === ply);
    this.#caption.replaceChildren(html("b", {}, position.move ?? "Start"), first ? ` ${first.text}` : "");
    this.#chart.show(ply);
    this.#moves.show(ply);
    this.#markMoments();
    redraw(this.#actions, this.#links(position));
  }
}
