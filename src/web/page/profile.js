// Players' figures side by side, and what to know before playing each.

/** @import {Address, Changes} from "./address.js" */
/** @import {Finding, NamedGame, Profile, Topic, TopicScore} from "./answers.js" */
/** @import {Child} from "./dom.js" */
import { html, link } from "./dom.js";
import { capitalised, counted, grouped, percent, resultText, title } from "./format.js";
import {
  archiveName,
  exactly,
  FEW_GAMES,
  finished,
  gamesOf,
  PROFILE_MEASURES,
  RATED_TEXT,
  scoreText,
} from "./measures.js";
import { SCOPE } from "./search.js";
import { folded, shortTable } from "./table.js";

/** Of each kind of topic, until the reader asks for all. */
const ROWS_SHOWN = 5;
const FINDINGS_SHOWN = 4;
const SPELLINGS_SHOWN = 6;
/** The rows of a comparison that are folded: the kinds and outcomes of sacrifices. */
const MEASURES_FOLDED = 11;
const COLUMNS = [
  ...["Games", "Score", "Archive's score"],
  ...["Rated games", "Score in these", "Expected", "+/−"],
  ...["Share", "Archive's share"],
];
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
  const colour = address.get("colour");
  const told = PROFILE_MEASURES.filter(({ isTold }) => !isTold || profiles.some(isTold));
  const rows = told.map(({ name, text, games }) => [
    name,
    ...profiles.map((it) => {
      const hasGames = games && !["–", "0"].includes(text(it));
      return hasGames ? link(text(it), narrowed(gamesOf(it.name, address), games)) : text(it);
    }),
    // With both colours, each of the archive's wins is also one of its losses.
    archive && (colour || !["win", "loss"].includes(String(games?.result))) && text(archive),
  ]);
  const heading = ["Results and style", ...profiles.map(({ name }) => name), archiveName(address)];
  return html("div", { class: "comparison" }, shortTable("style", heading, rows, rows.length - MEASURES_FOLDED));
}

/** @type {(topic: TopicScore, games: Address) => Child[]} */
function topicRow(topic, games) {
  const name = capitalised(topic.side === "opponent" ? `opponent's ${topic.name}` : topic.name);
  return [
    link(name, withTopic(games, topic), { class: topic.games < FEW_GAMES && "few" }),
    grouped(topic.games),
    scoreText(topic.score, finished(topic)),
    percent(topic.archive_score),
    grouped(topic.rated_games),
    ...Object.values(RATED_TEXT).map((text) => text(topic)),
    percent(topic.percent),
    percent(topic.archive_percent),
  ];
}

/** @type {(profile: Profile, colour: "white" | "black", address: Address) => Child[]} */
function withColour(profile, colour, address) {
  const count = profile[`as_${colour}`].games;
  const games = gamesOf(profile.name, address, colour);
  const tables = Object.entries(KINDS).map(([kind, name]) => {
    const rows = profile.preparation[colour].filter((it) => it.kind === kind).map((it) => topicRow(it, games));
    const key = `${profile.name} ${colour} ${kind}`;
    return rows.length > 0 && html("div", { class: "topics" }, shortTable(key, [name, ...COLUMNS], rows, ROWS_SHOWN));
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

/** @type {(key: string, heading: string, items: HTMLElement[], none: string) => HTMLElement} */
const listed = (key, heading, items, none) =>
  html(
    "div",
    {},
    html("h3", {}, heading),
    items.length > 0
      ? folded(`${key} ${heading}`, items, FINDINGS_SHOWN, (some) => html("ul", {}, ...some))
      : html("p", { class: "facts" }, none),
  );

/**
 * A strength opens on the wins that it brought, and a weakness on the losses.
 * @type {(finding: Finding, games: Address, result: "win" | "loss") => HTMLElement}
 */
function findingItem(finding, games, result) {
  const all = withTopic(games, finding);
  const count = result === "win" ? finding.wins : finding.losses;
  const text = result === "win" ? counted(count, "win") : `${grouped(count)} loss${count === 1 ? "" : "es"}`;
  const decided = count > 0 ? all.with({ result }) : all;
  return html(
    "li",
    { class: "finding" },
    link(capitalised(finding.subject), decided),
    html(
      "p",
      { class: "facts" },
      `${capitalised(finding.detail)}. `,
      count > 0 && link(text, decided),
      count > 0 && " · ",
      link(`All ${counted(finding.games, "game")}`, all),
    ),
  );
}

/** @type {(first: number | null, last: number | null) => string} */
const yearsInWords = (first, last) => (first === null ? "" : first === last ? `${first}` : `${first} to ${last}`);

/**
 * Who is taken to be this player, so that the reader can check it.
 * @type {(profile: Profile, address: Address) => Child}
 */
function identity({ name, spellings, stray_years }, address) {
  const others = spellings.filter((text) => text !== name).slice(0, SPELLINGS_SHOWN);
  const strays = stray_years.flatMap((year, place) => [
    place > 0 && ", ",
    link(String(year), gamesOf(name, address).with({ year })),
  ]);
  const parts = [
    ...(others.length > 0 ? [`Also written ${others.join(" · ")}. `] : []),
    ...(strays.length > 0 ? ["Dated far from the other games, and perhaps somebody else's: ", ...strays, "."] : []),
  ];
  return parts.length > 0 && html("p", { class: "facts" }, ...parts);
}

/** @type {(profile: Profile, address: Address) => HTMLElement} */
export function noGames({ name, lifetime }, address) {
  const years = yearsInWords(lifetime.first_year, lifetime.last_year);
  const all = link(`all ${counted(lifetime.games, "game")}`, address.without([...SCOPE, "colour"]));
  const said = `${name} has no games that pass these filters. See `;
  return html("p", { class: "empty" }, said, all, years && `, ${years}`, ".");
}

/** @type {(profile: Profile, address: Address) => HTMLElement} */
export function preparation(profile, address) {
  const { name, first_year, last_year } = profile;
  const { strengths, weaknesses } = profile.preparation;
  /** @type {(findings: Finding[], result: "win" | "loss") => HTMLElement[]} */
  const items = (findings, result) => findings.map((it) => findingItem(it, gamesOf(name, address, it.colour), result));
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
      html("h2", {}, name, html("span", { class: "facts" }, ` ${yearsInWords(first_year, last_year)}`)),
      link("Games", gamesOf(name, address)),
      link("Review", address.only([...SCOPE, "colour"]).with({ view: "review", name: exactly(name) })),
      link("Players of like style", alike),
    ),
    identity(profile, address),
    html(
      "div",
      { class: "halves" },
      listed(name, "Strengths", items(strengths, "win"), unproven),
      listed(name, "Weaknesses", items(weaknesses, "loss"), unproven),
      listed(name, "Most typical", profile.typical_games.map(named), "None."),
      listed(name, "Most spectacular", profile.spectacular_games.map(named), "None."),
    ),
    ...withColour(profile, "white", address),
    ...withColour(profile, "black", address),
    tactics(profile, address),
  );
}
