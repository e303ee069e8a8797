// Parts of a view that open and shut.

/** @import {Child} from "./dom.js" */
import { html } from "./dom.js";

/**
 * What the reader has opened or shut stays so from view to view.
 * @type {Map<string, boolean>}
 */
const opened = new Map();

/** @type {(heading: string, isOpen: boolean, ...children: Child[]) => HTMLElement | false} */
export function fold(heading, isOpen, ...children) {
  const summary = html("summary", {}, heading);
  const element = html("details", { open: opened.get(heading) ?? isOpen }, summary, ...children);
  summary.addEventListener("click", () => opened.set(heading, !element.open));
  return children.some(Boolean) && element;
}
