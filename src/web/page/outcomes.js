// How each exercise went, as the browser keeps it.

/** @import {Exercise} from "./answers.js" */
import { Stored } from "./storage.js";

/** @typedef {"shown" | "helped" | "solved"} Outcome */

/** From the worst to the best, which is the one that is kept. */
const OUTCOMES = ["shown", "helped", "solved"];

/** @type {Stored<Record<string, Outcome | undefined>>} */
const stored = new Stored("outcomes", (found) => ({ ...Object(found) }));

/** @type {(exercise: Exercise) => string} */
const keyOf = ({ id, ply, kind }) => `${id} ${ply} ${kind}`;

export const outcomes = {
  /** @param {Exercise[]} exercises */
  of(exercises) {
    const all = stored.read();
    return exercises.map((exercise) => all[keyOf(exercise)]);
  },

  /** @type {(exercise: Exercise, outcome: Outcome) => void} */
  note(exercise, outcome) {
    const key = keyOf(exercise);
    stored.update((all) =>
      OUTCOMES.indexOf(outcome) > OUTCOMES.indexOf(all[key] ?? "") ? { ...all, [key]: outcome } : all,
    );
  },

  /** @param {Exercise[]} exercises */
  clear(exercises) {
    const keys = exercises.map(keyOf);
    stored.update((all) => Object.fromEntries(Object.entries(all).filter(([key]) => !keys.includes(key))));
  },
};
