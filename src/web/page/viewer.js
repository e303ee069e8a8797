// An open game, alone or beside the reference that it is like.

/** @import {Hit, Reason, WholeGame} from "./answers.js" */
/** @import {Spot} from "./passage.js" */
/** @import {Reference} from "./reference.js" */
import { Address } from "./address.js";
import { ask } from "./api.js";
import { diagram } from "./board.js";
import { picturedReason } from "./card.js";
import { chooseAgain } from "./chooser.js";
import { button, html, shortcut } from "./dom.js";
import { title } from "./format.js";
import { amend, here, returnTo } from "./history.js";
import { Neighbours } from "./neighbours.js";
import { Pane } from "./pane.js";
import { between, holds, passageOf, rangeOf, spotOf } from "./passage.js";
import { loadReference } from "./reference.js";
import { loadPage } from "./results.js";
import { filtersOf, OPEN_GAME } from "./search.js";
import { picksIn } from "./sending.js";
import { clamp, stepButtons, stepByKey, stepOf } from "./steps.js";

/** @type {Record<string, string>} */
const WAYS_BACK = {
  board: "Board",
  players: "Players",
  lesson: "Lesson",
  review: "Review",
  solve: "Exercises",
  pattern: "Pattern",
};

/** What the address puts before the names of each game's move, passage and flip. */
const PREFIXES = ["", "other-"];

/** One or two games, and the one of them that the buttons and keys act on. */
class Boards {
  /** @type {Pane[]} */
  panes = [];
  /** @type {Pane | undefined} */
  #active;
  together = html("input", { type: "checkbox", checked: !here().has("apart") });

  constructor() {
    this.together.addEventListener("change", () => {
      for (const pane of this.panes) pane.place = pane.ply;
      this.draw();
    });
  }

  /** @type {(game: WholeGame, role: string, reference: Address) => Pane} */
  add(game, role, reference) {
    const prefix = PREFIXES[this.panes.length];
    const address = here();
    /** @type {Pane} */
    const pane = new Pane(game, {
      role,
      reference,
      addressAt: (ply) => address.with({ [`${prefix}ply`]: ply }),
      go: (ply) => this.#go(pane, ply),
      draw: () => this.draw(),
    });
    pane.flipped = address.has(`${prefix}flip`);
    pane.board.addEventListener("focusin", () => {
      this.#activate(pane);
      // On a phone its moves were hidden until now, and could not be scrolled to.
      pane.draw();
    });
    pane.story.addEventListener("focusin", () => this.#activate(pane));
    this.panes.push(pane);
    this.#activate(this.#active ?? pane);
    return pane;
  }

  /** @param {Pane} active */
  #activate(active) {
    this.#active = active;
    for (const pane of this.panes) {
      pane.board.classList.toggle("active", pane === active);
      pane.story.classList.toggle("active", pane === active);
    }
  }

