/** Which stems translate which, and which words follow which, as a memory's own units show. */

import { type Lists, listsOf, placeIn } from "../../../collections/arrays.js";
import { PairIds } from "../../../lm/ids.js";
import type { Corpus, Side } from "../../../phrases/corpus.js";
import type { Alignment } from "../../../phrases/links.js";
import type { Words } from "../../../text/tokenize.js";
import { hashOf } from "../words.js";

export interface Stems {
  /** Sorted. A stem's place is its id. */
  readonly hashes: Uint32Array;
  readonly counts: Uint32Array;
  /** How often each was linked to nothing. */
  readonly unlinked: Uint32Array;
  readonly total: number;
}

export interface Lexicon {
  readonly source: Stems;
  readonly target: Stems;
  /** By source stem, the target stems that it was linked to, in rising order, and how often. */
  readonly links: Lists;
  readonly linkCounts: Uint32Array;
  /** The hashes of the targets' words, and of their runs of two and three, sorted. */
  readonly runs: Uint32Array;
}

export const LONGEST_RUN = 3;

/** `corpus` has stems, and `targets` the words as they are written. */
export function buildLexicon(
  corpus: Corpus,
  alignments: readonly Alignment[],
  targets: readonly Words[],
): Lexicon {
  const [source, target] = [corpus.source, corpus.target].map((side, k) =>
    stemsOf(side, (n) => alignments[n].map((link) => link[k])),
  );
  const pairs = new PairIds();
  const counts = [0];
  for (const [n, links] of alignments.entries()) {
    for (const [i, j] of links) {
      const pair = pairs.add(
        source.ids[corpus.source.sentences[n][i]],
        target.ids[corpus.target.sentences[n][j]],
      );
      counts[pair] = (counts[pair] ?? 0) + 1;
    }
  }
  const byTarget = listsOf(target.ids.length, (add) => {
    for (let pair = 1; pair < pairs.size; pair++) add(pairs.second(pair), pair);
  });
  const { starts, items } = listsOf(source.ids.length, (add) => {
    for (const pair of byTarget.items) add(pairs.first(pair), pair);
  });
  return {
    source: source.stems,
    target: target.stems,
    links: { starts, items: items.map((pair) => pairs.second(pair)) },
    linkCounts: items.map((pair) => counts[pair]),
    runs: distinctRuns(targets),
  };
}

function stemsOf({ vocabulary, sentences }: Side, linkedIn: (sentence: number) => number[]) {
  const hashes = Uint32Array.from(vocabulary.words, hashOf).sort();
  const ids = vocabulary.words.map((stem) => placeIn(hashes, hashOf(stem)));
  const [counts, unlinked] = [0, 0].map(() => new Uint32Array(hashes.length));
  let total = 0;
  for (const [n, words] of sentences.entries()) {
    const linked = new Set(linkedIn(n));
    for (const [i, word] of words.entries()) {
      counts[ids[word]]++;
      if (!linked.has(i)) unlinked[ids[word]]++;
    }
    total += words.length;
  }
  return { ids, stems: { hashes, counts, unlinked, total } };
}

/** A run may reach one place beyond either end of its text, where the word is empty. */
export function runHash(words: Words, from: number, length: number): number {
  let hash = 0;
  for (let i = from; i < from + length; i++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ hashOf(words[i] ?? ""), 0x9e3779b1);
  return hash >>> 0;
}

function distinctRuns(targets: readonly Words[]): Uint32Array {
  const room = targets.reduce((sum, { length }) => sum + LONGEST_RUN * (length + 2), 0);
  const hashes = new Uint32Array(room);
  let size = 0;
  for (const words of targets)
    for (let length = 1; length <= LONGEST_RUN; length++)
      for (let from = -1; from + length <= words.length + 1; from++)
        hashes[size++] = runHash(words, from, length);
  return hashes
    .subarray(0, size)
    .sort()
    .filter((hash, i, all) => hash !== all[i - 1]);
}

/** Whether some target has this run of words. */
export const hasRun = ({ runs }: Lexicon, words: Words, from: number, length: number): boolean =>
  placeIn(runs, runHash(words, from, length)) >= 0;

/** How often two stems were linked, by their ids. */
export function linkCount({ links, linkCounts }: Lexicon, source: number, target: number): number {
  if (source < 0 || target < 0) return 0;
  const at = placeIn(links.items, target, links.starts[source], links.starts[source + 1]);
  return at < 0 ? 0 : linkCounts[at];
}
