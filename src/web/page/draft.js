// A pattern's text as the board edits it: the pieces that stand before its first "then". All else is kept as written.

/** @import {Pieces} from "./board.js" */

/**
 * @typedef {{kind: "piece", letter: string, square: string}} PieceTerm
 * @typedef {{kind: "group", terms: DraftTerm[], plies: number}} GroupTerm `plies` is 0 if any time will do.
 * @typedef {PieceTerm | GroupTerm | {kind: "word", text: string, isOperand?: boolean}} DraftTerm
 * @typedef {{terms: DraftTerm[], rest: string}} Draft The terms all hold at once, and then the rest follows.
 */

const PIECE = /^[KQRBNPkqrbnp_][a-h][1-8]$/;
const PIECE_IN_AREA = /^([KQRBNPkqrbnp])([a-h])(?:-([a-h]))?([1-8])(?:-([1-8]))?$/;
/** What follows one of these is not said to stand there. */
const OPERATOR = /^(not|.*#|sacrifice|queen|rook|exchange|piece|bishop|knight|pawn)$/i;
const ATTACK = /^attack(s|edby)$/i;
const MOVE = /--|[–—x]|^[Oo0]-[Oo0]|^sacrifice$/;
const PATH = /([KQRBNPkqrbnp])([a-h][1-8](?:(?:--|x)[a-h][1-8])+)/g;
const ARRIVAL = /(?:--|x)[KQRBNPkqrbnp]?([a-h][1-8])(?!-\d)/g;

/**
 * The same text on a board that is turned over.
 * @type {(text: string) => string}
 */
export const withRanksFlipped = (text) =>
  text
    .replace(/(?<=[a-h])[1-8](-[1-8])?/g, (ranks) => [...ranks].reverse().join("").replace(/\d/g, otherRank))
    .replace(/light|dark/g, (colour) => (colour === "light" ? "dark" : "light"));

/** @type {(rank: string) => string} */
const otherRank = (rank) => String(9 - Number(rank));

/**
 * Whatever is in brackets counts as one word.
 * @type {(text: string) => string[]}
 */
function wordsOf(text) {
  const words = [""];
  let depth = 0;
  for (const character of text.replace(/\)(?=[^\s)])/g, ") ")) {
    depth += Number("([".includes(character)) - Number(")]".includes(character));
    if (depth <= 0 && /\s/.test(character)) words.push("");
    else words[words.length - 1] += character;
  }
  return words.filter(Boolean);
}

/** @type {(words: string[], keyword: string) => number} */
const placeOf = (words, keyword) => words.findIndex((word) => word.toLowerCase() === keyword);

/** @type {(word: string) => PieceTerm | GroupTerm | undefined} */
function editable(word) {
  if (PIECE.test(word)) return { kind: "piece", letter: word.charAt(0), square: word.slice(1) };
  const inside = wordsOf(word.match(/^\((.*)\)$/s)?.[1] ?? "");
  const allHold = inside.length > 0 && placeOf(inside, "or") < 0 && placeOf(inside, "then") < 0;
  return allHold ? { kind: "group", terms: readTerms(inside), plies: 0 } : undefined;
}

/** @type {(words: string[]) => DraftTerm[]} */
function readTerms(words) {
  /** @type {DraftTerm[]} */
  const terms = [];
  for (let place = 0; place < words.length; place++) {
    const [before = "", text = "", after = ""] = [words[place - 1], words[place], words[place + 1]];
    const isOperand = OPERATOR.test(before);
    const term = isOperand || ATTACK.test(before) || ATTACK.test(after) ? undefined : editable(text);
    const isHeld = after.toLowerCase() === "for";
    const plies = Number(words[place + 2]);
    if (term && !isHeld) terms.push(term);
    else if (term && plies > 0 && words[place + 3]?.toLowerCase() !== "for") {
      terms.push({ kind: "group", terms: term.kind === "group" ? term.terms : [term], plies });
      place += 2;
    } else terms.push({ kind: "word", text, isOperand });
  }
  return terms;
}

/** @type {(terms: DraftTerm[]) => DraftTerm[]} */
const flattened = (terms) => terms.flatMap((term) => (term.kind === "group" ? flattened(term.terms) : [term]));

/** @type {(term: DraftTerm) => boolean} */
const hasPiece = (term) => flattened([term]).some(({ kind }) => kind === "piece");

/** @type {(text: string) => Draft} */
export function readDraft(text) {
  const words = wordsOf(text);
  const end = placeOf(words, "then");
  const first = end < 0 ? words : words.slice(0, end);
  const terms = readTerms(placeOf(first, "or") < 0 ? first : [`(${first.join(" ")})`]);
  // Pieces that are placed stand before a move, and not just after it.
  if (!terms.some(hasPiece) && first.some((word) => MOVE.test(word))) return { terms: [], rest: words.join(" ") };
  return { terms, rest: words.slice(first.length + 1).join(" ") };
}

/** @type {(term: DraftTerm) => string} */
function writeTerm(term) {
  if (term.kind === "word") return term.text;
  if (term.kind === "piece") return term.letter + term.square;
  const inside = writeTerms(term.terms);
  const bracketed = !inside || PIECE.test(inside) ? inside : `(${inside})`;
  return bracketed && term.plies > 0 ? `${bracketed} for ${term.plies}` : bracketed;
}

/** @type {(terms: DraftTerm[]) => string} */
function writeTerms(terms) {
  const written = terms.map(writeTerm).filter(Boolean);
  const isAnd = written.map((word) => word.toLowerCase() === "and");
  // The piece beside an "and" may have been taken off.
  const isLoose = (/** @type {number} */ place) =>
    isAnd[place] && (!isAnd.slice(0, place).includes(false) || isAnd[place + 1] !== false);
  return written.filter((_, place) => !isLoose(place)).join(" ");
}

