// Tables whose first row and first column are headings.

/** @import {Child} from "./dom.js" */
import { button, html } from "./dom.js";
import { amend, here } from "./history.js";

/** @type {(heading: Child[], rows: Child[][]) => HTMLElement} */
export function table(heading, rows) {
  const head = html("tr", {}, ...heading.map((cell) => html("th", { scope: "col" }, cell)));
  const body = rows.map(([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell))),
  );
  return html("div", { class: "table" }, html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)));
}

/**
 * The first of some rows, and all on request. The address keeps that request under `key`.
 * @template Row
 * @param {string} key
 * @param {Row[]} rows
 * @param {number} shown
 * @param {(rows: Row[]) => HTMLElement} draw
 * @returns {HTMLElement}
 */
export function folded(key, rows, shown, draw) {
  if (rows.length <= shown || here().all("all").includes(key)) return draw(rows);
  const showAll = () => {
    amend(here().plus("all", key));
    box.replaceChildren(draw(rows));
    const firstNew = box.querySelectorAll("tbody tr, li")[shown]?.querySelector("a, button");
    if (firstNew instanceof HTMLElement) firstNew.focus({ preventScroll: true });
  };
  const box = html(
    "div",
    {},
    draw(rows.slice(0, shown)),
    button(`All ${rows.length}`, showAll, { class: "plain more" }),
  );
  return box;
}

/** @type {(key: string, heading: Child[], rows: Child[][], shown: number) => HTMLElement} */
export const shortTable = (key, heading, rows, shown) => folded(key, rows, shown, (some) => table(heading, some));
