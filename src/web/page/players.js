// Players' profiles side by side, and rankings.

import { ask } from "./api.js";
import { address, choices, grouped, html, resultText } from "./dom.js";

/** @typedef {import("./api.js").Figures} Figures */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {[string, (figures: Figures) => string]} Measure */

/** @type {(value: number | null | undefined) => string} */
const percent = (value) => (typeof value === "number" ? `${value.toFixed(1)}%` : "–");
/** @type {(value: number, figures: Figures) => string} */
const estimated = (value, figures) => `${figures.measured < figures.games ? "~" : ""}${value.toFixed(1)}`;

/** @type {Measure[]} */
const MEASURES = [
  ["Games", (figures) => grouped(figures.games)],
  ["Score", (figures) => percent(figures.score)],
  ["Draws", (figures) => percent(figures.draw_percent)],
  ["Moves", (figures) => figures.moves.toFixed(1)],
  ["Endgames", (figures) => percent(figures.endgame_percent)],
  ["Sharpness", (figures) => estimated(figures.sharpness, figures)],
  ["Tension", (figures) => estimated(figures.tension, figures)],
  ["Sacrifices per 100 games", (figures) => figures.sacrifices_per_100_games.toFixed(1)],
];

/** @type {Measure[]} */
const SACRIFICES = [
  ...["queen", "rook", "exchange", "piece", "pawn"].map((kind) => {
    /** @type {(figures: Figures) => string} */
    const cell = ({ sacrifice_kinds: { [kind]: own } }) =>
      own ? `${own.per_100_games.toFixed(1)} (${grouped(own.count)}), scoring ${percent(own.score)}` : "";
    return /** @type {Measure} */ ([`… ${kind}`, cell]);
  }),
  ...["mate", "resignation", "regained", "compensation", "perpetual", "failed"].map((outcome) => {
    /** @type {(figures: Figures) => string} */
    const cell = (figures) =>
      percent(figures.sacrifices ? (100 * (figures.sacrifice_outcomes[outcome] ?? 0)) / figures.sacrifices : null);
    return /** @type {Measure} */ ([`Outcome: ${outcome}`, cell]);
  }),
];

/**
 * The first row and the first column are headings.
 * @param {Child[][]} rows
 * @returns {HTMLElement}
 */
function table(rows) {
  const cells = rows.map((row, y) =>
    html("tr", {}, ...row.map((cell, x) => html(x && y ? "td" : "th", { scope: y ? !x && "row" : "col" }, cell))),
  );
  return html("div", { class: "table", tabindex: 0 }, html("table", {}, ...cells));
}

/**
 * @param {import("./api.js").Profile} profile
 * @returns {HTMLElement}
 */
function details(profile) {
  /** @type {(colour: string, side: import("./api.js").Favourites) => HTMLElement} */
  const favourites = (colour, side) => {
    const rows = [...side.openings, ...side.structures, ...side.endings].map((it) => [
      it.name,
      grouped(it.games),
      percent(it.percent),
      percent(it.archive_percent),
    ]);
    return table([[`As ${colour} (${grouped(side.games)})`, "Games", "Share", "Archive"], ...rows]);
  };
  /** @type {(heading: string, games: import("./api.js").NamedGame[]) => HTMLElement} */
  const named = (heading, games) => {
    const links = games.map(({ id, white, black, date, result }) =>
      html(
        "li",
        {},
        html("a", { href: address({ player: profile.name, open: id }) }, `${white} – ${black}`),
        ` ${date.slice(0, 4)}, ${resultText(result)}`,
      ),
    );
    return html("div", {}, html("h3", {}, heading), html("ul", {}, ...links));
  };
  return html(
    "section",
    { class: "profile" },
    html(
      "div",
      { class: "toolbar" },
      html("h2", {}, profile.name),
      html("a", { href: address({ player: profile.name }) }, "Games"),
      html("a", { href: address({ view: "players", name: profile.name, similar: "true" }) }, "Players of like style"),
    ),
    html(
      "div",
      { class: "panes" },
      favourites("White", profile.as_white),
      favourites("Black", profile.as_black),
      named("Most typical", profile.typical_games),
      named("Most spectacular", profile.spectacular_games),
    ),
  );
}

/**
 * @param {URLSearchParams} params
 * @returns {Promise<{children: Child[], notes: string[]}>}
 */
export async function players(params) {
  if (params.has("name") && !params.has("similar")) {
    /** @type {{players: import("./api.js").Profile[], notes: string[]}} */
    const { players, notes } = await ask("players", params);
    const columns = players[0] ? [...players, { ...players[0].archive, name: "Archive" }] : [];
    const rows = [...MEASURES, ...SACRIFICES].map(([name, cell]) => [name, ...columns.map(cell)]);
    return {
      children: [
        players.length > 0 && table([["Style", ...columns.map(({ name }) => name)], ...rows]),
        ...players.map(details),
      ],
      notes,
    };
  }
  /** @type {{players: import("./api.js").Standing[], archive?: Figures, min_games?: number, notes: string[]}} */
  const { players, archive, min_games, notes } = await ask(
    "players",
    new URLSearchParams([...params, ["limit", "50"]]),
  );
  if (!archive) return { children: [], notes };
  const model = params.get("name");
  /** @type {(first: Child, figures: Figures, similarity?: number) => Child[]} */
  const row = (first, figures, similarity) => [
    first,
    ...(model ? [similarity?.toFixed(2) ?? ""] : []),
    ...MEASURES.map(([, cell]) => cell(figures)),
  ];
  const rows = players.map((it) =>
    row(html("a", { href: address({ view: "players", name: it.name }) }, it.name), it, it.similarity),
  );
  const toolbar = html(
    "div",
    { class: "toolbar" },
    html("h2", {}, model ? `Players like ${model}` : `Players with ${min_games} games or more`),
    !model &&
      choices("Rank by", "sort", [
        [null, "Games"],
        ["score", "Score"],
        ["sacrifices", "Sacrifices"],
        ["tension", "Tension"],
        ["draws", "Draws"],
      ]),
  );
  const heading = ["Player", ...(model ? ["Likeness"] : []), ...MEASURES.map(([name]) => name)];
  return { children: [toolbar, table([heading, ...rows, row("Archive", archive)])], notes };
}
