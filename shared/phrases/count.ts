/** Counts a corpus's phrase pairs and sorts them. The result is plain data, so that threads can score it. */
import { listsOf, sortedBy } from "../collections/arrays.js";
import { type PairIds, ROOT, type WordIds } from "../lm/ids.js";
import type { Corpus } from "./corpus.js";
import { extract } from "./extract.js";
import { countLinks, type LinkCounts } from "./lexical.js";
import type { Alignment } from "./links.js";
import { shapeReader } from "./shapes.js";

/** What the ids of a row stand for. The tries are `PairIds.pairs`. */
export interface Legend {
  readonly source: { readonly words: readonly string[]; readonly trie: Int32Array };
  readonly target: Legend["source"];
  readonly shapes: Int32Array;
  readonly links: LinkCounts;
}

/** A row has the ids of a pair's source, target and alignment, and how often its target, its source and both were extracted. */
export const ROW = 6;

/** The rows are in Moses's order. */
export function countPairs(
  corpus: Corpus,
  alignments: readonly Alignment[],
  maxLength: number,
): { legend: Legend; rows: Int32Array } {
  const { sources, targets, pairs, shapes, variants, counts } = extract(
    corpus,
    alignments,
    maxLength,
  );
  const readShape = shapeReader(shapes.pairs);
  const textOf = (variant: number): string => readShape(variants.second(variant)).text;

  const pairCounts = new Int32Array(pairs.size);
  const sourceCounts = new Int32Array(sources.size);
  const targetCounts = new Int32Array(targets.size);
  /** Each pair's commonest alignment, or of several the first in a sorted list. */
  const commonest = new Int32Array(pairs.size);
  for (let variant = 1; variant < variants.size; variant++) {
    const pair = variants.first(variant);
    pairCounts[pair] += counts[variant];
    sourceCounts[pairs.first(pair)] += counts[variant];
    targetCounts[pairs.second(pair)] += counts[variant];
    const lead = counts[variant] - counts[commonest[pair]];
    if (lead > 0 || (lead === 0 && textOf(variant) < textOf(commonest[pair]))) {
      commonest[pair] = variant;
    }
  }

  const sourceRanks = byteRanks(sources, corpus.source.vocabulary);
  const targetRanks = byteRanks(targets, corpus.target.vocabulary);
  const byTarget = sortedBy(idsIn(pairs), targets.size, (pair) => targetRanks[pairs.second(pair)]);
  const order = sortedBy(byTarget, sources.size, (pair) => sourceRanks[pairs.first(pair)]);
  const rows = new Int32Array(ROW * order.length);
  let at = 0;
  for (const pair of order) {
    rows[at++] = pairs.first(pair);
    rows[at++] = pairs.second(pair);
    rows[at++] = variants.second(commonest[pair]);
    rows[at++] = targetCounts[pairs.second(pair)];
    rows[at++] = sourceCounts[pairs.first(pair)];
    rows[at++] = pairCounts[pair];
  }
  const legend = {
    source: { words: corpus.source.vocabulary.words, trie: sources.pairs },
    target: { words: corpus.target.vocabulary.words, trie: targets.pairs },
    shapes: shapes.pairs,
    links: countLinks(corpus, alignments),
  };
  return { legend, rows };
}

const idsIn = ({ size }: PairIds): Uint32Array => new Uint32Array(size - 1).map((_, i) => i + 1);

/** Ranks a trie's phrases as `LC_ALL=C sort` sorts lines in which ` ||| ` follows them. */
function byteRanks(trie: PairIds, vocabulary: WordIds): Int32Array {
  const spellings = [...vocabulary.words, "|||"].map((word) => Buffer.from(`${word} `));
  const words = [...spellings.keys()].sort((a, b) => Buffer.compare(spellings[a], spellings[b]));
  const wordRanks = new Int32Array(words.length);
  for (const [rank, word] of words.entries()) wordRanks[word] = rank;
  const separator = wordRanks[words.length - 1];

  const byWord = sortedBy(idsIn(trie), words.length, (id) => wordRanks[trie.second(id)]);
  const { starts, items: children } = listsOf(trie.size, (add) => {
    for (const id of byWord) add(trie.first(id), id);
  });

  const ranks = new Int32Array(trie.size);
  let next = 0;
  const visit = (id: number): void => {
    let at = starts[id];
    while (at < starts[id + 1] && wordRanks[trie.second(children[at])] < separator) {
      visit(children[at++]);
    }
    ranks[id] = next++;
    while (at < starts[id + 1]) visit(children[at++]);
  };
  visit(ROOT);
  return ranks;
}
