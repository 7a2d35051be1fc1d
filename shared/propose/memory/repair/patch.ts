/** Makes a near match's target into a translation of the new source, with the MT's words for what is new. */

import { range } from "../../../collections/lists.js";
import { type Parsed, parse } from "../../../language/sentence.js";
import type { Context } from "../../../segment.js";
import { type Hunk, hunks } from "../../../text/diff.js";
import { isWord } from "../../../text/origins.js";
import { gapAt, type Tokenized, type Words } from "../../../text/tokenize.js";
import type { Found } from "../matches.js";
import type { Lexicon } from "../store/lexicon.js";
import { swapsBetween, transfer } from "../transfer.js";
import { shapeOf } from "../words.js";
import { isContent, type Linking, linkWords, support } from "./links.js";

/** A segment, with its words aligned. */
export interface Drafted extends Linking {
  readonly src: Parsed;
  readonly mt: Parsed;
  readonly context: Context;
  readonly lexicon: Lexicon;
}

/** A word of a new translation. */
export interface Piece {
  readonly word: string;
  /** As it is written, and the spaces on either side of it there. */
  readonly surface: string;
  readonly gaps: readonly [before: string, after: string];
  /** Its place in the text that it was taken from. */
  readonly at: number;
  /** It stands next to words that were taken out of a match, or put into it. */
  readonly isAtSeam?: boolean;
  /** Where it is from a match: how the old source accounts for it. */
  readonly old?: { readonly chance: number; readonly gone: number; readonly goneExplains: number };
}

export interface Patch {
  readonly pieces: readonly Piece[];
  /** Where the old source became the new. */
  readonly differences: readonly Hunk[];
  /** Those whose words were not found in the match's target, or in the MT. */
  readonly unlocated: readonly Hunk[];
  /** The share of the match's words that its other side accounts for. */
  readonly soundness: number;
  /** Set where each difference had a sure place: all that is new is `copied` from the source, or some is `framed` in the MT. */
  readonly adapted?: "copied" | "framed";
}

/** A link with less support is a guess from the order of the words. */
const LOOSE = 0.1;

export const pieceOf = (text: Tokenized, at: number): Piece => ({
  word: text.words[at],
  surface: text.text.slice(text.tokens[at].start, text.tokens[at].end),
  gaps: [gapAt(text, at), gapAt(text, at + 1)],
  at,
});

export const piecesOf = (text: Tokenized, from: number, to: number): Piece[] =>
  range(from, to).map((j) => pieceOf(text, j));

/** A match beside a new source. */
export interface Compared {
  readonly found: Found;
  /** Where the old source became the new. */
  readonly differences: readonly Hunk[];
  /** The match's translation, with the new source's numbers where they could be carried over. */
  readonly target: Parsed;
  /** Of that and the old source. */
  readonly old: Linking;
  /** Where the MT became that translation. */
  readonly changes: readonly Hunk[];
}

/** New words for a stretch of a match's translation. */
export interface Filling {
  readonly from: number;
  readonly to: number;
  readonly pieces: readonly Piece[];
}

export function compare(found: Found, drafted: Drafted): Compared {
  const { differences, target } = withNumbers(found, drafted);
  // Numbers that were carried over are aligned as they were, where that leaves the words in place.
  const aligned = target.words.length === found.target.words.length ? found.target : target;
  const old = linkWords(drafted.lexicon, found.source.words, aligned.words);
  return { found, differences, target, old, changes: hunks(drafted.mt.words, target.words) };
}

/** Goes by the alignment alone, and so always gives a patch. */
export function patch(compared: Compared, drafted: Drafted): Patch {
  const { differences, target, old } = compared;
  const goneIn = goneOf(compared);
  const freshIn = differenceOf(drafted.source.length, differences, (d) => [d.newFrom, d.newTo]);
  const [out, put] = [spread(old, goneIn), spread(drafted, freshIn)];

  // Where a word of the MT has its like in the match: by its spelling, or else by the source.
  const twins = keptPlaces(drafted.mt.words, target.words);
  const olds = keptPlaces(freshIn, goneIn, differences);
  const likeOf = (j: number): number | undefined => {
    const link = old.source[olds[drafted.target[j].link] ?? -1]?.link ?? -1;
    return twins[j] ?? (link < 0 ? undefined : link);
  };

  const holes = runsOf(out);
  const removals = holes.map(({ from, to }) => ({ from, to, pieces: [] }));
  const insertions = runsOf(put).map(({ from, to, difference }) => {
    const hole = holes.findIndex((own) => own.difference === difference);
    let place = hole < 0 ? 0 : holes.splice(hole, 1)[0].from;
    for (let j = from - 1; hole < 0 && j >= 0 && place === 0; j--) place = (likeOf(j) ?? -1) + 1;
    return { from: place, to: place, pieces: piecesOf(drafted.mt, from, to) };
  });
  const unlocated = differences.filter(
    (_, n) => !isLocated(old, goneIn, out, n) || !isLocated(drafted, freshIn, put, n),
  );
  return { ...filled(compared, [...removals, ...insertions]), unlocated };
}

