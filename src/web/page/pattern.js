// Sets up a pattern on the board, and shows at once what it finds.

/** @import {Address} from "./address.js" */
/** @import {Page} from "./answers.js" */
/** @import {Pieces} from "./board.js" */
/** @import {Draft} from "./draft.js" */
import { ask } from "./api.js";
import { pieceIcon, pieceInWords, piecesOf } from "./board.js";
import { hitDiagram } from "./card.js";
import { chips } from "./chips.js";
import { field, input } from "./controls.js";
import { button, form, html, link } from "./dom.js";
import {
  arrivalsOf,
  arrowsOf,
  heldFor,
  hintsIn,
  moverOn,
  piecesIn,
  pliesHeld,
  readDraft,
  withMove,
  withoutPiece,
  withPiece,
  withRanksFlipped,
  writeDraft,
} from "./draft.js";
import { hasTellingTotal } from "./facets.js";
import { sides } from "./filters.js";
import { redraw } from "./focus.js";
import { counted, occasion, title } from "./format.js";
import { Hand } from "./hand.js";
import { amend, go, here } from "./history.js";
import { complaints } from "./messages.js";
import { edited, searchOf } from "./search.js";

const PAUSE_MILLISECONDS = 300;
const GAMES_SHOWN = 3;
const DURATIONS = [0, 6, 10, 20];
const HELP =
  "Place the pieces that matter; the other squares can hold anything. With “Then a move”, drag a piece to where it " +
  "goes next. The text can say more, as in “then sacrifice h7”, “then Bxh7+ within 4” or “#Q == 0”.";
const HELP_FOR_ANY_SIDE = "White's pieces stand for the side that you choose, whichever colour it has in a game.";
const HELP_FOR_BLACK = "In the text, capitals are Black's pieces.";

/** @type {(plies: number) => string} */
function durationInWords(plies) {
  if (plies === 0) return "at any moment";
  return `for ${plies % 2 === 0 ? counted(plies / 2, "move") : counted(plies, "half-move")}`;
}

/** @type {(text: string) => string} */
const withCaseSwapped = (text) =>
  text.replace(/[a-z]/gi, (letter) => (letter < "a" ? letter.toLowerCase() : letter.toUpperCase()));

/** @type {(fen: string) => string} */
const withColoursReversed = (fen) =>
  withCaseSwapped(fen.split(/[\s_]/)[0] ?? "")
    .split("/")
    .reverse()
    .join("/");

/**
 * The address holds a pattern as White's. Black's is shown and edited with Black's pieces, on their own squares.
 * The draft's letters are those of the text, and the board's are those of a FEN.
 */
