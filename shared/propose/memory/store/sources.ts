/** The inverted index of a memory's sources. */

import { type Lists, listAt, listsOf } from "../../../collections/arrays.js";
import { PairIds } from "../../../lm/ids.js";

/** Sources with the same terms are one here. They are numbered from the shortest to the longest. */
export interface Sources {
  /** The hashes of all terms, sorted. A term's place is its id. */
  readonly vocabulary: Uint32Array;
  /** By source. */
  readonly terms: Lists;
  readonly units: Lists;
  /** By source, a bit for each of its terms, in two numbers. */
  readonly signatures: Uint32Array;
  /** By term, the sources that have it, in rising order. */
  readonly postings: Lists;
  /** By length, the first source that has at least so many terms. */
  readonly firstOfLength: Uint32Array;
}

/** A term's bit in a signature is this one of number `id & 1`. */
export const bitOf = (id: number): number => 1 << ((id >>> 1) & 31);

/** `termsAt` gives each unit's terms, and is asked once for each. */
export function indexSources(count: number, termsAt: (unit: number) => readonly number[]): Sources {
  const distinct: Uint32Array[] = [];
  const identities = new PairIds();
  const hashes = new Set<number>();
  const sourceOf = new Uint32Array(count).map((_, unit) => {
    const terms = termsAt(unit);
    // Two hashes of 32 bits tell millions of sources apart.
    const [a, b] = [0x9e3779b1, 0x85ebca6b].map((prime) =>
      terms.reduce((hash, term) => Math.imul(hash ^ (hash >>> 15) ^ term, prime), terms.length),
    );
    const source = identities.add(a, b) - 1;
    if (source === distinct.length) {
      distinct.push(Uint32Array.from(terms));
      for (const term of terms) hashes.add(term | 0);
    }
    return source;
  });

  const vocabulary = Uint32Array.from(hashes).sort();
  const ids = new Map(Array.from(vocabulary, (hash, id) => [hash | 0, id]));
  const longest = distinct.reduce((most, { length }) => Math.max(most, length), 0);
  const byLength = listsOf(longest + 1, (add) => {
    for (const [source, { length }] of distinct.entries()) add(length, source);
  });
  const ranks = new Uint32Array(distinct.length);
  const starts = new Uint32Array(distinct.length + 1);
  for (const [rank, source] of byLength.items.entries()) {
    ranks[source] = rank;
    starts[rank + 1] = starts[rank] + distinct[source].length;
  }
  const terms = { starts, items: new Uint32Array(starts[distinct.length]) };
  const signatures = new Uint32Array(2 * distinct.length);
  for (const [source, own] of distinct.entries()) {
    for (let k = 0; k < own.length; k++) {
      const id = ids.get(own[k] | 0) as number;
      terms.items[starts[ranks[source]] + k] = id;
      signatures[2 * ranks[source] + (id & 1)] |= bitOf(id);
    }
  }

  return {
    vocabulary,
    terms,
    signatures,
    firstOfLength: byLength.starts,
    units: listsOf(distinct.length, (add) => {
      for (const [unit, source] of sourceOf.entries()) add(ranks[source], unit);
    }),
    postings: listsOf(vocabulary.length, (add) => {
      const last = new Int32Array(vocabulary.length).fill(-1);
      for (let source = 0; source < distinct.length; source++) {
        for (const id of listAt(terms, source)) {
          if (last[id] !== source) add(id, source);
          last[id] = source;
        }
      }
    }),
  };
}
