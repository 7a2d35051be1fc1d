import { PairIds, ROOT, type WordIds } from "../lm/ids.js";
import { align } from "./align.js";
import type { Corpus } from "./corpus.js";
import { extract } from "./extract.js";
import type { Alignment } from "./links.js";
import type { PhrasePair } from "./table.js";

export interface BuildOptions {
  /** By default the corpus is aligned here. */
  readonly alignments?: readonly Alignment[];
  /** The most words on either side of a pair: 7 by default, and 30 at most. */
  readonly maxLength?: number;
}

/** Gives a corpus's phrase pairs with Moses's four scores, one at a time, in Moses's order. */
export function* buildTable(
  corpus: Corpus,
  { alignments = align(corpus), maxLength = 7 }: BuildOptions = {},
): Generator<Required<PhrasePair>> {
  const { sources, targets, pairs, shapes, variants, counts } = extract(
    corpus,
    alignments,
    maxLength,
  );
  const lexicon = lexicalWeights(corpus, alignments);
  const described: Shape[] = new Array(shapes.size).fill(undefined);
  const shapeOf = (variant: number): Shape => {
    const id = variants.second(variant);
    described[id] ??= describe(shapes.path(id));
    return described[id];
  };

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
    if (lead > 0 || (lead === 0 && shapeOf(variant).text < shapeOf(commonest[pair]).text)) {
      commonest[pair] = variant;
    }
  }

  const sourceOrder = byteOrder(sources, corpus.source.vocabulary);
  const targetOrder = byteOrder(targets, corpus.target.vocabulary);
  const keys = new Float64Array(pairs.size - 1).map(
    (_, i) =>
      sourceOrder.ranks[pairs.first(i + 1)] * targets.size + targetOrder.ranks[pairs.second(i + 1)],
  );
  for (const key of keys.sort()) {
    const source = sourceOrder.ids[Math.floor(key / targets.size)];
    const target = targetOrder.ids[key % targets.size];
    const pair = pairs.find(source, target);
    const [s, t] = [sources.path(source), targets.path(target)];
    const shape = shapeOf(commonest[pair]);
    yield {
      source: s.map((word) => corpus.source.vocabulary.words[word]).join(" "),
      target: t.map((word) => corpus.target.vocabulary.words[word]).join(" "),
      scores: [
        pairCounts[pair] / targetCounts[target],
        lexicon.source(s, t, shape.source),
        pairCounts[pair] / sourceCounts[source],
        lexicon.target(t, s, shape.target),
      ],
      alignment: shape.text,
      counts: [targetCounts[target], sourceCounts[source], pairCounts[pair]],
    };
  }
}

/** For each word of one side, the positions that it is linked to on the other. */
type Linked = readonly (readonly number[])[];

interface Shape {
  readonly source: Linked;
  readonly target: Linked;
  readonly text: string;
}

function describe([length, ...masks]: number[]): Shape {
  const positions = Array.from({ length }, (_, i) => i);
  const target = masks.map((mask) => positions.filter((i) => mask & (1 << i)));
  return {
    source: positions.map((i) => [...masks.keys()].filter((j) => masks[j] & (1 << i))),
    target,
    text: target.flatMap((linked, j) => linked.map((i) => `${i}-${j}`)).join(" "),
  };
}

/** lex(words | given) = Π over words of the mean w(word | linked word), or of w(word | NULL). */
function lexicalWeights({ source, target }: Corpus, alignments: readonly Alignment[]) {
  // Word ids are shifted by one, to make room for NULL at 0.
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

/** Sorts a trie's phrases as `LC_ALL=C sort` sorts lines in which ` ||| ` follows them. */
function byteOrder(trie: PairIds, vocabulary: WordIds): { ids: number[]; ranks: Int32Array } {
  const spellings = [...vocabulary.words, "|||"].map((word) => Buffer.from(`${word} `));
  const words = [...spellings.keys()].sort((a, b) => Buffer.compare(spellings[a], spellings[b]));
  const wordRanks = new Int32Array(words.length);
  for (const [rank, word] of words.entries()) wordRanks[word] = rank;
  const separator = wordRanks[words.length - 1];

  const children = Array.from({ length: trie.size - 1 }, (_, i) => i + 1).sort(
    (a, b) =>
      trie.first(a) - trie.first(b) || wordRanks[trie.second(a)] - wordRanks[trie.second(b)],
  );
  const starts = new Int32Array(trie.size + 1);
  for (const child of children) starts[trie.first(child) + 1]++;
  for (let id = 0; id < trie.size; id++) starts[id + 1] += starts[id];

  const ids: number[] = [];
  const ranks = new Int32Array(trie.size);
  const visit = (id: number): void => {
    let at = starts[id];
    while (at < starts[id + 1] && wordRanks[trie.second(children[at])] < separator) {
      visit(children[at++]);
    }
    ranks[id] = ids.push(id) - 1;
    while (at < starts[id + 1]) visit(children[at++]);
  };
  visit(ROOT);
  return { ids, ranks };
}