/** @type {(draft: Draft) => string} */
export function writeDraft({ terms, rest }) {
  const first = writeTerms(terms);
  if (first) return rest ? `${first} then ${rest}` : first;
  // With nothing before it, the rest has nothing to come within some plies of.
  const words = wordsOf(rest);
  const [within, then] = [placeOf(words, "within"), placeOf(words, "then")];
  return (within >= 0 && (then < 0 || within < then) ? words.toSpliced(within, 2) : words).join(" ");
}

/** @type {(draft: Draft) => Pieces} */
export const piecesIn = ({ terms }) =>
  new Map(flattened(terms).flatMap((term) => (term.kind === "piece" ? [[term.square, term.letter]] : [])));

/**
 * The pieces that only the text can edit, such as a rook anywhere on the seventh, on each of their squares.
 * @type {(draft: Draft) => Pieces}
 */
export function hintsIn({ terms }) {
  /** @type {(all: string, first: string, last: string) => string[]} */
  const between = (all, first, last) =>
    [...all].filter((it) => (it >= first && it <= last) || (it >= last && it <= first));
  const hints = new Map();
  for (const term of flattened(terms)) {
    const found = term.kind === "word" && !term.isOperand && term.text.match(PIECE_IN_AREA);
    if (!found) continue;
    const [, letter, file = "", lastFile = file, rank = "", lastRank = rank] = found;
    for (const own of between("abcdefgh", file, lastFile)) {
      for (const ownRank of between("12345678", rank, lastRank)) hints.set(own + ownRank, letter);
    }
  }
  return hints;
}

/** @type {(terms: DraftTerm[], isKept: (piece: PieceTerm) => boolean) => DraftTerm[]} */
const kept = (terms, isKept) =>
  terms
    .filter((term) => term.kind !== "piece" || isKept(term))
    .map((term) => (term.kind === "group" ? { ...term, terms: kept(term.terms, isKept) } : term));

/** @type {(draft: Draft, square: string) => Draft} */
export const withoutPiece = (draft, square) => ({ ...draft, terms: kept(draft.terms, (it) => it.square !== square) });

/**
 * After the last piece, and so held for as long as that one.
 * @type {(terms: DraftTerm[], piece: PieceTerm) => DraftTerm[]}
 */
function added(terms, piece) {
  const place = terms.findLastIndex(hasPiece);
  const last = terms[place];
  if (last?.kind === "group") return terms.with(place, { ...last, terms: added(last.terms, piece) });
  return terms.toSpliced(place + 1, 0, piece);
}

/** @type {(draft: Draft, letter: string, square: string) => Draft} */
export function withPiece(draft, letter, square) {
  /** @type {PieceTerm} */
  const piece = { kind: "piece", letter, square };
  return { ...draft, terms: kept(added(draft.terms, piece), (it) => it === piece || it.square !== square) };
}

/**
 * The group that has all of the pieces, if one does.
 * @type {(draft: Draft) => GroupTerm | undefined}
 */
function groupOfPieces({ terms }) {
  const [only, other] = terms.filter(hasPiece);
  return only?.kind === "group" && !other ? only : undefined;
}

/** @type {(draft: Draft) => number} */
export const pliesHeld = (draft) => groupOfPieces(draft)?.plies ?? 0;

/** @type {(draft: Draft, plies: number) => Draft} */
export function heldFor(draft, plies) {
  const group = groupOfPieces(draft);
  /** @type {(terms: DraftTerm[]) => DraftTerm[]} */
  const held = (terms) => (plies > 0 ? [{ kind: "group", terms, plies }] : terms);
  if (group) return { ...draft, terms: draft.terms.flatMap((term) => (term === group ? held(group.terms) : [term])) };
  const pieces = flattened(draft.terms).filter(hasPiece);
  return { ...draft, terms: [...held(pieces), ...kept(draft.terms, () => false)] };
}

/** @type {(draft: Draft) => {letter: string, squares: string[]}[]} */
const paths = ({ rest }) =>
  [...rest.matchAll(PATH)].map(([, letter = "", squares = ""]) => ({ letter, squares: squares.split(/--|x/) }));

/** @type {(draft: Draft) => [string, string][]} */
export const arrowsOf = (draft) =>
  paths(draft).flatMap(({ squares }) =>
    squares.slice(1).map((to, place) => /** @type {[string, string]} */ ([squares[place], to])),
  );

/**
 * The squares of the moves that do not say where they start, and so have no arrow.
 * @type {(draft: Draft) => string[]}
 */
export const arrivalsOf = ({ rest }) => [...rest.replace(PATH, "").matchAll(ARRIVAL)].map(([, square = ""]) => square);

/**
 * The piece on a square once the draft's moves have been made.
 * @type {(draft: Draft, pieces: Pieces, square: string) => string | undefined}
 */
export function moverOn(draft, pieces, square) {
  const moved = new Map([...pieces].filter(([, letter]) => letter !== "_"));
  for (const { letter, squares } of paths(draft)) {
    moved.delete(squares[0] ?? "");
    moved.set(squares.at(-1) ?? "", letter);
  }
  return moved.get(square);
}

/**
 * A move by the piece that moved last goes on with its path.
 * @type {(draft: Draft, piece: string, to: string) => Draft}
 */
export function withMove(draft, piece, to) {
  const goesOn = draft.rest.endsWith(`--${piece.slice(1)}`);
  const rest = goesOn ? `${draft.rest}--${to}` : [draft.rest, `${piece}--${to}`].filter(Boolean).join(" then ");
  return { ...draft, rest };
}
