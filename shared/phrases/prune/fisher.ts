import type { Corpus } from "../corpus.js";
import type { PhrasePair } from "../table.js";
import { byContingency, type Contingency, logAdd, logBinomials } from "./contingency.js";
import { aroundAlpha, type Method } from "./method.js";

/** Terms this many nats below the sum no longer change it. */
const NEGLIGIBLE = 40;

/** Gives −ln p of the one-sided Fisher's exact test, in a corpus of `total` sentence pairs. */
export function fisherTest(total: number): (counts: Contingency) => number {
  const choose = logBinomials(total);
  return ({ source, target, both }) => {
    let tail = -Infinity;
    for (let k = both; k <= Math.min(source, target); k++) {
      const term = choose(source, k) + choose(total - source, target - k) - choose(total, target);
      if (term < tail - NEGLIGIBLE) break;
      tail = logAdd(tail, term);
    }
    return Math.max(0, -tail);
  };
}

/** Gives each pair's significance (Johnson et al. 2007). One seen once, alone, has ln N. */
export function fisherScorer(corpus: Corpus): (pair: PhrasePair) => number {
  return byContingency(corpus, fisherTest(corpus.source.sentences.length));
}

export const fisher: Method = {
  name: "fisher",
  summary: "significance by Fisher's exact test",
  defaultThreshold: "a+e",
  named: aroundAlpha(Math.log),
  prepare: ({ corpus }) => ({ score: fisherScorer(corpus()) }),
};