  /**
   * Within a marked passage the games stay in line. Elsewhere their distance is set anew.
   * @type {(pane: Pane, ply: number) => void}
   */
  #go(pane, ply) {
    const { passage, isHeld } = pane.selection;
    this.#activate(pane);
    if (!isHeld && holds(passage, ply)) return this.step(ply - pane.place);
    for (const other of this.panes) other.place = other.ply;
    pane.place = clamp(ply, 0, pane.game.plies);
    this.draw();
  }

  /** @param {Spot[]} spots */
  show(spots) {
    this.panes.forEach((pane, number) => {
      pane.place = spots[number]?.ply ?? 0;
      pane.selection.set(spots[number]?.passage);
    });
    this.draw();
  }

  /** @type {(key: string, isShifted: boolean) => boolean} */
  press(key, isShifted) {
    const plies = stepOf(key);
    if (!isShifted || plies === undefined) return stepByKey(this, key);
    this.#active?.selection.stretch(() => this.step(plies));
    return true;
  }

  /** @param {number} plies */
  step(plies) {
    const moved = this.panes.filter((pane) => this.together.checked || pane === this.#active);
    const least = Math.min(...moved.map((pane) => -pane.place));
    const most = Math.max(...moved.map((pane) => pane.game.plies - pane.place));
    const step = clamp(plies, least, most);
    for (const pane of moved) pane.place += step;
    this.draw();
  }

  flip() {
    if (this.#active) this.#active.flipped = !this.#active.flipped;
    this.draw();
  }

  draw() {
    let address = here();
    this.panes.forEach((pane, number) => {
      pane.draw();
      const prefix = PREFIXES[number];
      const { passage } = pane.selection;
      address = address.with({
        [`${prefix}ply`]: pane.place,
        [`${prefix}passage`]: passage && rangeOf(pane.game, passage),
        [`${prefix}flip`]: pane.flipped,
      });
    });
    amend(address.with({ apart: !this.together.checked }));
  }
}

/**
 * The key moves of a reason, in the hit and in the reference, with their passages.
 * @type {(reason: Reason, reference: Reference | undefined) => Spot[]}
 */
function spotsOf(reason, reference) {
  /** @type {(first: number, ply: number, last: number) => Spot} */
  const spot = (first, ply, last) => ({
    ply,
    passage: reason.story || first < last ? between(first, last) : undefined,
  });
  const { reference_ply: first, reference_key_ply: key, reference_last_ply: last } = reason;
  const there = key === null ? (reference?.spot ?? { ply: reason.key_ply }) : spot(first ?? key, key, last ?? key);
  return [spot(reason.ply, reason.key_ply, reason.last_ply), there];
}

/**
 * A move, with the passage of the key moment whose key it is.
 * @type {(game: WholeGame, ply: number) => Spot}
 */
function spotAt(game, ply) {
  const moment = game.key_moments.find((moment) => moment.ply === ply);
  return moment ? spotOf(moment) : { ply };
}

/** @type {(game: WholeGame, address: Address) => import("./tray.js").Pick | undefined} */
const pickOf = (game, address) => picksIn(address).find(({ id }) => game.id.startsWith(id));

/**
 * Where a game that has no reason opens: at its picture in the list, or else at its first key moment.
 * @type {(game: WholeGame, hit: Hit | undefined, address: Address) => Spot}
 */
function firstSpot(game, hit, address) {
  const picked = address.get("view") === "lesson" ? pickOf(game, address)?.position : undefined;
  const picture = picked ?? hit?.diagram;
  const pictured = game.positions.findIndex(({ move }) => picture && move === picture.move);
  const isTelling = pictured >= 0 && (picked || pictured < game.plies);
  return spotAt(game, isTelling ? pictured : (game.key_moments[0]?.ply ?? 0));
}

/**
 * A link may name a move alone, and leave the passage to its key moment.
 * @type {(game: WholeGame, address: Address, prefix: string | undefined) => Spot | undefined}
 */
function spotInAddress(game, address, prefix) {
  const ply = address.number(`${prefix}ply`);
  if (ply === undefined) return undefined;
  const passage = passageOf(game, address.get(`${prefix}passage`));
  return passage ? { ply, passage } : spotAt(game, ply);
}

/** @param {Address} address */
async function load(address) {
  const list = address.without(OPEN_GAME);
  const isFromSearch = !address.has("view");
  const reference = isFromSearch ? await loadReference(list) : undefined;
  if (address.get("open") === "reference" && reference?.game)
    return { game: reference.game, spot: reference.spot, isAlone: true };
  const [game, page] = await Promise.all([
    /** @type {Promise<WholeGame>} */ (ask("game", Address.of({ id: address.get("open") }))),
    isFromSearch ? loadPage(list) : undefined,
  ]);
  return { game, page, reference, isAlone: false };
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function viewer(address) {
  const { game, page, reference, spot, isAlone } = await load(address);
  const list = address.without(OPEN_GAME);
  const hit = page?.hits.find(({ id }) => id === address.get("open"));
  const neighbours = new Neighbours(address, page);
  const asReference = filtersOf(list).with({ like: list.get("like"), pgn: list.get("pgn") });

  const boards = new Boards();
  const opened = boards.add(game, reference ? "Here" : "", isAlone ? asReference : Address.of({ like: game.id }));
  opened.reasons = hit?.moments ?? [];
  if (reference?.game) boards.add(reference.game, "There", asReference);
  const isPair = boards.panes.length > 1;
  const position =
    reference &&
    !isPair &&
    html(
      "section",
      { class: "pane" },
      html("h2", {}, html("span", { class: "role" }, "There"), "The position that you gave"),
      html("div", { class: "frame" }, diagram(reference.position, { labelled: true })),
    );

  const back = isAlone ? "Games like it" : (WAYS_BACK[address.get("view") ?? ""] ?? "Results");
  const reasons = (hit?.moments ?? []).map((reason, place) =>
    html(
      "li",
      {},
      button(hit?.why?.[place], () => boards.show(spotsOf(reason, reference))),
    ),
  );
  const both = html(
    "label",
    {},
    boards.together,
    html("span", { class: "wide" }, " Step"),
    " both",
    html("span", { class: "wide" }, " boards"),
  );
  const children = [
    html(
      "div",
      { class: "toolbar" },
      shortcut(`‹ ${back}`, list, () => returnTo(list), { class: "button", id: "close" }),
      html(
        "span",
        { class: "facts wide" },
        "← → step, with Shift they select, F flips, J and K change games, Esc goes back",
      ),
      isAlone && chooseAgain(address.get("pgn")),
      neighbours.element,
    ),
    html(
      "div",
      { class: reference ? "game pair" : "game single" },
      reasons.length > 0 && html("ul", { class: "reasons" }, ...reasons),
      ...boards.panes.map((pane) => pane.board),
      position,
      stepButtons(boards, isPair && both),
      ...boards.panes.map((pane) => pane.story),
    ),
  ];
  const start = () => {
    const reason = hit?.moments?.[picturedReason(hit)];
    const own = spot ?? firstSpot(game, hit, address);
    const spots = reason ? spotsOf(reason, reference) : [own, reference?.spot ?? { ply: own.ply }];
    boards.show(
      boards.panes.map((pane, number) => spotInAddress(pane.game, address, PREFIXES[number]) ?? spots[number] ?? own),
    );
  };
  /** @type {(key: string, isShifted: boolean) => boolean} */
  const press = (key, isShifted) => {
    if (key === "Escape") returnTo(list);
    return key === "Escape" || neighbours.press(key) || boards.press(key, isShifted);
  };
  return { children, start, press, title: title(game), advice: game.advice };
}
