import type { Address } from "../segment.js";
import type { QuoteStyle } from "../text/quotes.js";
import type { WordRules } from "../text/tokenize.js";
import type { Grammar } from "./grammar.js";

/** What Emend knows of a language. What a profile leaves out takes a default that is safe for any. */
export interface Profile extends WordRules {
  /** Its typographic quotes. */
  readonly quotes: QuoteStyle;
  /** Finds a word that plainly negates, in a text or as a token. */
  readonly negation?: RegExp;
  /** Finds whatever else may stand for another language's negation: `invalid`, `failed`, `only`. */
  readonly negative?: RegExp;
  /** Finds the stem of a word for translating. */
  readonly translation?: RegExp;
  /** Matches how an assistant begins a remark to its user. */
  readonly courtesy?: RegExp;
  /** For each number from 0 to 12, and then for all larger ones, a pattern for how the words that say it begin. */
  readonly numerals?: readonly string[];
  /** The plain words for 2 to 12, with their values. */
  readonly cardinals?: ReadonlyMap<string, number>;
  /** How long a translation from English tends to be, as `sizeOf` measures both. */
  readonly expansion?: number;
  /** Whether every noun has a capital, so that one shows no start of a sentence. */
  readonly capitalizesNouns?: boolean;
  /** Whether its sentences end without a mark. */
  readonly hasNoStops?: boolean;
  /** Set where no region is named, and the language's regions disagree on what a comma in a number means. */
  readonly separatorsVary?: boolean;
  /** Common words that are no common words of another language, in lower case. */
  readonly telltales?: ReadonlySet<string>;
  /** Global patterns for the words that show each form of address. */
  readonly address?: Readonly<Record<Address, RegExp>>;
  /** A global pattern for the words that name a gender, or include several. */
  readonly genderForm?: RegExp;
  /** Gives a word's regional spellings one form. */
  withoutRegion?(word: string): string;
  /** The region that a text's spelling points to, where it has spellings that others must not add to. */
  regionOf?(text: string): string | undefined;
  /** A global pattern for what is misspelled in this region, though right in others. */
  readonly alienSpelling?: RegExp;
  /** Gives a word that was spelled for another region this one's spelling. */
  respelled?(word: string): string;
  /** Whether no other word shows a noun's gender. */
  readonly isGenderless?: boolean;
  readonly grammar: Grammar;
}

/** A language's file exports one of these. The locale has the tag's region and script, if it has them. */
export type Described = (locale: Intl.Locale) => Partial<Profile>;

/** Most places in a text fail this sooner than they fail a Unicode class. */
const NOT_MIDWORD = "(?<![a-z])";

/** A global pattern for whole words, since `\b` knows only ASCII. */
export const wholeWords = (alternatives: string, flags = ""): RegExp =>
  new RegExp(
    String.raw`${NOT_MIDWORD}(?<![\p{L}\p{N}_-])(?:${alternatives})(?![\p{L}\p{N}_-])`,
    `gu${flags}`,
  );

/** Finds the first of these whole words, in any case. A part of a hyphenated word counts. */
export const anyWord = (...alternatives: string[]): RegExp =>
  new RegExp(String.raw`${NOT_MIDWORD}(?<!\p{L})(?:${alternatives.join("|")})(?!\p{L})`, "iu");

/** Matches a text that begins with one of these phrases, in any case. */
export const firstWords = (...alternatives: string[]): RegExp =>
  new RegExp(String.raw`^(?:${alternatives.join("|")})(?!\p{L})`, "iu");

export const countingFromTwo = (words: string): ReadonlyMap<string, number> =>
  new Map(words.split(" ").map((word, i) => [word, i + 2]));
