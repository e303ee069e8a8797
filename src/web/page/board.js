// A diagram, drawn from a FEN.

import { svg } from "./dom.js";

const BASE = "M23 88h54v-6c0-4-3-7-7-7H30c-4 0-7 3-7 7z";
/** @type {(x: number, y: number) => string} */
const ball = (x, y) => `M${x - 5} ${y}a5 5 0 1 0 10 0 5 5 0 1 0-10 0z`;

/** For each man, its outlines and then a line drawn within them. @type {Record<string, string[]>} */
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

/**
 * @param {{fen: string, move?: string | null, from?: string | null, to?: string | null}} position
 * @param {{flipped?: boolean, labelled?: boolean}} options
 * @returns {SVGElement}
 */
export function board({ fen, move, from, to }, { flipped = false, labelled = false } = {}) {
  const label = move ? `The position after ${move}` : "A position";
  const diagram = svg("svg", {
    class: "board",
    viewBox: "0 0 800 800",
    role: "img",
    "aria-label": label,
    "data-fen": fen,
  });
  const men = fen
    .trim()
    .replace(/\s.*/, "")
    .replaceAll("/", "")
    .replace(/\d/g, (count) => ".".repeat(Number(count)));
  for (let index = 0; index < 64; index++) {
    const [file, row] = [index % 8, Math.floor(index / 8)];
    const [x, y] = flipped ? [7 - file, 7 - row] : [file, row];
    const name = `${"abcdefgh"[file]}${8 - row}`;
    const shade = (file + row) % 2 ? "dark" : "light";
    const square = svg("g", { transform: `translate(${x * 100} ${y * 100})`, class: shade });
    square.append(svg("rect", { width: 100, height: 100, class: name === from || name === to ? "moved" : undefined }));
    if (labelled && y === 7) square.append(svg("text", { x: 85, y: 95 }, name[0]));
    if (labelled && x === 0) square.append(svg("text", { x: 3, y: 20 }, name[1]));
    const man = men[index] ?? ".";
    const shape = SHAPES[man.toLowerCase()];
    if (shape) {
      const outlines = [...shape.slice(0, -1), BASE].map((d) => svg("path", { d }));
      const colour = man === man.toLowerCase() ? "black" : "white";
      square.append(svg("g", { class: `man ${colour}` }, ...outlines, svg("path", { class: "line", d: shape.at(-1) })));
    }
    diagram.append(square);
  }
  return diagram;
}