class Editor {
  /** A piece's letter, `_`, or the name of a tool. */
  #tool;
  #isBlacks = false;
  #turn = 0;
  #text = input("Pattern", "", { placeholder: "Nd5 pd6", spellcheck: "false", autocapitalize: "off" });
  #duration = html("select", { "data-key": "Duration" });
  #side = html("select", { "data-key": "Whose" });
  #hand = new Hand({
    canLift: (square) => this.#tool === "move" && this.#moverOn(square) !== undefined,
    targets: () => undefined,
    move: (from, to) => this.#edit(withMove(this.#draft, this.#moverOn(from) + from, to)),
    tap: (square) => this.#place(square),
  });
  #tools = html("div", { class: "tools", role: "group", "aria-label": "What a click places" });
  #found = html("div", { class: "found", tabindex: -1 });
  #help = html("p", { class: "facts" });
  filters = html("div", {});

  /** @param {Address} address */
  constructor(address) {
    for (const [text, { side }] of sides("side", address)) {
      const value = String(side || "either");
      this.#side.append(
        html("option", { value, selected: value === (address.get("whose") ?? address.get("side")) }, text),
      );
    }
    this.#isBlacks = this.#side.value === "black";
    this.#text.value = this.#turned(address.get("draft") ?? "");
    this.#tool = this.#source.size > 0 ? "pick" : this.#recoloured("N");
    this.#text.addEventListener("input", () => this.draw());
    this.#side.addEventListener("change", () => this.#changeSide());
    this.#duration.addEventListener("change", () => this.#edit(heldFor(this.#draft, Number(this.#duration.value))));
    const settings = form(
      { class: "settings" },
      () => this.#pattern && go(this.#search),
      field("Pattern", this.#text),
      field("Whose it is", this.#side),
      field("The pieces stand", this.#duration),
    );
    this.element = html(
      "div",
      { class: "workbench" },
      html("section", {}, html("div", { class: "frame" }, this.#hand.element), this.#tools),
      html("div", { class: "beside" }, html("h2", {}, "Search by pattern"), settings, this.#found, this.#help),
    );
  }

  /**
   * From the text as it is shown to the text as it is searched for, or back.
   * @param {string} text
   */
  #turned(text) {
    return this.#isBlacks ? withRanksFlipped(text) : text;
  }

  /**
   * From the draft's letter to the board's, or back.
   * @param {string} letter
   */
  #recoloured(letter) {
    return this.#isBlacks ? withCaseSwapped(letter) : letter;
  }

  /** @type {(pieces: Pieces) => Pieces} */
  #allRecoloured(pieces) {
    return new Map([...pieces].map(([square, letter]) => [square, this.#recoloured(letter)]));
  }

  /** The position whose pieces can be picked, in the draft's letters. */
  get #source() {
    return this.#allRecoloured(piecesOf(here().get("start") ?? ""));
  }

  get #draft() {
    return readDraft(this.#text.value);
  }

  get #pattern() {
    return this.#turned(this.#text.value.trim());
  }

  get #search() {
    const side = this.#side.value;
    return edited(searchOf(here()).plus("pattern", this.#pattern), { side: side !== "either" && side });
  }

  /** The pattern stays the same, so it and its position change colours where Black comes or goes. */
  #changeSide() {
    if (this.#isBlacks !== (this.#side.value === "black")) {
      this.#isBlacks = !this.#isBlacks;
      this.#text.value = withRanksFlipped(this.#text.value);
      if (this.#tool.length === 1) this.#tool = withCaseSwapped(this.#tool);
      amend(here().with({ start: withColoursReversed(here().get("start") ?? "") }));
    }
    this.draw();
  }

  /** @param {string} square */
  #moverOn(square) {
    return moverOn(this.#draft, new Map([...this.#source, ...piecesIn(this.#draft)]), square);
  }

  /** @param {Draft} draft */
  #edit(draft) {
    this.#text.value = writeDraft(draft);
    this.draw();
  }

  /**
   * A second click takes the piece off again.
   * @param {string} square
   */
  #place(square) {
    if (this.#tool === "move") return;
    const draft = this.#draft;
    const placed = piecesIn(draft).get(square);
    const letter = this.#tool === "pick" ? (placed ?? this.#source.get(square)) : this.#recoloured(this.#tool);
    if (letter) this.#edit(letter === placed ? withoutPiece(draft, square) : withPiece(draft, letter, square));
  }

  #placeAllPawns() {
    const pawns = [...this.#source].filter(([, letter]) => letter.toLowerCase() === "p");
    this.#edit(pawns.reduce((draft, [square, letter]) => withPiece(draft, letter, square), this.#draft));
  }

  #drawTools() {
    /** @type {(label: import("./dom.js").Child, tool: string, name?: string) => HTMLElement} */
    const choice = (label, tool, name) => {
      const choose = () => {
        this.#tool = tool;
        this.#drawTools();
      };
      return button(label, choose, { "aria-pressed": String(tool === this.#tool), "aria-label": name, title: name });
    };
    const hasSource = this.#source.size > 0;
    redraw(this.#tools, [
      html(
        "div",
        { class: "palette" },
        ...[..."KQRBNP_kqrbnp"].map((it) => choice(pieceIcon(it), it, pieceInWords(it))),
      ),
      hasSource && choice("Pick pieces", "pick"),
      choice("Then a move", "move"),
      hasSource && button("All pawns", () => this.#placeAllPawns()),
      button("Clear", () => this.#edit(readDraft(""))),
    ]);
  }

  draw() {
    const draft = this.#draft;
    const [pieces, plies] = [piecesIn(draft), pliesHeld(draft)];
    amend(here().with({ draft: this.#pattern, whose: this.#side.value }));
    this.#hand.show(this.#allRecoloured(pieces), {
      faint: this.#allRecoloured(this.#source.size > 0 ? this.#source : hintsIn(draft)),
      arrows: arrowsOf(draft),
      marks: arrivalsOf(draft).map((square) => [square, "target"]),
      flipped: here().has("board-flip"),
    });
    const durations = [...new Set([...DURATIONS, plies])].sort((one, other) => one - other);
    this.#duration.replaceChildren(
      ...durations.map((value) => html("option", { value, selected: value === plies }, durationInWords(value))),
    );
    this.#duration.disabled = pieces.size === 0;
    this.#help.textContent = `${HELP} ${this.#isBlacks ? HELP_FOR_BLACK : HELP_FOR_ANY_SIDE}`;
    this.#drawTools();
    redraw(this.filters, [chips(here())]);
    this.#preview();
  }

  async #preview() {
    const own = ++this.#turn;
    const search = this.#search;
    this.#found.setAttribute("aria-busy", "true");
    await new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS));
    if (own !== this.#turn) return;
    // A mistake is the same on either side's squares, and must be pointed out in the text that was typed.
    const asTyped = search.minus("pattern", this.#pattern).plus("pattern", this.#text.value.trim());
    /** @param {unknown} error */
    const complain = (error) =>
      this.#isBlacks ? preview(asTyped).then(() => complaints(error), complaints) : complaints(error);
    const children = this.#pattern ? await preview(search).catch(complain) : [];
    if (own !== this.#turn) return;
    redraw(this.#found, children);
    this.#found.removeAttribute("aria-busy");
  }
}

/** @type {(search: Address) => Promise<HTMLElement[]>} */
async function preview(search) {
  /** @type {Page} */
  const page = await ask("search", search.with({ limit: GAMES_SHOWN }));
  const { total, hits } = page;
  if (total === 0) return [html("p", {}, "No game has it. Take a piece off, or remove a filter.")];
  const items = hits.map((hit) => {
    const opened = search.with({ open: hit.id });
    return html("li", {}, html("a", { href: opened.href }, hitDiagram(hit), `${title(hit)}, ${occasion(hit)}`));
  });
  const all = link(`Show ${hasTellingTotal(page, search) ? counted(total, "game") : "the closest games"}`, search, {
    class: "button primary",
  });
  return [html("p", {}, all), html("ul", { class: "previews" }, ...items)];
}

/** @type {(address: Address) => Promise<import("./app.js").View>} */
export async function pattern(address) {
  const editor = new Editor(address);
  return { children: [editor.filters, editor.element], start: () => editor.draw(), title: "Pattern" };
}
