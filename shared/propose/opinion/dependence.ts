/** Which changes of a text depend on each other, going by signs that any language gives. */

import { sizeOf } from "../../check/scan.js";
import { groupBy } from "../../collections/lists.js";
import type { Hunk } from "../../text/diff.js";
import { isAtom, type Words } from "../../text/tokenize.js";

/** A hunk, with the tokens that it takes out and puts in. */
export interface Worded extends Hunk {
  readonly removed: Words;
  readonly added: Words;
}

/** Two changes by their positions, the earlier first. */
type Link = readonly [number, number];
/** `words` are the text's. */
type Rule = (changes: readonly Worded[], words: Words) => Link[];

/** In letters: changes that are no further apart may agree with each other, as an article does with its noun. */
const NEAR = 4;
/** In letters: a shorter word is likelier to be grammar than content, and two forms of a word share as many. */
const STEM = 5;

const SENTENCE_END = /^\p{Sentence_Terminal}$/u;
const CLAUSE_END = /^[\p{Sentence_Terminal},;:–—，、；：]$/u;
const COMMA = /^[,，、–—]$/;
const PAIRED = /^(?:["\p{Pi}\p{Pf}\p{Ps}\p{Pe}]|<.*[^/]>)$/u;

export const isProse = (token: string): boolean => /\p{L}/u.test(token) && !isAtom(token);
const count = (words: Words, mark: RegExp): number =>
  words.filter((word) => mark.test(word)).length;
const stemOf = (word: string): string => word.toLowerCase().slice(0, STEM);

/** For each change, how many such marks the text keeps before it. */
function unitsOf(changes: readonly Worded[], words: Words, end: RegExp): number[] {
  let unit = 0;
  return changes.map(({ from }, i) => {
    unit += count(words.slice(changes[i - 1]?.to ?? 0, from), end);
    return unit;
  });
}

const near: Rule = (changes, words) =>
  changes.slice(1).flatMap(({ from }, i): Link[] => {
    const gap = words.slice(changes[i].to, from);
    return sizeOf(gap.join("")) <= NEAR && count(gap, SENTENCE_END) === 0 ? [[i, i + 1]] : [];
  });

/** Where one change before such an `end` is of grammar, the others may have to follow. Numbers and placeholders need not. */
const grammarUpTo =
  (end: RegExp): Rule =>
  (changes, words) => {
    const clauses = unitsOf(changes, words, end);
    const worded = [...changes.keys()].filter((i) =>
      [...changes[i].removed, ...changes[i].added].some(isProse),
    );
    return [...groupBy(worded, (i) => clauses[i]).values()]
      .filter((clause) => clause.some((i) => isGrammatical(changes[i])))
      .map((clause) => [clause[0], clause[clause.length - 1]]);
  };

/** It does more than put one word of content for another. */
function isGrammatical({ removed, added }: Worded): boolean {
  const [old, fresh] = [removed, added].map((side) => side.filter(isProse));
  return (
    old.length !== fresh.length ||
    old.some(
      (word, i) =>
        Math.min(word.length, fresh[i].length) < STEM || stemOf(word) === stemOf(fresh[i]),
    )
  );
}

/** A word that moves must be neither lost nor doubled. A short one moves only within its sentence. */
const moves: Rule = (changes, words) => {
  const sentences = unitsOf(changes, words, SENTENCE_END);
  const last = { removed: new Map<string, number>(), added: new Map<string, number>() };
  const sides = [
    ["removed", "added"],
    ["added", "removed"],
  ] as const;
  return changes.flatMap((change, j) =>
    sides.flatMap(([side, other]) =>
      change[side].flatMap((word): Link[] => {
        if (CLAUSE_END.test(word)) return [];
        last[side].set(stemOf(word), j);
        const i = last[other].get(stemOf(word));
        return i !== undefined && (sizeOf(word) >= STEM || sentences[i] === sentences[j])
          ? [[i, j]]
          : [];
      }),
    ),
  );
};

/** A comma more or less recasts the sentence: it has a partner, or makes one clause depend on another. */
const commas: Rule = (changes, words) => {
  const sentences = unitsOf(changes, words, SENTENCE_END);
  const recasts = (i: number) =>
    count(changes[i].removed, COMMA) !== count(changes[i].added, COMMA);
  const concerned = [...changes.keys()].filter((i) => recasts(i) || isGrammatical(changes[i]));
  return [...groupBy(concerned, (i) => sentences[i]).values()]
    .filter((sentence) => sentence.some(recasts))
    .map((sentence) => [sentence[0], sentence[sentence.length - 1]]);
};

/** Quotes, brackets and tags, of which a change holds only one half. */
const pairs: Rule = (changes) => {
  const halves = [...changes.keys()].filter((i) =>
    [changes[i].removed, changes[i].added].some((side) => count(side, PAIRED) % 2 === 1),
  );
  return halves.flatMap((j, k): Link[] => (k % 2 === 1 ? [[halves[k - 1], j]] : []));
};

/**
 * The positions before which the changes can be cut apart. Where paraphrases may be taken, a verb
 * can move from one end of a sentence to the other, so the sentence stays whole.
 */
export function cutsOf(changes: readonly Worded[], words: Words, mayParaphrase: boolean): number[] {
  const grammar = grammarUpTo(mayParaphrase ? SENTENCE_END : CLAUSE_END);
  const reach = [...changes.keys()];
  for (const rule of [near, grammar, moves, commas, pairs]) {
    for (const [i, j] of rule(changes, words)) reach[i] = Math.max(reach[i], j);
  }
  let furthest = 0;
  return reach.flatMap((own, i) => {
    const isCut = furthest < i;
    furthest = Math.max(furthest, own);
    return isCut ? i : [];
  });
}
