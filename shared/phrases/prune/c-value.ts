import { ROOT } from "../../lm/ids.js";
import { Occurrences } from "../occurrences.js";
import { foreignPair } from "./contingency.js";
import type { Method } from "./method.js";
import { PhraseIds } from "./phrase-ids.js";

/** For a phrase of this length and frequency, seen `nested` times inside `parents` longer ones. */
export function cValueOf(
  length: number,
  frequency: number,
  nested: number,
  parents: number,
): number {
  return (length - 1) * (frequency - (parents > 0 ? nested / parents : 0));
}

/** He et al. 2009: keeps the source phrases that occur in their own right, not only inside others. */
export const cValue: Method = {
  name: "c-value",
  summary: "how far the source phrase is a unit of its own",
  defaultThreshold: "4",
  async prepare({ table, corpus }) {
    const occurrences = new Occurrences(corpus().source);
    const ids = new PhraseIds();
    const { trie } = ids;
    /** 0 for a mere prefix of the table's source phrases. */
    const frequencies = [0];
    const byLength: number[][] = [];
    for await (const pairs of table()) {
      for (const pair of pairs) {
        const id = ids.add(pair.source);
        while (frequencies.length < trie.size) frequencies.push(0);
        if (frequencies[id] > 0) continue;
        frequencies[id] = occurrences.frequency(pair.source);
        if (frequencies[id] === 0) throw foreignPair(pair);
        const { length } = trie.path(id);
        while (byLength.length <= length) byLength.push([]);
        byLength[length].push(id);
      }
    }

    const [nested, parents, values] = [0, 1, 2].map(() => new Float64Array(trie.size));
    /** Makes a phrase count once for a substring that it holds twice. */
    const lastParent = new Int32Array(trie.size);
    for (const id of byLength.reverse().flat()) {
      const words = trie.path(id);
      values[id] = cValueOf(words.length, frequencies[id], nested[id], parents[id]);
      for (let start = 0; start < words.length; start++) {
        for (let end = start, part = ROOT; end < words.length; end++) {
          part = trie.find(part, words[end]);
          if (!part || part === id) break;
          if (lastParent[part] === id) continue;
          lastParent[part] = id;
          nested[part] += frequencies[id] - nested[id];
          parents[part]++;
        }
      }
    }
    return {
      // One-word phrases always have the value 0, and nothing could be translated without them.
      score: ({ source }) => (source.includes(" ") ? values[ids.add(source)] : Infinity),
      // A decoder takes its logarithm.
      feature: ({ source }) => 1 + Math.max(0, values[ids.add(source)]),
    };
  },
};