export function filled(compared: Compared, fillings: readonly Filling[]): Omit<Patch, "unlocated"> {
  const { differences, target, old } = compared;
  const before = Array.from({ length: target.words.length + 1 }, (): Piece[] => []);
  const isOut = target.words.map(() => false);
  for (const { from, to, pieces } of fillings) {
    before[from].push(...pieces);
    isOut.fill(true, from, to);
  }
  const goneIn = goneOf(compared);
  const amongGone = (values: readonly number[]) => values.filter((_, i) => goneIn[i] >= 0);
  const pieces = before.flatMap((fresh, j) => {
    if (j === target.words.length || isOut[j]) return fresh;
    const { chances, explained } = old.target[j];
    const account = {
      chance: Math.max(...chances),
      gone: amongGone(chances).reduce((sum, chance) => sum + chance, 0),
      goneExplains: Math.max(0, ...amongGone(explained)),
    };
    const isAtSeam = isOut[j - 1] || isOut[j + 1] || before[j].length + before[j + 1].length > 0;
    return [...fresh, { ...pieceOf(target, j), old: account, isAtSeam }];
  });
  const words = [...old.source, ...old.target];
  const soundness = words.filter(({ link }) => link >= 0).length / words.length;
  return { pieces, differences, soundness };
}

const goneOf = ({ old, differences }: Compared): number[] =>
  differenceOf(old.source.length, differences, ({ from, to }) => [from, to]);

/** A first capital is no difference, but in a unit. `MB` is not `Mb`, and `US` not `us`. */
const folded = (words: Words): string[] =>
  words.map((word, i) =>
    word.length <= 3 && /\d$/.test(words[i - 1] ?? "")
      ? word
      : word.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()),
  );

/** Numbers and atoms are no difference where they can be carried over into the target. */
function withNumbers({ source, target }: Found, { src, mt, context }: Drafted) {
  const [old, fresh] = [source, src].map(({ tokens }) => folded(tokens.map(shapeOf)));
  const differences = hunks(old, fresh);
  const swaps = keptPlaces(fresh, old, differences).flatMap((i, k) =>
    i === undefined ? [] : swapsBetween(source.tokens[i], src.tokens[k]),
  );
  const moved = transfer(target.text, swaps, mt.text, context.languages.target);
  if (moved.isComplete && !moved.isDoubtful) {
    const isSame = moved.text === target.text;
    return { differences, target: isSame ? target : parse(moved.text, "target", context) };
  }
  return { differences: hunks(folded(source.words), folded(src.words)), target };
}

/** For each item of `after` that is kept, its place in `before`. */
export function keptPlaces<T>(
  after: readonly T[],
  before: readonly T[],
  changes: readonly Hunk[] = hunks(before, after),
): (number | undefined)[] {
  return after.map((_, k) => {
    const last = changes.findLast(({ newFrom }) => newFrom <= k);
    return last && k < last.newTo ? undefined : k + (last ? last.to - last.newTo : 0);
  });
}

/** For each word of a source, the difference that it is in, or -1. */
function differenceOf(
  length: number,
  differences: readonly Hunk[],
  edges: (difference: Hunk) => [number, number],
): number[] {
  const found = new Array<number>(length).fill(-1);
  for (const [n, difference] of differences.entries()) found.fill(n, ...edges(difference));
  return found;
}

/**
 * The same for a translation. A word that nothing else accounts for goes with its neighbours, and so
 * do the articles and prepositions before them, which must agree with them.
 */
function spread(linking: Linking, ofSource: readonly number[]): number[] {
  const { target } = linking;
  const found = target.map(({ link }) => ofSource[link] ?? -1);
  const isLoose = (j: number) => {
    const { link } = target[j];
    return link < 0 || (isContent(target[j]) && support(linking, link, j) < LOOSE);
  };
  for (let j = 1; j < target.length; j++) {
    if (found[j] >= 0 || found[j - 1] < 0 || !isWord(target[j].word)) continue;
    const next = target.findIndex((one, k) => k >= j && (isContent(one) || !isWord(one.word)));
    if (next >= 0 && isContent(target[next]) && (found[next] >= 0 || isLoose(next)))
      found[j] = found[j - 1];
  }
  for (let j = target.length - 2; j >= 0; j--) {
    const follows = isWord(target[j].word) && (isLoose(j) || !isContent(target[j]));
    if (found[j] < 0 && follows && isWord(target[j + 1].word)) found[j] = found[j + 1];
  }
  return found;
}

/** Whether a difference has about as many content words in a translation as in its source. A compound may stand for two. */
function isLocated(
  { source, target }: Linking,
  ofSource: readonly number[],
  ofTarget: readonly number[],
  difference: number,
): boolean {
  const wanted = source.filter((word, i) => ofSource[i] === difference && isContent(word));
  const found = target.filter((word, j) => ofTarget[j] === difference && isContent(word));
  return 2 * found.length >= wanted.length;
}

function runsOf(differences: readonly number[]) {
  const runs: { from: number; to: number; difference: number }[] = [];
  for (const [j, difference] of differences.entries()) {
    if (difference < 0) continue;
    const last = runs.at(-1);
    if (last?.to === j) last.to++;
    else runs.push({ from: j, to: j + 1, difference });
  }
  return runs;
}
