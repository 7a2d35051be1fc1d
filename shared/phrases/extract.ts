import { PairIds, ROOT } from "../lm/ids.js";
import { type Corpus, fitsTable, type Side } from "./corpus.js";
import type { Alignment } from "./links.js";

/** A phrase's links are held as one bit mask for each target word. */
export const LONGEST_PHRASE = 30;

/** Every phrase pair of a corpus, as ids. */
export interface Extracted {
  /** Tries of word ids. */
  readonly sources: PairIds;
  readonly targets: PairIds;
  /** (source phrase, target phrase). */
  readonly pairs: PairIds;
  /** A trie of alignments: the source length, then each target word's mask of source positions. */
  readonly shapes: PairIds;
  /** (pair, shape), and how often each was extracted. */
  readonly variants: PairIds;
  readonly counts: readonly number[];
}

/**
 * Finds the pairs of spans that some link joins and no link leaves (Koehn et al. 2003), but for
 * those with a word that a table can't hold.
 */
export function extract(
  corpus: Corpus,
  alignments: readonly Alignment[],
  maxLength: number,
): Extracted {
  const [sources, targets, pairs, shapes, variants] = Array.from(
    { length: 5 },
    () => new PairIds(),
  );
  const counts = [0];
  const sourceSpans = spanIds(corpus.source, sources, maxLength);
  const targetSpans = spanIds(corpus.target, targets, maxLength);

  alignments.forEach((links, n) => {
    const sourceId = sourceSpans(n);
    const targetId = targetSpans(n);
    const linksOf = corpus.target.sentences[n].map((): number[] => []);
    const fertility = corpus.source.sentences[n].map(() => 0);
    for (const [i, j] of links) {
      linksOf[j].push(i);
      fertility[i]++;
    }

    const record = (start: number, end: number, from: number, to: number): void => {
      const source = sourceId(start, end);
      const target = targetId(from, to);
      if (source < 0 || target < 0) return;
      let shape = shapes.add(ROOT, end - start + 1);
      for (let j = from; j <= to; j++) {
        let mask = 0;
        for (const i of linksOf[j]) mask |= 1 << (i - start);
        shape = shapes.add(shape, mask);
      }
      const variant = variants.add(pairs.add(source, target), shape);
      counts[variant] = (counts[variant] ?? 0) + 1;
    };

    // All four bounds are inclusive.
    for (let from = 0; from < linksOf.length; from++) {
      let low = fertility.length;
      let high = -1;
      let inside = 0;
      for (let to = from; to < Math.min(linksOf.length, from + maxLength); to++) {
        for (const i of linksOf[to]) {
          low = Math.min(low, i);
          high = Math.max(high, i);
          inside++;
        }
        if (high - low >= maxLength) break;
        let touching = 0;
        for (let i = low; i <= high; i++) touching += fertility[i];
        if (inside === 0 || touching > inside) continue;
        // The source span may also take in unlinked words at its edges.
        for (let start = low; start >= 0 && high - start < maxLength; start--) {
          if (start < low && fertility[start] > 0) break;
          for (let end = high; end < Math.min(fertility.length, start + maxLength); end++) {
            if (end > high && fertility[end] > 0) break;
            record(start, end, from, to);
          }
        }
      }
    }
  });
  return { sources, targets, pairs, shapes, variants, counts };
}

/** For sentence n, gives a span's id in the trie, or -1 if one of its words does not fit a table. */
function spanIds(side: Side, trie: PairIds, maxLength: number) {
  const fits = side.vocabulary.words.map(fitsTable);
  return (n: number) => {
    const words = side.sentences[n];
    const known = new Int32Array(words.length * maxLength);
    return function id(start: number, end: number): number {
      const at = start * maxLength + end - start;
      if (known[at] === 0) {
        const prefix = end > start ? id(start, end - 1) : ROOT;
        known[at] = prefix >= 0 && fits[words[end]] ? trie.add(prefix, words[end]) : -1;
      }
      return known[at];
    };
  };
}
