// The panel of filters beside the games.

/** @import {Option} from "./controls.js" */
/** @import {Child} from "./dom.js" */
import { Address } from "./address.js";
import { bounds, entry, field, input, picker, years } from "./controls.js";
import { html, isPhone, link } from "./dom.js";
import { facet } from "./facets.js";
import { fold } from "./fold.js";
import { capitalised } from "./format.js";
import { go } from "./history.js";
import { plainName, sideInWords } from "./labels.js";
import { edited, filtersOf, PLAYERS, playersOf } from "./search.js";
import { vocabulary } from "./vocabulary.js";

/** @typedef {Record<string, import("./facets.js").FacetValue[]>} Facets */

const MOTIF_GROUPS = { tactic: "Tactics", plan: "Plans", structure: "Pawn structures", technique: "Endgame technique" };
/** @type {Option[]} */
const SACRIFICE_COUNTS = [
  ["Any number", {}],
  ["None", { "max-sacrifices": 0 }],
  ...[1, 2, 3, 4].map((count) => /** @type {Option} */ ([`${count} or more`, { "min-sacrifices": count }])),
];
const TENSION = ["min-middlegame-tension", "max-middlegame-tension"];

/** @type {(name: string, address: Address) => Option[]} */
export function sides(name, address) {
  const own = address.has(...PLAYERS) ? ["player", "opponent"] : [];
  return ["either", ...own, "white", "black", "winner", "loser"].map((side) => [
    capitalised(sideInWords(side, address)),
    { [name]: side !== "either" && side },
  ]);
}

/**
 * To pick a style is to type its word.
 * @param {Address} address
 */
function styles(address) {
  const tension = address.only(TENSION);
  const [chosen, own = []] =
    vocabulary.styles.find(([, pairs]) => new Address(pairs).only(TENSION).isSame(tension)) ?? [];
  const cleared = own.reduce((rest, [name, value]) => rest.minus(name, value), address.without(TENSION));
  const option = (/** @type {[string, unknown]} */ [word]) =>
    html("option", { value: word, selected: word === chosen }, capitalised(word));
  const select = html(
    "select",
    { "data-key": "Middlegame" },
    html("option", { value: "" }, "Any"),
    ...vocabulary.styles.map(option),
    !chosen && !tension.isEmpty && html("option", { selected: true, disabled: true }, "Other"),
  );
  select.addEventListener("change", () => go(edited(cleared, { q: select.value }), { stayAt: "Middlegame" }));
  return field("Middlegame", select);
}

/** @param {Address} address */
function seats(address) {
  const named = playersOf(address);
  const inputs = ["Player", "Opponent"].map((role, place) =>
    input(role, plainName(named[place] ?? ""), { placeholder: role }),
  );
  const seated = ["white", "black"].findIndex((colour) => named[0] && address.get(colour) === named[0]);
  const opposed = ["black", "white"].findIndex((colour) => named[1] && address.get(colour) === named[1]);
  const colours = ["Either colour", "As White", "As Black"].map((text, place) =>
    html("option", { selected: place === 1 + Math.max(seated, opposed) }, text),
  );
  const colour = html("select", { "aria-label": "Colour", "data-key": "Colour" }, ...colours);
  const target = () => {
    // A name that was not touched keeps its `=`.
    const typed = inputs.map(({ value }) => named.find((name) => plainName(name) === value) ?? value.trim());
    const [white, black] = colour.selectedIndex === 2 ? [typed[1], typed[0]] : typed;
    const hasColours = colour.selectedIndex > 0;
    return edited(address, { player: typed, white: hasColours && white, black: hasColours && black });
  };
  const element = entry("Players", target, ...inputs, colour);
  colour.addEventListener("change", () => inputs.some(({ value }) => value) && element.requestSubmit());
  return element;
}

/** @type {(facets: Facets, address: Address) => Child[]} */
function motifs(facets, address) {
  return Object.entries(MOTIF_GROUPS).map(([group, heading]) => {
    const own = vocabulary.motifs.filter((motif) => motif.group === group).map(({ value }) => value);
    const counts = (facets.motif ?? []).filter(({ value }) => own.includes(value));
    return fold(heading, false, facet("motif", counts, address));
  });
}

/** @type {(facets: Facets, address: Address) => HTMLElement} */
export function filters(facets, address) {
  const isWide = !isPhone();
  const setUp = link("Set up a pattern on the board", filtersOf(address).with({ view: "pattern" }));
  const hasOwner = address.has("motif", "no-motif", "pattern");
  const groups = [
    fold("Players", isWide, seats(address), facet("result", facets.player_result ?? facets.result ?? [], address)),
    fold(
      "Sacrifices",
      isWide,
      picker("How many", address, SACRIFICE_COUNTS),
      picker("Made by", address, sides("sacrificed-by", address)),
      facet("sacrifice", facets.sacrifice ?? [], address),
    ),
    fold(
      "Motifs",
      isWide,
      hasOwner && picker("Played by", address, sides("side", address)),
      ...motifs(facets, address),
      html("p", {}, setUp),
    ),
    fold(
      "Sharpness and rating",
      isWide,
      styles(address),
      bounds("Sharpness", "sharpness", address),
      picker("Measured", address, [
        ["In any way", {}],
        ["By an engine", { measured: true }],
      ]),
      bounds("Rating", "elo", address),
    ),
    fold("Openings", isWide, facet("opening", facets.opening ?? [], address)),
    fold("Years", isWide, years(address), facet("year", facets.year ?? [], address)),
  ];
  return html("aside", { class: "filters" }, isWide ? html("div", {}, ...groups) : fold("Filters", false, ...groups));
}
