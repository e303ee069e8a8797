// Draws a board and its pieces.

/** @import {Placement, Reason} from "./answers.js" */
import { svg } from "./dom.js";

/**
 * @typedef {Map<string, string>} Pieces A letter as in FEN, by square. `_` marks a square as empty.
 *
 * @typedef {object} Look
 * @property {boolean} [flipped]
 * @property {boolean} [labelled]
 * @property {[string | null | undefined, string][]} [marks] Squares, each with a class.
 * @property {[string, string][]} [arrows]
 * @property {Pieces} [faint] Pieces that are only hinted at.
 */

/** From a8 to h1, as in FEN. */
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
/** @type {Record<string, string>} */
const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

const BASE = "M23 88h54v-6c0-4-3-7-7-7H30c-4 0-7 3-7 7z";
/** @type {(x: number, y: number) => string} */
const ball = (x, y) => `M${x - 5} ${y}a5 5 0 1 0 10 0 5 5 0 1 0-10 0z`;

/**
 * For each piece, its outlines and then a line drawn within them.
 * @type {Record<string, string[]>}
 */
const SHAPES = {
  p: ["M50 20a12 12 0 0 0-8 21c-4 2-7 5-7 9h9c0 10-4 18-12 25h36c-8-7-12-15-12-25h9c0-4-3-7-7-9a12 12 0 0 0-8-21z", ""],
  r: ["M27 16h10v8h8v-8h10v8h8v-8h10v18l-8 7v26l6 8H29l6-8V41l-8-7z", "M39 41h22M39 66h22"],
  n: [
    "M31 75c0-12 14-18 17-30-4 3-8 4-13 6-3 2-4 6-8 6-6 0-11-5-9-10 4-7 9-14 13-21l4-4-1-10 9 7c20 0 32 18 31 56z",
    "M37 32l-2 3M56 29c7 7 10 18 10 36",
  ],
  b: [
    ball(50, 14),
    "M50 18C38 26 30 35 30 46c0 7 4 12 9 16l-6 13h34l-6-13c5-4 9-9 9-16 0-11-8-20-20-28z",
    "M56 33l-8 14M43 62h14",
  ],
  q: [
    "M30 75L15 32l19 20-2-31 13 27 5-31 5 31 13-27-2 31 19-20-15 43z",
    [ball(14, 29), ball(31, 19), ball(50, 14), ball(69, 19), ball(86, 29)].join(""),
    "M33 66c11-3 23-3 34 0",
  ],
  k: [
    "M47 7h6v6h6v6h-6v10h-6V19h-6v-6h6z",
    "M30 75C25 64 14 58 14 47c0-14 19-17 29-5-3-7-1-14 7-14s10 7 7 14c10-12 29-9 29 5 0 11-11 17-16 28z",
    "M50 46v18M34 67c10-3 22-3 32 0",
  ],
};

/** @type {(letter: string) => string} */
const colourOf = (letter) => (letter === letter.toLowerCase() ? "black" : "white");

/** @type {(letter: string | undefined) => string} */
export const pieceInWords = (letter = "_") =>
  letter === "_" ? "empty" : `${colourOf(letter)} ${ROLES[letter.toLowerCase()]}`;

/** @type {(fen: string) => "white" | "black"} */
export const sideToMove = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @type {(fen: string) => Pieces} */
export function piecesOf(fen) {
  const rows = fen.trim().split(/[\s_]/)[0] ?? "";
  const letters = rows.replaceAll("/", "").replace(/\d/g, (count) => ".".repeat(Number(count)));
  const placed = SQUARES.map((square, place) => /** @type {const} */ ([square, letters[place] ?? "."]));
  return new Map(placed.filter(([, letter]) => letter !== "."));
}

/**
 * The square in a column and a row, counted from the top left of the picture.
 * @type {(x: number, y: number, flipped: boolean) => string | undefined}
 */
export function squareAt(x, y, flipped) {
  const isOnBoard = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
  return isOnBoard ? SQUARES[flipped ? 63 - (8 * y + x) : 8 * y + x] : undefined;
}

