import { ATOM } from "../text/atoms.js";
import { profileOf } from "./index.js";
import { primaryLanguage } from "./tags.js";

const ATOMS = new RegExp(ATOM, "gu");

export interface Detector {
  /** The likeliest language's primary tag, or an empty string. */
  languageOf(text: string): string;
  /** A language's score as a share of the likeliest's. 1 if nothing is known against it. */
  fit(words: readonly string[], language: string): number;
}

const WORDS_PER_TELLTALE = 20;

/** A text's runs of letters and digits, without its placeholders and markup. */
export function plainWords(text: string): string[] {
  return text.replace(ATOMS, " ").match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
}

/** True where the words show their language at a glance, so that no detector is needed. */
export function isEvidently(words: readonly string[], language: string): boolean {
  const { telltales } = profileOf(language);
  let missing = words.length / WORDS_PER_TELLTALE;
  for (let i = 0; i < words.length && missing > 0; i++)
    if (telltales?.has(words[i].toLowerCase())) missing--;
  return missing <= 0;
}

let loading: Promise<Detector> | undefined;

/** Its tables take a quarter of a second to load, so they load only on demand. */
export function loadDetector(): Promise<Detector> {
  loading ??= createDetector();
  return loading;
}

async function createDetector(): Promise<Detector> {
  const { eld } = await import("eld/extrasmall");
  const known = new Set(Object.values(eld.info().Languages));
  return {
    languageOf: (text) => eld.detect(text.replace(ATOMS, " ")).language,
    fit(words, tag) {
      const language = primaryLanguage(tag);
      if (!known.has(language)) return 1;
      const result = eld.detect(words.join(" "));
      if (!result.language || result.language === language) return 1;
      const scores = result.getScores();
      return (scores[language] ?? 0) / scores[result.language];
    },
  };
}
