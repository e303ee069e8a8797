// Evaluation, material and sharpness along a game. A click goes to the move. Bars below mark the key moments.

/** @import {WholeGame} from "./answers.js" */
/** @import {Passage, Spot} from "./passage.js" */
/** @import {Remark} from "./remarks.js" */
import { button, html, svg } from "./dom.js";
import { signed } from "./format.js";
import { spotOf } from "./passage.js";
import { clamp } from "./steps.js";

/** The chart is full at this lead in pawns, and at this sharpness. */
const FULL_LEAD = 9;
const FULL_SHARPNESS = 700;
/** The server gives a forced mate this score. */
const MATE = 100;

/** @type {(pawns: number) => number} */
const height = (pawns) => 50 - 44 * Math.max(-1, Math.min(pawns / FULL_LEAD, 1));

/** @type {(pawns: number) => string} */
const scoreInWords = (pawns) => (Math.abs(pawns) < MATE ? signed(pawns, 1) : `${pawns > 0 ? "White" : "Black"} mates`);

/** @type {(game: WholeGame, remarks: Remark[]) => SVGElement[]} */
function curves({ positions, position_evaluation }, remarks) {
  const bars = positions.map(
    ({ sharpness }, ply) => `M${ply + 0.15} 100v${-30 * Math.min(sharpness / FULL_SHARPNESS, 1)}h.7V100z`,
  );
  const scores = position_evaluation.map((score, ply) => `L${ply + 0.5} ${height(score)}`);
  const steps = positions.map(({ material }) => `V${height(material)}h1`);
  /** @type {(kind: string, top: number) => SVGElement} */
  const marks = (kind, top) => {
    const own = remarks.filter((remark) => remark.kind === kind);
    return svg("path", { class: kind, d: own.map(({ ply }) => `M${ply} ${top}h1v7h-1z`).join("") });
  };
  return [
    svg("path", { class: "sharpness", d: bars.join("") }),
    svg("path", { class: "level", d: `M0 50H${positions.length}` }),
    svg("path", { class: "evaluation", d: `M.5 50${scores.join("")}V50z` }),
    svg("path", { class: "material", d: `M0 50${steps.join("")}` }),
    marks("sacrifice", 0),
    marks("turn", 8),
  ];
}

/** @type {(game: WholeGame, show: (spot: Spot) => void) => HTMLElement} */
function momentBars({ key_moments, positions }, show) {
  const bars = key_moments.map((moment, place) => {
    const bar = button(String(place + 1), () => show(spotOf(moment)), { tabindex: -1, title: moment.title });
    bar.style.gridColumn = `${moment.first_ply + 1} / ${moment.last_ply + 2}`;
    return bar;
  });
  const lanes = html("div", { class: "lanes" }, ...bars);
  lanes.style.gridTemplateColumns = `repeat(${positions.length}, minmax(0, 1fr))`;
  return lanes;
}

export class Chart {
  #selected = svg("rect", { class: "selected", height: 100 });
  #cursor = svg("rect", { class: "cursor", width: 1, height: 100 });
  #evaluation = html("span", { class: "evaluation" });
  #material = html("span", { class: "material", title: "White's lead on the board, in pawns" });
  #game;

  /**
   * @param {WholeGame} game
   * @param {Remark[]} remarks
   * @param {(ply: number) => void} go
   * @param {(spot: Spot) => void} showMoment
   */
  constructor(game, remarks, go, showMoment) {
    this.#game = game;
    const count = game.positions.length;
    const attributes = {
      class: "chart",
      viewBox: `0 0 ${count} 100`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "Evaluation, material and sharpness along the game",
    };
    this.picture = svg("svg", attributes, this.#selected, ...curves(game, remarks), this.#cursor);
    this.picture.addEventListener("click", (event) => go(this.plyAt(event)));
    const isEstimate = game.sharpness_source === "estimate";
    const sharpness = html("span", { class: "sharpness" }, isEstimate ? "Sharpness (estimate)" : "Sharpness (engine)");
    const legend = html("figcaption", {}, this.#evaluation, this.#material, sharpness);
    this.element = html("figure", {}, this.picture, momentBars(game, showMoment), legend);
  }

  /** @param {MouseEvent} event */
  plyAt({ clientX }) {
    const { left, width } = this.picture.getBoundingClientRect();
    const { plies } = this.#game;
    return clamp(Math.floor(((clientX - left) / width) * (plies + 1)), 0, plies);
  }

  /** @type {(ply: number, passage: Passage | undefined) => void} */
  show(ply, passage) {
    const { positions, position_evaluation, evaluation_source } = this.#game;
    const score = position_evaluation[ply] ?? 0;
    const estimate = evaluation_source === "estimate" && Math.abs(score) < MATE ? "≈ " : "";
    this.#selected.setAttribute("x", String(passage?.first ?? 0));
    this.#selected.setAttribute("width", String(passage ? passage.last - passage.first + 1 : 0));
    this.#cursor.setAttribute("x", String(ply));
    this.#evaluation.textContent = `Evaluation ${estimate}${scoreInWords(score)}`;
    this.#material.textContent = `Material ${signed(positions[ply]?.material ?? 0, 0)}`;
  }
}
