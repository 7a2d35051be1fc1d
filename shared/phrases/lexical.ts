/** Moses's lexical weights. Word ids are shifted by one, to make room for NULL at 0. */
import { PairIds } from "../lm/ids.js";
import type { Corpus } from "./corpus.js";
import type { Alignment } from "./links.js";
import type { Linked } from "./shapes.js";

export interface LinkCounts {
  /** Of a source word and a target word, as `PairIds.pairs`. */
  readonly pairs: Int32Array;
  readonly counts: readonly number[];
  readonly sourceTotals: Float64Array;
  readonly targetTotals: Float64Array;
}

export function countLinks(
  { source, target }: Corpus,
  alignments: readonly Alignment[],
): LinkCounts {
  const pairs = new PairIds();
  const counts = [0];
  const sourceTotals = new Float64Array(source.vocabulary.words.length + 1);
  const targetTotals = new Float64Array(target.vocabulary.words.length + 1);
  const count = (s: number, t: number): void => {
    const id = pairs.add(s, t);
    counts[id] = (counts[id] ?? 0) + 1;
    sourceTotals[s]++;
    targetTotals[t]++;
  };
  alignments.forEach((links, n) => {
    const [s, t] = [source.sentences[n], target.sentences[n]];
    const [sourceLinked, targetLinked] = [s.map(() => false), t.map(() => false)];
    for (const [i, j] of links) {
      count(s[i] + 1, t[j] + 1);
      sourceLinked[i] = targetLinked[j] = true;
    }
    for (let i = 0; i < s.length; i++) if (!sourceLinked[i]) count(s[i] + 1, 0);
    for (let j = 0; j < t.length; j++) if (!targetLinked[j]) count(0, t[j] + 1);
  });
  return { pairs: pairs.pairs, counts, sourceTotals, targetTotals };
}

/** lex(words | given) = Π over words of the mean w(word | linked word), or of w(word | NULL). */
export function lexicalWeights({ pairs: listed, counts, sourceTotals, targetTotals }: LinkCounts) {
  const pairs = new PairIds(counts.length);
  for (let id = 1; id < counts.length; id++) pairs.add(listed[2 * id], listed[2 * id + 1]);
  const weigher =
    (w: (word: number, given: number) => number) =>
    (words: readonly number[], given: readonly number[], linked: Linked): number => {
      let product = 1;
      for (let k = 0; k < words.length; k++) {
        let sum = 0;
        for (const position of linked[k]) sum += w(words[k] + 1, given[position] + 1);
        product *= linked[k].length > 0 ? sum / linked[k].length : w(words[k] + 1, 0);
      }
      return product;
    };
  return {
    source: weigher((s, t) => counts[pairs.find(s, t)] / targetTotals[t]),
    target: weigher((t, s) => counts[pairs.find(s, t)] / sourceTotals[s]),
  };
}
