import { PairIds } from "../lm/ids.js";
import type { Corpus, Side } from "./corpus.js";
import { LONGEST_SENTENCE, linkPosteriors, model1Posteriors } from "./hmm.js";
import { type Alignment, growDiagFinalAnd } from "./links.js";

/** Model 1 goes first: without it, the HMM's taste for the diagonal would feed on itself. */
const ITERATIONS = [model1Posteriors, model1Posteriors, linkPosteriors, linkPosteriors];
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
  const grids = sentences.map(([s, t]): Grid => {
    const ids = new Int32Array(s.length * t.length);
    for (let i = 0, at = 0; i < s.length; i++) {
      for (let j = 0; j < t.length; j++) ids[at++] = pairs.add(s[i], t[j]);
    }
    largest = Math.max(largest, (s.length + 1) * (t.length + 1));
    return { s, t, ids };
  });
  const priors = spellingPriors(corpus, pairs);
  const sourceWords = new Direction(source, target, largest);
  const targetWords = new Direction(target, source, largest);
  const [sourceCells, targetCells] = [sourceWords.cells, targetWords.cells];
  // A pair's count from the last iteration lies beside the one being gathered, in one cache line.
  const counts = new Float32Array(2 * pairs.size).map((_, at) => priors[at >> 1]);

  const expect = ({ s, t, ids }: Grid, posteriors: typeof linkPosteriors): void => {
    for (let i = 0, at = 0; i < s.length; i++) {
      for (let j = 0; j < t.length; j++) {
        const count = counts[2 * ids[at++]];
        sourceCells[i * (t.length + 1) + j + 1] = targetCells[j * (s.length + 1) + i + 1] = count;
      }
    }
    sourceWords.expect(s, t, posteriors);
    targetWords.expect(t, s, posteriors);
  };
  const gather = ({ s, t, ids }: Grid): void => {
    for (let i = 0, at = 0; i < s.length; i++) {
      for (let j = 0; j < t.length; j++) {
        const agreed =
          sourceCells[i * (t.length + 1) + j + 1] * targetCells[j * (s.length + 1) + i + 1];
        counts[2 * ids[at++] + 1] += agreed;
        sourceWords.linked[s[i]] += agreed;
        targetWords.linked[t[j]] += agreed;
      }
    }
  };

  for (const posteriors of ITERATIONS) {
    sourceWords.linked.fill(0);
    targetWords.linked.fill(0);
    for (const grid of grids) {
      expect(grid, posteriors);
      gather(grid);
    }
    for (let id = 1; id < pairs.size; id++) {
      counts[2 * id] = counts[2 * id + 1];
      counts[2 * id + 1] = priors[id];
    }
    sourceWords.maximize(targetWords.linked);
    targetWords.maximize(sourceWords.linked);
  }

  return grids.map((grid) => {
    expect(grid, linkPosteriors);
    return growDiagFinalAnd(sourceWords.choose(grid.s, grid.t), targetWords.choose(grid.t, grid.s));
  });
}

/** A sentence pair, and the id of each pair of its words. */
interface Grid {
  readonly s: readonly number[];
  readonly t: readonly number[];
  readonly ids: Int32Array;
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
  /** How often each word was linked in this iteration. */
  readonly linked: Float64Array;
  readonly #frequencies: Float64Array;
  /** p(word | nothing). */
  #unlinked: Float64Array;
  /** What turns a given word's pair counts into probabilities. */
  #scales: Float64Array;

  constructor(side: Side, given: Side, cells: number) {
    this.cells = new Float64Array(cells);
    this.linked = new Float64Array(side.vocabulary.words.length);
    this.#frequencies = new Float64Array(side.vocabulary.words.length);
    for (const words of side.sentences) for (const word of words) this.#frequencies[word]++;
    this.#unlinked = this.#frequencies.map(() => PRIOR);
    this.#scales = new Float64Array(given.vocabulary.words.length).fill(1);
  }

  expect(
    words: readonly number[],
    given: readonly number[],
    posteriors: typeof linkPosteriors,
  ): void {
    const { cells } = this;
    for (let j = 0, at = 0; j < words.length; j++) {
      cells[at++] = this.#unlinked[words[j]];
      for (let i = 0; i < given.length; i++) cells[at++] *= this.#scales[given[i]];
    }
    posteriors(cells, words.length, given.length);
  }

  maximize(givenLinked: Float64Array): void {
    const { linked } = this;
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
