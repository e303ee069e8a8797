// The server's names for filters, motifs and endings.

import { ask } from "./api.js";

/** @type {import("./answers.js").Vocabulary} */
export const vocabulary = { filters: [], results: {}, styles: [], motifs: [], endings: [] };

export async function loadVocabulary() {
  if (vocabulary.filters.length === 0) Object.assign(vocabulary, await ask("vocabulary"));
}

/** @type {(terms: import("./answers.js").Term[], value: string) => string} */
const inWords = (terms, value) => terms.find((term) => term.value === value)?.words ?? value;

/** @type {(value: string) => string} */
export const motifInWords = (value) => inWords(vocabulary.motifs, value);

/** @type {(value: string) => string} */
export const endingInWords = (value) => inWords(vocabulary.endings, value);
