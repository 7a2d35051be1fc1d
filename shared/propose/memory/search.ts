/** Finds the sources that are nearest to a text, by edit distance in words. */

import { lowerBound, placeIn } from "../../collections/arrays.js";
import { createDistances } from "./distance.js";
import { bitOf, type Sources } from "./store/sources.js";

export interface Hit {
  readonly source: number;
  /** 1 less the edit distance over the greater length. */
  readonly similarity: number;
}

/** The best match is sought to the end, if it has this similarity. */
export const SURE = 0.6;
/** Lesser matches are sought down to this, for as long as the effort lasts. */
const LEAST = 0.3;
const EFFORT = 2000;
/** In sources looked at. It bounds the time for a text that has only common words. */
const MOST_EFFORT = 200_000;
/** Alignment takes time by the square of the length, so longer texts match only as a whole. */
export const LONGEST = 250;
const ROUNDING = 1e-9;

/**
 * Goes through the text's terms, rarest first. A source that has none of the first k shares at most
 * the rest, which soon is too little, so the long lists of common words are never read. Lengths,
 * signatures and the count of shared terms each rule sources out before a distance is computed.
 */
export function createSearch(sources: Sources): (text: readonly number[], most: number) => Hit[] {
  const { vocabulary, terms, signatures, postings, firstOfLength } = sources;
  const seen = new Uint32Array(terms.starts.length);
  const inText = new Uint32Array(vocabulary.length);
  const firstWith = (length: number) => firstOfLength[Math.min(length, firstOfLength.length - 1)];
  const frequency = (id: number) => postings.starts[id + 1] - postings.starts[id];
  const distancesFrom = createDistances(vocabulary.length);
  let turn = 0;

  return (text, most) => {
    turn++;
    const ids = text.map((hash) => placeIn(vocabulary, hash));
    const known = ids.filter((id) => id >= 0).sort((a, b) => frequency(a) - frequency(b) || a - b);
    const bits = [0, 0];
    for (const id of known) {
      inText[id] = turn;
      bits[id & 1] |= bitOf(id);
    }
    // The terms that share their bit with another, and so would go uncounted.
    const hidden = known.length - bitCount(bits[0]) - bitCount(bits[1]);
    const n = ids.length;
    const distanceTo = distancesFrom(ids);
    const hits: Hit[] = [];
    let effort = 0;

    for (const [k, id] of known.entries()) {
      if (id === known[k - 1]) continue;
      const left = known.length - k;
      const isThorough = effort + frequency(id) < EFFORT;
      const toEnter = () => (hits.length < most ? LEAST : hits[most - 1].similarity + 2 * ROUNDING);
      const toLead = () => Math.max(SURE, (hits[0]?.similarity ?? 0) + 2 * ROUNDING);
      const needed = () => (n > LONGEST ? 1 : isThorough ? toEnter() : toLead()) - ROUNDING;
      let least = needed();
      if (left < least * n) break;

      const [low, high] = [postings.starts[id], postings.starts[id + 1]];
      const from = lowerBound(postings.items, firstWith(Math.ceil(least * n)), low, high);
      const to = lowerBound(postings.items, firstWith(Math.floor(left / least) + 1), from, high);
      for (let at = from; at < to && effort++ < MOST_EFFORT; at++) {
        const source = postings.items[at];
        const flagged =
          bitCount(signatures[2 * source] & bits[0]) +
          bitCount(signatures[2 * source + 1] & bits[1]);
        if (flagged + hidden < least * n || seen[source] === turn) continue;
        seen[source] = turn;
        const start = terms.starts[source];
        const end = terms.starts[source + 1];
        const length = Math.max(n, end - start);
        let shared = 0;
        for (let i = start; i < end; i++) if (inText[terms.items[i]] === turn) shared++;
        if (Math.min(shared, left) < least * length) continue;

        const limit = Math.floor((1 - least) * length);
        const distance = distanceTo(terms.items, start, end);
        if (distance > limit) continue;
        const similarity = 1 - distance / length;
        const place = hits.findLastIndex((hit) => hit.similarity >= similarity) + 1;
        hits.splice(place, 0, { source, similarity });
        hits.length = Math.min(hits.length, most);
        least = needed();
        if (left < least * n) break;
      }
    }
    return hits;
  };
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
