import { terEdits } from "../metrics/tercom.js";
import type { Feature } from "./candidate.js";

/** The sentence-level features that every model has. */
export const FEATURES: readonly Feature[] = [
  {
    name: "words",
    on: () => (words) => words.length,
  },
  {
    // The counterpart of PEP: −1 for each word of the MT that the candidate lacks.
    name: "recall",
    on:
      ({ mt }) =>
      (words) =>
        -mt.words.filter((word) => !words.includes(word)).length,
  },
  {
    name: "edits",
    on:
      ({ mt }) =>
      (words) =>
        -terEdits(mt.words, words),
  },
  {
    // Lets an edit cost less in rough MT than in text that reads well.
    name: "rough-edits",
    on:
      ({ mt, roughness }) =>
      (words) =>
        roughness * terEdits(mt.words, words),
  },
];
