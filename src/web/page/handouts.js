// The forms in which exercises can be taken away.

import { url } from "./api.js";
import { html } from "./dom.js";

/** What a Lichess study holds. */
const MOST_CHAPTERS = 64;
const HOW = "Add them to a Lichess study as an Interactive lesson, with the orientation set to Automatic";

/** @type {(exercises: import("./address.js").Address, count?: number) => HTMLElement[]} */
export function handouts(exercises, count = 0) {
  const sheet = url("exercises", exercises.with({ format: "html" }));
  /** @type {(text: string, part: import("./address.js").Changes) => HTMLElement} */
  const study = (text, part) => {
    const href = url("exercises", exercises.with({ format: "pgn", ...part }));
    return html("a", { class: "button", href, download: "", title: HOW }, text);
  };
  const studies =
    count > MOST_CHAPTERS
      ? [
          study(`Exercises 1–${MOST_CHAPTERS} as PGN`, { limit: MOST_CHAPTERS }),
          study("The rest as PGN", { offset: MOST_CHAPTERS, limit: count - MOST_CHAPTERS }),
        ]
      : [study("Exercises as PGN", {})];
  return [html("a", { class: "button", href: sheet, target: "_blank" }, "Print the exercises"), ...studies];
}
