import type { Words } from "../candidate.js";
import type { Check } from "./guard.js";

const NEGATIONS: Record<string, RegExp> = {
  en: /^(?:no|not|['’]t|n['’]t|cannot|never|none|nothing|nobody|neither|without)$/i,
  de: /^(?:nicht|nichts|kein(?:e[mnrs]?|erlei|esfalls)?|nie|niemals|niemand(?:e[mn])?|weder|ohne)$/i,
  es: /^(?:no|nunca|jamás|nada|nadie|ningún|ningun[ao]|sin|tampoco)$/i,
  fr: /^(?:pas|jamais|rien|aucune?|sans|non)$/i,
  it: /^(?:non|mai|niente|nulla|nessun[ao]?|senza)$/i,
  nl: /^(?:niet|geen|nooit|niets|niemand|zonder)$/i,
  pt: /^(?:não|nunca|nada|ninguém|nenhuma?|sem)$/i,
  ro: /^(?:nu|niciodată|nimic|nimeni|fără)$/i,
  zh: /^[不没无未非勿]/,
};

const count = (words: Words, language: string): number =>
  words.filter((word) => NEGATIONS[language]?.test(word)).length;

/** The number of negations may change only toward the source's, and never to none. */
export const negation: Check = {
  name: "negation",
  isDamaged(words, { src, mt }, { languages }) {
    const [before, after] = [count(mt.words, languages.target), count(words, languages.target)];
    const wanted = count(src.words, languages.source);
    return (
      after !== before && (after === 0 || Math.abs(after - wanted) >= Math.abs(before - wanted))
    );
  },
};
