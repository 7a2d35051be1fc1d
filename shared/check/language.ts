import { isEvidently, loadDetector } from "../language/detect.js";
import { isEnough } from "../language/foreign.js";
import type { Warning } from "../segment.js";
import type { Check, Translated } from "./check.js";
import { foldedIn } from "./scan.js";
import { perLocale } from "./values/locale.js";

/** Locales whose script has another name in Unicode, or that write in more than one. */
const SCRIPTS: Readonly<Record<string, string>> = {
  Jpan: "Han Hiragana Katakana",
  Kore: "Hangul Han",
  Hans: "Han",
  Hant: "Han",
};
const BOTH_ALPHABETS = /^(?:sr|bs|uz|kk|az|be|tt|mn|pa|ku|ks|sd|crh)$/;

/** Finds a letter of the language's script. Nothing where its script is open. */
const scriptOf = perLocale((tag): RegExp | undefined => {
  const { script } = new Intl.Locale(tag).maximize();
  const { language, script: named } = new Intl.Locale(tag);
  if (!script || (!named && BOTH_ALPHABETS.test(language))) return undefined;
  const classes = (SCRIPTS[script] ?? script).replace(/\w+ ?/g, (name) => `\\p{sc=${name.trim()}}`);
  try {
    return new RegExp(`[${classes}]`, "u");
  } catch {
    return undefined;
  }
});

/** Words that the source has too are names or code, or else untranslated. */
function ownWords({ original, translation }: Translated): string[] {
  const given = new Set(foldedIn(original));
  return translation.words.filter((word) => !given.has(word.toLowerCase()));
}

const NAMES = new Intl.DisplayNames("en", { type: "language" });

const warningOf = ({ translation }: Translated, found?: string): Warning => ({
  kind: "language",
  severity: "critical",
  message: `The translation ${found ? `seems to be in ${NAMES.of(found)}, and not` : "is not"} in ${NAMES.of(translation.language)}.`,
});

const lacksScript = ({ translation }: Translated): boolean =>
  scriptOf(translation.language)?.test(translation.prose) === false;

/** A translation is in its language's script. */
export const language: Check = {
  name: "language",
  explanation: ["Would be in another language", "It would not be in the target language."],
  warn: (translated) =>
    lacksScript(translated) && isEnough(ownWords(translated)) ? [warningOf(translated)] : [],
};

/** The score below which the expected language is ruled out, as a share of the likeliest's. */
const LEAST_FIT = 0.7;
const LEAST_WORDS = 5;

/** Tells languages of one script apart. This needs the detector, which loads only if a text is in doubt. */
export async function languageWarnings(translated: Translated): Promise<Warning[]> {
  const { words, language } = translated.translation;
  if (words.length < LEAST_WORDS || isEvidently(words, language)) return [];
  const own = ownWords(translated);
  if (own.length < LEAST_WORDS || !isEnough(own) || lacksScript(translated)) return [];
  const detector = await loadDetector();
  if (detector.fit(own, language) >= LEAST_FIT) return [];
  return [warningOf(translated, detector.languageOf(own.join(" ")))];
}
