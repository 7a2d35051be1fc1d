import { ROOT } from "./ids.js";
import { BEGIN, END, emptyNgrams, LanguageModel, UNKNOWN } from "./model.js";

/** For counts of 0, 1, 2 and 3 or more, where the text is too small or too odd to estimate them. */
const FALLBACK_DISCOUNTS = [0, 0.5, 1, 1.5];
/** What ARPA files give `<s>`, which is never predicted. */
const NEVER = -99;

/** Interpolated modified Kneser-Ney (Chen and Goodman 1998). */
export function trainLanguageModel(
  sentences: Iterable<readonly string[]>,
  order = 4,
): LanguageModel {
  const { vocabulary, ngrams, lengths, suffixes, counts } = countNgrams(sentences, order);

  const countsOfCounts = Array.from({ length: order + 1 }, () => [0, 0, 0, 0, 0]);
  for (let id = 1; id < ngrams.size; id++) {
    if (counts[id] <= 4) countsOfCounts[lengths[id]][counts[id]]++;
  }
  const discounts = countsOfCounts.map(estimateDiscounts);
  const discount = (id: number): number => discounts[lengths[id]][Math.min(counts[id], 3)];

  const totals = new Float64Array(ngrams.size);
  const freed = new Float64Array(ngrams.size);
  for (let id = 1; id < ngrams.size; id++) {
    totals[ngrams.first(id)] += counts[id];
    freed[ngrams.first(id)] += discount(id);
  }
  const backoffs = freed.map((mass, id) => (totals[id] > 0 ? mass / totals[id] : 1));

  // p(w | h) = (c(hw) − D) / c(h) + γ(h) p(w | h′), down to the uniform distribution.
  const probabilities = new Float64Array(ngrams.size);
  probabilities[ROOT] = 1 / (vocabulary.words.length - 1);
  for (let id = 1; id < ngrams.size; id++) {
    const context = ngrams.first(id);
    const own = counts[id] > 0 ? (counts[id] - discount(id)) / totals[context] : 0;
    probabilities[id] = own + backoffs[context] * probabilities[suffixes[id]];
  }
  const logProbs = new Float32Array(probabilities.map(Math.log10));
  logProbs[ngrams.find(ROOT, BEGIN)] = NEVER;
  return new LanguageModel(
    vocabulary,
    ngrams,
    logProbs,
    new Float32Array(backoffs.map(Math.log10)),
  );
}

/**
 * An n-gram's count is the number of distinct words seen before it. One that cannot be extended to
 * the left, being of the highest order or at the start of a sentence, counts its occurrences.
 */
function countNgrams(sentences: Iterable<readonly string[]>, order: number) {
  const { vocabulary, ngrams } = emptyNgrams();
  const lengths = [0, 1, 1, 1];
  const suffixes = [ROOT, ROOT, ROOT, ROOT];
  const counts = [0, 0, 0, 0];
  // An ARPA file can't hold a word that is empty, has white space in it, or spells a mark.
  const idOf = (word: string): number => {
    const id = vocabulary.find(word) ?? (/^[^ \t-\r\0]+$/.test(word) ? vocabulary.add(word) : 0);
    return id > END ? id : UNKNOWN;
  };

  for (const sentence of sentences) {
    let contexts = [ROOT, ngrams.find(ROOT, BEGIN)];
    for (const word of [...sentence.map(idOf), END]) {
      const ending = [ROOT];
      for (let n = 1; n <= Math.min(order, contexts.length); n++) {
        ending.push(ngrams.add(contexts[n - 1], word));
        if (ending[n] < counts.length) continue;
        lengths.push(n);
        suffixes.push(ending[n - 1]);
        counts.push(0);
        counts[ending[n - 1]]++;
      }
      counts[ending[ending.length - 1]]++;
      contexts = ending;
    }
  }
  return { vocabulary, ngrams, lengths, suffixes, counts };
}

/** Dₖ = k − (k + 1) Y nₖ₊₁ / nₖ, where nₖ n-grams have the count k, and Y = n₁ / (n₁ + 2 n₂). */
function estimateDiscounts(n: readonly number[]): number[] {
  const y = n[1] / (n[1] + 2 * n[2]);
  const discounts = [1, 2, 3].map((k) => k - ((k + 1) * y * n[k + 1]) / n[k]);
  return discounts.every((d, i) => d > 0 && d < i + 1) ? [0, ...discounts] : FALLBACK_DISCOUNTS;
}
