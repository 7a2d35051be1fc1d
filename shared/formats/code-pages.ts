/** The code page that Windows saves a language in, and the signs that a file is in another. */

import { canonicalTag, primaryLanguage } from "../language/tags.js";

const WESTERN = "windows-1252";

/** By script, and for the Latin script by language. */
const CODE_PAGES = new Map(
  Object.entries({
    "windows-1250": "pl cs sk hu sl hr bs sr ro sq",
    "windows-1251": "Cyrl",
    "windows-1253": "Grek",
    "windows-1254": "tr az uz",
    "windows-1255": "Hebr",
    "windows-1256": "Arab",
    "windows-1257": "et lv lt",
    "windows-1258": "vi",
    "windows-874": "Thai",
    Shift_JIS: "Jpan",
    GBK: "Hans",
    Big5: "Hant",
    "EUC-KR": "Kore",
  }).flatMap(([page, users]) => users.split(" ").map((user) => [user, page])),
);

/** Every code page holds English, and most hold German, so any other language decides. */
export function codePageFor(languages: readonly string[]): string {
  const pages = languages.flatMap((tag) => {
    const { script = "" } = new Intl.Locale(canonicalTag(tag) ?? "en").maximize();
    return CODE_PAGES.get(script === "Latn" ? primaryLanguage(tag) : script) ?? [];
  });
  return pages[0] ?? WESTERN;
}

const WORD = /[a-zA-Z\x80-\uFFFF]+/g;
const CASED = String.raw`[\p{Ll}\p{Lu}]`;

/** What the letters of one code page turn into when they are read in another. */
const GARBLED = new RegExp(
  [
    String.raw`[\x80-\x9F\uE000-\uF8FFŸƒˆ˜]`,
    // A capital or a sign inside a word: prŽfŽrences, w„hrend, Grš§e.
    String.raw`\p{Ll}(?![A-Z])\p{Lu}`,
    String.raw`${CASED}[^\p{L}\p{M}‘’´–—…·®™°\xA0\xAD\u2190-\uFFFF]+${CASED}`,
    "[a-z][‚„‡‰§¤]",
    // A sign for a first capital: …ffnen, †ber.
    "^[€…†][a-z]{2}",
    // Another alphabet, wholly or in one letter: Ïðèâåò, fьr.
    "^[À-ÿ]{4,}$",
    String.raw`[a-z][\p{sc=Cyrillic}\p{sc=Greek}]`,
  ].join("|"),
  "u",
);
/** No Western language has these letters without a vowel beside them: kšnnen, Žtat. */
const WESTERN_GARBLED = /(?<![aeiouyáéíóúýä])[šž](?![aeiouyáéíóúýä])/i;

/** The first garbled word, if they are at least as many as the other words with accents. */
export function garbledWord(text: string, codePage: string): string | undefined {
  const accented = (text.match(WORD) ?? []).filter((word) => /[^a-z]/i.test(word));
  const isGarbled = (word: string) =>
    GARBLED.test(word) || (codePage === WESTERN && WESTERN_GARBLED.test(word));
  const garbled = accented.filter(isGarbled);
  const sound = accented.filter(
    (word) => /(?![a-z])[\p{Ll}\p{Lo}]/u.test(word) && !isGarbled(word),
  );
  return garbled.length >= sound.length ? garbled[0] : undefined;
}
