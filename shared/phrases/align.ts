import { PairIds } from "../lm/ids.js";
import type { Corpus, Side } from "./corpus.js";
import { linkPosteriors } from "./hmm.js";
import { type Alignment, growDiagFinalAnd } from "./links.js";

/** Alignment takes time and memory by the product of two lengths. */
export const LONGEST_SENTENCE = 1000;
const ITERATIONS = 4;
/** Counts that every pair of words is given, and that a pair spelled alike is given. */
const PRIOR = 0.001;
const SAME_SPELLING = 1;

/**
 * Aligns words with an HMM in each direction, trained to agree (Liang et al. 2006), and joins the
 * two by grow-diag-final-and. Words spelled alike start out as each other's translation, which is
 * most of what there is to know between MT and its post-edit. Overlong sentences get no links.
 */
export function align(corpus: Corpus): Alignment[] {
  const { source, target } = corpus;
  const sentences = source.sentences.map((words, n) =>
    Math.max(words.length, target.sentences[n].length) > LONGEST_SENTENCE
      ? [[], []]
      : [words, target.sentences[n]],
  );
  const pairs = new PairIds();
  let largest = 0;
  for (const [s, t] of sentences) {
    for (const first of s) for (const second of t) pairs.add(first, second);
    largest = Math.max(largest, (s.length + 1) * (t.length + 1));
  }
  const priors = spellingPriors(corpus, pairs);
  const ids = new Int32Array(largest);
  const sourceWords = new Direction(source, target, largest);
  const targetWords = new Direction(target, source, largest);
  let counts = priors;

  const expect = (s: readonly number[], t: readonly number[]): void => {
    for (let i = 0; i < s.length; i++) {
      for (let j = 0; j < t.length; j++) {
        const id = pairs.find(s[i], t[j]);
        ids[i * t.length + j] = id;
        sourceWords.cells[i * (t.length + 1) + j + 1] = counts[id];
        targetWords.cells[j * (s.length + 1) + i + 1] = counts[id];
      }
    }
    sourceWords.expect(s, t);
    targetWords.expect(t, s);
  };

  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = priors.slice();
    const sourceLinked = new Float64Array(source.vocabulary.words.length);
    const targetLinked = new Float64Array(target.vocabulary.words.length);
    for (const [s, t] of sentences) {
      expect(s, t);
      for (let i = 0; i < s.length; i++) {
        for (let j = 0; j < t.length; j++) {
          const agreed =
            sourceWords.cells[i * (t.length + 1) + j + 1] *
            targetWords.cells[j * (s.length + 1) + i + 1];
          next[ids[i * t.length + j]] += agreed;
          sourceLinked[s[i]] += agreed;
          targetLinked[t[j]] += agreed;
        }
      }
    }
    counts = next;
    sourceWords.maximize(sourceLinked, targetLinked);
    targetWords.maximize(targetLinked, sourceLinked);
  }

  return sentences.map(([s, t]) => {
    expect(s, t);
    return growDiagFinalAnd(sourceWords.choose(s, t), targetWords.choose(t, s));
  });
}

function spellingPriors({ source, target }: Corpus, pairs: PairIds): Float32Array {
  const [sources, targets] = [source, target].map(({ vocabulary }) =>
    vocabulary.words.map((word) => word.toLowerCase()),
  );
  return new Float32Array(pairs.size).map((_, id) =>
    sources[pairs.first(id)] === targets[pairs.second(id)] ? SAME_SPELLING : PRIOR,
  );
}

/** Explains the words of one side by those of the other, the given side. */
class Direction {
  /** For the sentence in hand: pair counts before `expect`, and link posteriors after it. */
  readonly cells: Float64Array;
  readonly #frequencies: Float64Array;
  /** p(word | nothing). */
  #unlinked: Float64Array;
  /** What turns a given word's pair counts into probabilities. */
  #scales: Float64Array;

  constructor(side: Side, given: Side, cells: number) {
    this.cells = new Float64Array(cells);
    this.#frequencies = new Float64Array(side.vocabulary.words.length);
    for (const words of side.sentences) for (const word of words) this.#frequencies[word]++;
    this.#unlinked = this.#frequencies.map(() => PRIOR);
    this.#scales = new Float64Array(given.vocabulary.words.length).fill(1);
  }

  expect(words: readonly number[], given: readonly number[]): void {
    const { cells } = this;
    for (let j = 0, at = 0; j < words.length; j++) {
      cells[at++] = this.#unlinked[words[j]];
      for (let i = 0; i < given.length; i++) cells[at++] *= this.#scales[given[i]];
    }
    linkPosteriors(cells, words.length, given.length);
  }

  /** Takes how often each word of this side, and of the given side, was linked. */
  maximize(linked: Float64Array, givenLinked: Float64Array): void {
    const spare = this.#frequencies.map((count, word) => Math.max(count - linked[word], PRIOR));
    // Smoothed toward the priors, so that a tiny corpus does not explain its words by nothing.
    const total = spare.reduce((sum, count) => sum + count, 1 / PRIOR);
    this.#unlinked = spare.map((count) => count / total);
    this.#scales = givenLinked.map((count) => 1 / (count + SAME_SPELLING + PRIOR * linked.length));
  }

  /** Each word's likeliest link, or -1. */
  choose(words: readonly number[], given: readonly number[]): number[] {
    return words.map((_, j) => {
      const row = j * (given.length + 1);
      let best = 0;
      for (let i = 1; i <= given.length; i++) {
        if (this.cells[row + i] > this.cells[row + best]) best = i;
      }
      return best - 1;
    });
  }
}
