import { UsageError } from "../../errors.js";
import type { PhrasePair } from "../table.js";
import { type Contingency, contingencies, logAdd, logBinomials } from "./contingency.js";
import { fisherTest } from "./fisher.js";
import type { Method } from "./method.js";
import { PhraseIds } from "./phrase-ids.js";

/**
 * Tomeh et al. 2009: one level of noise gives each size of pair its own significance threshold.
 * Covered by US patent 8,326,599, whose status is unchecked, so it must never be a default.
 */
export const noise: Method = {
  name: "noise",
  summary: "Fisher's test at a noise level, for each size of pair (see US patent 8,326,599)",
  defaultThreshold: "0.05",
  cutoff(level) {
    if (level < 0) throw new UsageError("threshold", "A noise level is positive, such as 0.05.");
    return -level;
  },
  async prepare({ table, corpus }) {
    const count = contingencies(corpus());
    const classes = new Map<number, SizeClass>();
    /** Each line's class and counts. */
    const lines: Observation[] = [];
    for await (const pairs of table()) {
      for (const pair of pairs) {
        const size = Math.max(pair.source.split(" ").length, pair.target.split(" ").length);
        const sizeClass = classes.get(size) ?? new SizeClass();
        classes.set(size, sizeClass);
        lines.push(sizeClass.observe(pair, count(pair)));
      }
    }
    for (const sizeClass of classes.values()) sizeClass.estimate(corpus().source.sentences.length);
    return { score: (_, index) => -lines[index].noise };
  },
};

/** The pairs of one class that have the same counts. */
interface Observation {
  pairs: number;
  noise: number;
}

/** Outcomes this many nats unlikely add nothing to an expected number. */
const NEGLIGIBLE = 100;
const ROUNDING = 1e-6;

/** How many distinct phrases occur in each number of sentences. */
class Spectrum {
  readonly phrases = new Map<number, number>();
  readonly #ids = new PhraseIds();
  readonly #seen: boolean[] = [];

  add(phrase: string, sentences: number): void {
    const id = this.#ids.add(phrase);
    if (this.#seen[id]) return;
    this.#seen[id] = true;
    this.phrases.set(sentences, (this.phrases.get(sentences) ?? 0) + 1);
  }
}

class SizeClass {
  readonly #sources = new Spectrum();
  readonly #targets = new Spectrum();
  readonly #observations = new Map<Contingency, Observation>();

  observe(pair: PhrasePair, counts: Contingency): Observation {
    this.#sources.add(pair.source, counts.source);
    this.#targets.add(pair.target, counts.target);
    const observation = this.#observations.get(counts) ?? { pairs: 0, noise: 0 };
    this.#observations.set(counts, observation);
    observation.pairs++;
    return observation;
  }

  /** A pair's noise is the least, over the thresholds that keep it, of expected over observed pairs. */
  estimate(total: number): void {
    const test = fisherTest(total);
    const ranked = [...this.#observations]
      .map(([counts, observation]) => ({ score: test(counts), observation }))
      .sort((a, b) => b.score - a.score);
    const expected = this.#expected(
      ranked.map(({ score }) => score),
      total,
    );
    let [byChance, observed] = [0, 0];
    const levels = ranked.map(({ score, observation }, i) => {
      byChance += expected[i];
      observed += observation.pairs;
      return ranked[i + 1]?.score > score - ROUNDING ? Infinity : byChance / observed;
    });
    for (let i = ranked.length - 1, least = Infinity; i >= 0; i--) {
      least = Math.min(least, levels[i]);
      ranked[i].observation.noise = least;
    }
  }

  /**
   * Of all pairings of the class's source and target phrases, how many would reach each of these
   * falling scores, and not the one before, if they occurred independently (after Moore 2004).
   */
  #expected(scores: readonly number[], total: number): Float64Array {
    const choose = logBinomials(total);
    const expected = new Float64Array(scores.length + 1);
    for (const [source, sources] of this.#sources.phrases) {
      for (const [target, targets] of this.#targets.phrases) {
        const logTerm = (k: number) =>
          choose(source, k) + choose(total - source, target - k) - choose(total, target);
        const mean = Math.ceil((source * target) / total);
        let k = mean;
        while (k < Math.min(source, target) && logTerm(k) > -NEGLIGIBLE) k++;
        for (let tail = -Infinity; k >= Math.max(1, source + target - total); k--) {
          const term = logTerm(k);
          if (k < mean && term < -NEGLIGIBLE / 4) break;
          tail = logAdd(tail, term);
          expected[firstAtMost(scores, ROUNDING - tail)] += sources * targets * Math.exp(term);
        }
      }
    }
    return expected;
  }
}

function firstAtMost(falling: readonly number[], value: number): number {
  let [low, high] = [0, falling.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (falling[middle] > value) low = middle + 1;
    else high = middle;
  }
  return low;
}
