/** Languages as people name them at the top of a column. */

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const LOCALES = ["en", "de", "fr", "es", "it", "nl", "pt", "pl"];

/** These are Indonesian, Norwegian and Ndebele, but far more often a row's number. */
const NOT_LANGUAGES = new Set(["id", "no", "nr"]);

let known: Map<string, string> | undefined;

/** Lower case, without accents. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** `de` for `DE`, `deu`, `German` or `Deutsch`. */
export function languageNamed(name: string): string | undefined {
  if (!name) return undefined;
  known ??= languageNames();
  const word = fold(name);
  if (/^(?:eng|deu|ger|fra|fre|spa|ita|nld|por|pol|rus|jpn|zho)$/.test(word)) {
    return Intl.getCanonicalLocales(word)[0];
  }
  return NOT_LANGUAGES.has(word) ? undefined : known.get(word);
}

function languageNames(): Map<string, string> {
  const names = new Map<string, string>();
  let codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  codes = Intl.DisplayNames.supportedLocalesOf(codes).filter((code) => code.length === 2);
  for (const locale of LOCALES) {
    const display = new Intl.DisplayNames(locale, { type: "language" });
    for (const code of codes) names.set(fold(display.of(code) ?? code), code).set(code, code);
  }
  return names;
}
