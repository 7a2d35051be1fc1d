/** What an LLM says to its user, before or after the translation. */
import { profileOf } from "../language/index.js";
import type { Profile } from "../language/profile.js";
import { primaryLanguage } from "../language/tags.js";
import type { Check, Translated } from "./check.js";
import { stretchOf } from "./proportion.js";
import { foldedIn, listedIn, type Scanned, sizeOf, WORD } from "./scan.js";
import { matchesOf, type Piece, pieceOf, placeOf } from "./syntax/syntax.js";
import { perLocale } from "./values/locale.js";

export interface Remark extends Piece {
  /** Two signs agree on it, and what is left without it is as long as a translation should be. */
  readonly isSure: boolean;
}

/** After a stop or a colon, at a line break, or before an aside that ends the text. */
const BREAK =
  /(?<=[.!?:]["'”»“)*]{0,2})\s+|(?<=[。！？：])\s*(?=\S)|\s*\n\s*|(?<=\S)\s*(?=[(（[][^()（）[\]]{8,400}[)）\]]\.?\s*$)/g;
/** Reasoning, a code fence, or a chat template's own token. */
const WRAPPER =
  /^\s*<think(?:ing)?>[\s\S]*?<\/think(?:ing)?>\s*|^```\w*\n|\n```\s*$|\s*<\|\w+\|>\s*$/g;

/** The language's name in English and in itself, as in `German:`. */
const namesOf = perLocale((tag) =>
  ["en", tag].map((own) =>
    (
      new Intl.DisplayNames(own, { type: "language" }).of(primaryLanguage(tag)) ?? tag
    ).toLowerCase(),
  ),
);

function partsOf({ raw }: Scanned): Piece[] {
  const breaks = matchesOf(BREAK, raw);
  const starts = [0, ...breaks.map((match) => match.index + match[0].length)];
  return starts
    .map((start, i) => ({ start, end: breaks[i]?.index ?? raw.length }))
    .map(({ start, end }) => ({ start, end, text: raw.slice(start, end) }))
    .filter(({ text }) => text);
}

const isLabel = (text: string): boolean => /[:：]\W*$/.test(text);
const isCourteous = (text: string, { courtesy }: Profile): boolean =>
  courtesy?.test(text.replace(/^[\s(（[*_#>-]+/, "")) ?? false;

/** English words that other languages have too. */
const SHARED = /^\W*(?:okay|note|output|result|has|are|can|by|or|it)(?!\p{L})/iu;

/** English's own small words that came from nowhere. An LLM speaks English, whatever it translates into. */
function strayEnglish(text: string, { original, translation }: Translated): number {
  const found = listedIn(text, profileOf("en").telltales ?? new Set<string>());
  if (found.length === 0 || primaryLanguage(translation.language) === "en") return 0;
  const given = new Set(foldedIn(original));
  const words = found.map((word) => word.text.toLowerCase());
  return new Set(words.filter((word) => !given.has(word) && !SHARED.test(word))).size;
}

/** How many signs show that a part of a translation speaks to the user. */
function signsIn({ start, end, text }: Piece, translated: Translated, isAsked: boolean): number {
  const { original, translation } = translated;
  const prose = translation.prose.slice(start, end).toLowerCase();
  const source = original.prose.toLowerCase();
  const words: string[] = prose.match(WORD) ?? [];
  if (words.length === 0 || source.includes(prose.trim())) return 0;
  const english = profileOf("en");
  const profiles = [english, original.profile, translation.profile];
  const [englishName, ownName] = namesOf(translation.language);
  const isTopic = original.profile.translation?.test(source);
  const saysInEnglish = !isTopic && /\btranslat(?:ion|e)/.test(prose);
  const isIntoEnglish = primaryLanguage(translation.language) === "en";
  const isName = (word: string): boolean =>
    word.startsWith(ownName) && word.length <= ownName.length + 2;
  const namesTask =
    saysInEnglish ||
    (!isTopic && !isIntoEnglish && translation.profile.translation?.test(prose)) ||
    (!source.includes(englishName) &&
      isLabel(text) &&
      words.some((word) => word === englishName || isName(word)));
  const isEnglish =
    !isIntoEnglish &&
    (strayEnglish(prose, translated) >= (isLabel(text) ? 1 : 2) ||
      (isCourteous(text, english) && !SHARED.test(text)) ||
      saysInEnglish);
  const isPolite = profiles.some((own) => isCourteous(text, own)) && (isEnglish || !isAsked);
  return [namesTask, isEnglish, isPolite, isLabel(text) && (namesTask || isEnglish)].filter(Boolean)
    .length;
}

/** In standard deviations of length: what one sign needs beside it, and how far off the rest may be. */
const NOTICEABLE = 1.5;
const SOUND = 3;

/** How many parts from the edge are remarks: all that show a sign, and all up to one that shows two. */
function runOf(signs: readonly number[]): number {
  const count = signs.indexOf(0, signs.findLastIndex((own) => own > 1) + 1);
  return count < 0 ? signs.length : count;
}

/** The remarks at the start and at the end of a translation, each with the space that sets it off. */
export function remarksIn(translated: Translated): Remark[] {
  const { original, translation } = translated;
  const { raw } = translation;
  const wrappers = /<|```/.test(raw) ? matchesOf(WRAPPER, raw) : [];
  const own = wrappers.filter(([text]) => !original.raw.includes(text.trim().slice(0, 3)));
  if (own.length > 0) return own.map((match) => ({ ...pieceOf(match), isSure: true }));
  if (!/[.!?:。！？：(（[\n].{3}/s.test(raw)) return [];

  const parts = partsOf(translation);
  const given = parts.length > 1 ? partsOf(original) : parts;
  const spare = parts.length - given.length;
  if (spare <= 0) return [];
  const isAsked = given.some(({ text }) => isCourteous(text, original.profile));
  // A closing `Note:` is borne out by the English that follows it.
  const isBorneOut = ({ text, end }: Piece, i: number): boolean =>
    i > 0 && isLabel(text) && strayEnglish(raw.slice(end, end + 200), translated) > 0;
  const signs = parts.map((part, i) => {
    const count = signsIn(part, translated, isAsked);
    return count === 1 && isBorneOut(part, i) ? 2 : count;
  });
  // The translation proper is what shows no sign, or else what follows the first colon.
  const core = signs.indexOf(0);
  const lead = Math.min(spare, core < 0 ? parts.findIndex(({ text }) => isLabel(text)) + 1 : core);
  const trail = core < 0 ? 0 : runOf(signs.toReversed().slice(0, spare - lead));
  const [from, to] = [parts[lead].start, parts[parts.length - trail - 1].end];
  const rest = { ...translation, size: sizeOf(translation.prose.slice(from, to)) };
  const [whole, left] = [translation, rest].map((side) => stretchOf(original, side));
  return [
    { start: 0, end: from, signs: signs.slice(0, lead) },
    { start: to, end: raw.trimEnd().length, signs: signs.slice(parts.length - trail) },
  ].flatMap(({ start, end, signs }) => {
    const most = signs.reduce((a, b) => Math.max(a, b), 0);
    if (most === 0 || (most === 1 && whole < Math.max(NOTICEABLE, -left))) return [];
    return {
      start,
      end,
      text: raw.slice(start, end),
      isSure: most > 1 && Math.abs(left) < SOUND && (most > 2 || -left < whole),
    };
  });
}

export const chatter: Check = {
  name: "chatter",
  explanation: ["Would add a remark", "It would add a remark that is no part of the translation."],
  warn(translated) {
    const about = { kind: "chatter", severity: "critical" } as const;
    const remarks = remarksIn(translated).map((remark) => ({
      ...about,
      message: `"${remark.text.trim().slice(0, 80)}" seems to be a remark on the translation, and no part of it.`,
      place: placeOf(remark),
    }));
    if (remarks.length > 0 || strayEnglish(translated.translation.prose, translated) < 2)
      return remarks;
    return [
      {
        ...about,
        severity: "major",
        message: "The translation has English words that the source lacks.",
      },
    ];
  },
};
