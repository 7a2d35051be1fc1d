import { InputError } from "../../errors.js";
import { PairIds } from "../../lm/ids.js";
import type { Corpus } from "../corpus.js";
import { Occurrences } from "../occurrences.js";
import type { PhrasePair } from "../table.js";

/** How many sentence pairs hold the source phrase, the target phrase, and both. */
export interface Contingency {
  readonly source: number;
  readonly target: number;
  readonly both: number;
}

/** Counts pairs in the corpus. Equal counts give the same object, since few triples are distinct. */
export function contingencies(corpus: Corpus): (pair: PhrasePair) => Contingency {
  const sources = new Occurrences(corpus.source);
  const targets = new Occurrences(corpus.target);
  const margins = new PairIds();
  const triples = new PairIds();
  const known: Contingency[] = [];
  // A table's lines come grouped by source.
  let source = "";
  let withSource: readonly number[] = [];

  return (pair) => {
    if (pair.source !== source) {
      source = pair.source;
      withSource = sources.sentences(source);
    }
    const withTarget = targets.sentences(pair.target);
    const both = overlap(withSource, withTarget);
    if (both === 0) throw foreignPair(pair);
    const id = triples.add(margins.add(withSource.length, withTarget.length), both);
    known[id] ??= { source: withSource.length, target: withTarget.length, both };
    return known[id];
  };
}

export function foreignPair({ source, target }: PhrasePair): InputError {
  return new InputError(
    "foreign-corpus",
    `No sentence pair of the corpus holds "${source} ||| ${target}". Give the source and target that the table was built from, with the same tokenization and case.`,
  );
}

/** Scores pairs by a function of their counts, which is called once for each distinct triple. */
export function byContingency(
  corpus: Corpus,
  score: (counts: Contingency) => number,
): (pair: PhrasePair) => number {
  const count = contingencies(corpus);
  const scores = new Map<Contingency, number>();
  return (pair) => {
    const counts = count(pair);
    let value = scores.get(counts);
    if (value === undefined) {
      value = score(counts);
      scores.set(counts, value);
    }
    return value;
  };
}

/** The size of the intersection of two rising lists, by searching the longer. */
function overlap(short: readonly number[], long: readonly number[]): number {
  if (short.length > long.length) return overlap(long, short);
  let count = 0;
  let low = 0;
  for (const wanted of short) {
    let step = 1;
    while (low + step < long.length && long[low + step] <= wanted) {
      low += step;
      step *= 2;
    }
    for (step >>= 1; step > 0; step >>= 1) {
      if (low + step < long.length && long[low + step] <= wanted) low += step;
    }
    if (long[low] === wanted) count++;
  }
  return count;
}

/** Gives ln C(n, k), for n up to `largest`. */
export function logBinomials(largest: number): (n: number, k: number) => number {
  const factorials = new Float64Array(largest + 1);
  for (let n = 2; n <= largest; n++) factorials[n] = factorials[n - 1] + Math.log(n);
  return (n, k) => factorials[n] - factorials[k] - factorials[n - k];
}

/** ln(eᵃ + eᵇ). */
export function logAdd(a: number, b: number): number {
  const top = Math.max(a, b);
  return top === -Infinity ? top : top + Math.log1p(Math.exp(-Math.abs(a - b)));
}
