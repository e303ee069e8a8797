// Players' figures side by side, and what to know before playing each.

/** @import {Address, Changes} from "./address.js" */
/** @import {Finding, NamedGame, Profile, Topic} from "./answers.js" */
/** @import {Child} from "./dom.js" */
import { html, link } from "./dom.js";
import { capitalised, counted, grouped, percent, resultText, title } from "./format.js";
import { exactly, gamesOf, PROFILE_MEASURES, surplus } from "./measures.js";
import { SCOPE } from "./search.js";
import { shortTable } from "./table.js";

/** Of each kind of topic, until the reader asks for all. */
const ROWS_SHOWN = 5;
const MEASURES_SHOWN = 14;
const KINDS = { opening: "Openings", structure: "Structures", plan: "Plans", ending: "Endings" };

/** @type {(games: Address, topic: Omit<Topic, "name">) => Address} */
function withTopic(games, { kind, value, side }) {
  if (kind === "opening") return games.with({ opening: exactly(value) });
  return games.with(kind === "ending" ? { endgame: value } : { motif: value, side });
}

/**
 * A bound on the rating that the reader has set is the tighter one.
 * @type {(games: Address, more: Changes) => Address}
 */
const narrowed = (games, more) => games.with({ ...more, "min-elo": games.get("min-elo") ?? more["min-elo"] });

/** @type {(profiles: Profile[], address: Address) => HTMLElement} */
export function comparison(profiles, address) {
  const archive = profiles[0]?.archive;
  const rows = PROFILE_MEASURES.map(({ name, text, games }) => [
    name,
    ...profiles.map((it) => {
      const hasGames = games && !["–", "0"].includes(text(it));
      return hasGames ? link(text(it), narrowed(gamesOf(it.name, address), games)) : text(it);
    }),
    // Each of the archive's wins is also one of its losses.
    archive && games?.result !== "win" && games?.result !== "loss" && text(archive),
  ]);
  return shortTable("style", ["Style", ...profiles.map(({ name }) => name), "Archive"], rows, MEASURES_SHOWN);
}

/** @type {(profile: Profile, colour: "white" | "black", address: Address) => Child[]} */
function withColour(profile, colour, address) {
  const count = profile[`as_${colour}`].games;
  const games = gamesOf(profile.name, address, colour);
  const tables = Object.entries(KINDS).map(([kind, name]) => {
    const rows = profile.preparation[colour]
      .filter((it) => it.kind === kind)
      .map((it) => [
        link(capitalised(it.side === "opponent" ? `opponent's ${it.name}` : it.name), withTopic(games, it)),
        grouped(it.games),
        percent(it.score),
        surplus(it),
        percent(it.expected_score),
        percent(it.archive_score),
        percent(it.percent),
        percent(it.archive_percent),
      ]);
    const heading = [name, "Games", "Score", "+/−", "Expected", "Archive's score", "Share", "Archive's share"];
    return rows.length > 0 && shortTable(`${profile.name} ${colour} ${kind}`, heading, rows, ROWS_SHOWN);
  });
  const heading = html(
    "div",
    { class: "toolbar" },
    html("h3", {}, `As ${capitalised(colour)}: `, link(counted(count, "game"), games)),
    link("Play through these openings", games.with({ view: "board", "board-flip": colour === "white" })),
  );
  return count > 0 ? [heading, ...tables] : [];
}

/** @type {(profile: Profile, address: Address) => Child} */
function tactics(profile, address) {
  const games = gamesOf(profile.name, address);
  const rows = profile.preparation.tactics.map((it) => {
    /** @type {(side: string, count: number) => Child} */
    const cell = (side, count) => (count > 0 ? link(grouped(count), games.with({ motif: it.motif, side })) : "0");
    const rates = [it.made_per_100_games, it.fell_to_per_100_games, it.archive_per_100_games];
    return [
      capitalised(it.name),
      cell("player", it.made),
      cell("opponent", it.fell_to),
      ...rates.map((rate) => percent(rate)),
    ];
  });
  const heading = ["Tactics", "Made in", "Fell to in", "Makes", "Falls to", "Archive"];
  return rows.length > 0 && shortTable(`${profile.name} tactics`, heading, rows, 2 * ROWS_SHOWN);
}

/** @type {(heading: string, items: HTMLElement[], none: string) => HTMLElement} */
const listed = (heading, items, none) =>
  html(
    "div",
    {},
    html("h3", {}, heading),
    items.length > 0 ? html("ul", {}, ...items) : html("p", { class: "facts" }, none),
  );

/** @type {(profile: Profile, address: Address) => HTMLElement} */
export function preparation(profile, address) {
  const { name, first_year, last_year } = profile;
  /** @type {(finding: Finding) => HTMLElement} */
  const finding = (it) => html("li", {}, link(capitalised(it.text), withTopic(gamesOf(name, address, it.colour), it)));
  /** @type {(game: NamedGame) => HTMLElement} */
  const named = (game) =>
    html(
      "li",
      {},
      link(title(game), address.with({ open: game.id })),
      ` ${game.date.slice(0, 4)}, ${resultText(game.result)}`,
    );
  const unproven = "None that these games bear out.";
  const alike = address.only([...SCOPE, "view", "colour"]).with({ name: exactly(name), similar: true });
  return html(
    "section",
    { class: "profile" },
    html(
      "div",
      { class: "toolbar" },
      html("h2", {}, name, first_year !== null && html("span", { class: "facts" }, ` ${first_year} to ${last_year}`)),
      link("Games", gamesOf(name, address)),
      link("Review", address.only([...SCOPE, "colour"]).with({ view: "review", name: exactly(name) })),
      link("Players of like style", alike),
    ),
    html(
      "div",
      { class: "halves" },
      listed("Strengths", profile.preparation.strengths.map(finding), unproven),
      listed("Weaknesses", profile.preparation.weaknesses.map(finding), unproven),
      listed("Most typical", profile.typical_games.map(named), "None."),
      listed("Most spectacular", profile.spectacular_games.map(named), "None."),
    ),
    ...withColour(profile, "white", address),
    ...withColour(profile, "black", address),
    tactics(profile, address),
  );
}
