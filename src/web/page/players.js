// Profiles or a ranking, within some years and a colour.

/** @import {Address} from "./address.js" */
/** @import {Advice, Profile, Ranking} from "./answers.js" */
import { ask } from "./api.js";
import { chips } from "./chips.js";
import { choices, entry, input, picker, years } from "./controls.js";
import { html, link } from "./dom.js";
import { capitalised, MEANINGS } from "./format.js";
import { exactly } from "./measures.js";
import { comparison, preparation } from "./profile.js";
import { PLAYERS_A_PAGE, ranking } from "./ranking.js";
import { edited, SCOPE } from "./search.js";

const EXPECTED =
  "Expected is the score that the ratings predict, and +/− the score less that; both count only the rated games. " +
  "Usual allows for the ratings, the player's form, and how the rest of the archive fares in such games.";
/** @type {import("./controls.js").Option[]} */
const COLOURS = [
  ["Both", {}],
  ["White", { colour: "white" }],
  ["Black", { colour: "black" }],
];
/** @type {import("./controls.js").Option[]} */
const SPEEDS = [
  ["Any", {}],
  ...["classical", "rapid", "blitz", "bullet", "correspondence"].map(
    (speed) => /** @type {import("./controls.js").Option} */ ([capitalised(speed), { speed }]),
  ),
];

/** @type {(...more: string[]) => HTMLElement} */
const legend = (...more) => html("p", { class: "facts" }, [...more, ...Object.values(MEANINGS)].join(" "));

/** @type {(address: Address, more?: HTMLElement) => HTMLElement} */
export const scope = (address, more) =>
  html(
    "div",
    { class: "scope" },
    years(address),
    choices("Colour", address, COLOURS),
    picker("Speed", address, SPEEDS),
    more,
  );

/**
 * For a comparison: a way to leave each player out, and for two the games between them.
 * @type {(players: Profile[], address: Address) => HTMLElement | false}
 */
function company(players, address) {
  const names = players.map(({ name }) => exactly(name));
  const removers = players.map(({ name }) => {
    const others = address.with({ name: names.filter((other) => other !== exactly(name)) });
    return html("li", {}, link(name, others, { class: "chip", "aria-label": `Remove: ${name}` }));
  });
  const meetings = link("Their games against each other", address.only(SCOPE).with({ player: names }));
  return (
    players.length > 1 && html("ul", { class: "chips" }, ...removers, players.length === 2 && html("li", {}, meetings))
  );
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
async function profiles(address) {
  /** @type {{players: Profile[], advice: Advice[]}} */
  const { players, advice } = await ask("players", address.only([...SCOPE, "name", "colour"]));
  const other = input("Compare with", "", { placeholder: "Compare with…", required: true });
  const compare = entry("Comparison", () => edited(address.plus("name", other.value.trim())), other);
  const details = [
    company(players, address),
    comparison(players, address),
    ...players.map((it) => preparation(it, address)),
    legend(EXPECTED),
  ];
  return {
    children: [chips(address), scope(address, compare), ...(players.length > 0 ? details : [])],
    title: players.map(({ name }) => name).join(" and "),
    advice,
  };
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
async function standings(address) {
  const asked = address.only([...SCOPE, "name", "similar", "colour", "sort", "reverse", "min-games", "offset"]);
  /** @type {Ranking} */
  const answer = await ask("players", asked.with({ limit: PLAYERS_A_PAGE }));
  const floor = input("Least games", address.get("min-games"), {
    type: "number",
    min: 1,
    placeholder: answer.min_games,
  });
  const least = entry(
    "Least games",
    () => edited(address, { "min-games": floor.value }),
    html("span", {}, "Least games"),
    floor,
  );
  const table = answer.archive ? [...ranking(answer, answer.archive, address), legend()] : [];
  return { children: [chips(address), scope(address, least), ...table], title: "Players", advice: answer.advice };
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export const players = (address) => (address.has("name") && !address.has("similar") ? profiles : standings)(address);
