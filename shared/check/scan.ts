/** Tells a text's code from its prose, once for all the checks. */
import { profileOf } from "../language/index.js";
import { anyWord, type Profile } from "../language/profile.js";
import type { Draft, Place } from "../segment.js";
import { MARKUP } from "../text/atoms.js";
import { syntaxNamed } from "./syntax/formats.js";
import { guessSyntax } from "./syntax/guess.js";
import { icu, isMessage, looksLikeIcu } from "./syntax/icu.js";
import { type Piece, piecesOf, type Reading, type Syntax } from "./syntax/syntax.js";

export interface Scanned {
  readonly raw: string;
  /** Its BCP 47 tag. */
  readonly language: string;
  readonly profile: Profile;
  readonly syntax: Syntax;
  readonly reading: Reading;
  readonly tags: readonly Piece[];
  /** Web and mail addresses. */
  readonly addresses: readonly Piece[];
  /** `raw` with spaces in place of all these, so that offsets hold for both. */
  readonly prose: string;
  /** The runs of letters in `prose`. */
  readonly words: readonly string[];
  /** About how many Latin letters the text is worth. */
  readonly size: number;
}

const TAG = new RegExp(MARKUP, "gu");
const INNER = String.raw`[^\s<>"„“”«»‘’\x60\\\u3000-\u9FFF\uAC00-\uD7AF\uFF00-\uFFEF]`;
const ADDRESS = new RegExp(
  String.raw`\b(?:(?:https?|ftps?):\/\/|www\.)(?:(?![()[\]])${INNER}|\(\w+\))+(?<!['.,;:!?*])|(?<![\w.+%-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[A-Za-z][\w-]{0,62}){1,8}`,
  "g",
);
const ENTITY = /&(?:[A-Za-z]\w{1,31}|#\d{1,7}|#x[\dA-Fa-f]{1,6});|\\[nrt]/g;
export const WORD = /[\p{L}\p{M}]+/gu;

/** What a draft's placeholders go by: the syntax that its file names, if the source is valid in it. */
export function syntaxOf({ src, plural, formats = [] }: Omit<Draft, "mt">): Syntax {
  const model = plural?.src ?? src;
  const named = formats.flatMap((flag) => syntaxNamed(flag) ?? []);
  const candidates = looksLikeIcu(model) ? [...named, icu] : named;
  return (
    candidates.find((syntax) => !syntax.read(model).fault) ??
    guessSyntax(model, !formats.includes("no-c"))
  );
}

export function scan(raw: string, language: string, syntax: Syntax): Scanned {
  const reading = syntax.read(raw);
  const tags = raw.includes("<") ? piecesOf(TAG, raw) : [];
  const addresses = /:\/\/|www\.|@/.test(raw) ? piecesOf(ADDRESS, raw) : [];
  const code = isMessage(reading) ? gapsBetween(reading.wording, raw) : reading.placeholders;
  const prose = blanked(raw, [...code, ...tags, ...addresses, ...piecesOf(ENTITY, raw)]);
  const words = prose.match(WORD) ?? [];
  const profile = profileOf(language);
  return {
    raw,
    language,
    profile,
    syntax,
    reading,
    tags,
    addresses,
    prose,
    words,
    size: sizeOf(prose),
  };
}

export const foldedIn = ({ words }: Scanned): string[] => words.map((word) => word.toLowerCase());

const patterns = new WeakMap<object, RegExp>();

/** The words of a text that a lower-case list has. One search is much quicker than a look-up for each word. */
export function listedIn(text: string, list: { keys(): Iterable<string> }): Piece[] {
  let pattern = patterns.get(list);
  if (!pattern) {
    const words = [...list.keys()].filter((key) => key.match(WORD)?.[0] === key);
    pattern = new RegExp(String.raw`(?<!\p{M})${anyWord(...words, "(?!)").source}(?!\p{M})`, "giu");
    patterns.set(list, pattern);
  }
  return piecesOf(pattern, text);
}

function gapsBetween(places: readonly Place[], text: string): Place[] {
  const starts = [0, ...places.map(({ end }) => end)];
  return starts.map((start, i) => ({ start, end: places[i]?.start ?? text.length }));
}

function blanked(text: string, places: Place[]): string {
  if (places.length === 0) return text;
  let result = "";
  for (const { start, end } of places.sort((a, b) => a.start - b.start))
    result = (result + text.slice(result.length, start)).padEnd(end);
  return result + text.slice(result.length);
}

/** Counts letters and digits. An ideograph, a kana or a Hangul syllable says more than a letter. */
export function sizeOf(text: string): number {
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < 0xc0) size += Number(((code | 32) - 97) >>> 0 < 26 || (code - 48) >>> 0 < 10);
    else if (code < 0x2000) size += 1;
    else if (code >= 0x3040 && code < 0x3100) size += 1.1;
    else if (code >= 0x3400 && code < 0xa000) size += 2.7;
    else if (code >= 0xac00 && code < 0xd7b0) size += 2.1;
  }
  return size;
}
