import { ATOM } from "./atoms.js";

const ATOMS = new RegExp(ATOM, "gu");

export interface Detector {
  /** The likeliest language's primary tag, or an empty string. */
  languageOf(text: string): string;
  /** A language's score as a share of the likeliest's. 1 if nothing is known against it. */
  fit(text: string, language: string): number;
}

/** Its tables take a fifth of a second to load, so they load only on demand. */
export async function loadDetector(): Promise<Detector> {
  const { eld } = await import("eld/extrasmall");
  const known = new Set(Object.values(eld.info().Languages));
  const detect = (text: string) => eld.detect(text.replace(ATOMS, " "));
  return {
    languageOf: (text) => detect(text).language,
    fit(text, language) {
      const scores = known.has(language) ? detect(text).getScores() : {};
      const best = Math.max(0, ...Object.values(scores));
      return best > 0 ? (scores[language] ?? 0) / best : 1;
    },
  };
}