/** @type {(square: string, flipped: boolean) => {x: number, y: number}} */
export function placeOf(square, flipped) {
  const place = flipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
  return { x: place % 8, y: Math.floor(place / 8) };
}

/**
 * A piece in a box of 100 by 100.
 * @type {(letter: string, kind?: string) => SVGElement}
 */
export function drawPiece(letter, kind = "") {
  const shape = SHAPES[letter.toLowerCase()];
  if (!shape) return svg("path", { class: `vacant ${kind}`, d: "M32 32l36 36M68 32L32 68" });
  const outlines = [...shape.slice(0, -1), BASE].map((d) => svg("path", { d }));
  const line = svg("path", { class: "line", d: shape.at(-1) });
  return svg("g", { class: `piece ${colourOf(letter)} ${kind}` }, ...outlines, line);
}

/** @type {(letter: string) => SVGElement} */
export const pieceIcon = (letter) => svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, drawPiece(letter));

/** @type {(squares: [string, string], flipped: boolean) => SVGElement} */
function arrow([from, to], flipped) {
  const [start, end] = [placeOf(from, flipped), placeOf(to, flipped)];
  const length = 100 * Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    d: `M25 -9H${length - 40}v-15l40 24l-40 24v-15H25z`,
    transform: `translate(${100 * start.x + 50} ${100 * start.y + 50}) rotate(${degrees})`,
  });
}

/** @type {(square: string, pieces: Pieces, look: Look) => SVGElement} */
function drawSquare(square, pieces, { flipped = false, labelled = false, marks = [], faint }) {
  const { x, y } = placeOf(square, flipped);
  const own = marks.filter(([marked]) => marked === square).map(([, kind]) => kind);
  const [letter, hinted] = [pieces.get(square), faint?.get(square)];
  return svg(
    "g",
    {
      transform: `translate(${x * 100} ${y * 100})`,
      class: [(x + y) % 2 ? "dark" : "light", ...own].join(" "),
      "data-square": square,
    },
    svg("rect", { width: 100, height: 100 }),
    labelled && y === 7 && svg("text", { x: 85, y: 95 }, square[0]),
    labelled && x === 0 && svg("text", { x: 3, y: 20 }, square[1]),
    letter ? drawPiece(letter) : hinted && drawPiece(hinted, "faint"),
    own.includes("target") && svg("circle", { cx: 50, cy: 50, r: letter ? 44 : 14, class: letter && "ring" }),
    own.includes("cursor") && svg("path", { class: "outline", d: "M4 4h92v92H4z" }),
  );
}

/** @type {(pieces: Pieces, look: Look) => SVGElement} */
export function drawBoard(pieces, look) {
  return svg(
    "svg",
    { class: "board", viewBox: "0 0 800 800", role: "img", "data-flipped": look.flipped },
    ...SQUARES.map((square) => drawSquare(square, pieces, look)),
    ...(look.arrows ?? []).map((squares) => arrow(squares, look.flipped ?? false)),
  );
}

/** @type {(position: Placement) => NonNullable<Look["marks"]>} */
export const lastMove = ({ from, to }) => [
  [from, "moved"],
  [to, "moved"],
];

/**
 * The pieces that a hit was found for, in its position at a ply.
 * @type {(reasons: Reason[] | undefined, ply: number) => NonNullable<Look["marks"]>}
 */
export const matchedAt = (reasons = [], ply) =>
  reasons.flatMap(({ key_ply, squares }) => (key_ply === ply ? squares : [])).map((square) => [square, "matched"]);

/** @type {(position: Placement, look?: Look) => SVGElement} */
export function diagram(position, look = {}) {
  const picture = drawBoard(piecesOf(position.fen), { ...look, marks: [...lastMove(position), ...(look.marks ?? [])] });
  picture.setAttribute("aria-label", position.move ? `The position after ${position.move}` : "A position");
  picture.dataset.fen = position.fen;
  return picture;
}
