import { checksum } from "../model/manifest.js";
import type { Triplet } from "../segment.js";

const TEST_SHARE = 0.08;
const TUNING_SHARE = 0.2;

export interface Split {
  readonly train: readonly Triplet[];
  readonly tune: readonly Triplet[];
  readonly test: readonly Triplet[];
}

/**
 * Holds segments back by a hash of their source. So a test segment stays one however the feedback
 * grows, and no repeated source is on two sides. What tuning has no use for is trained on.
 */
export function splitTriplets(triplets: readonly Triplet[], mostForTuning: number): Split {
  const distinct = new Map(
    triplets.map((triplet) => [JSON.stringify([triplet.src, triplet.mt, triplet.pe]), triplet]),
  );
  const drawn = [...distinct]
    .map(([key, triplet]) => ({
      key,
      triplet,
      lot: Number.parseInt(checksum(triplet.src.trim()).slice(0, 8), 16) / 2 ** 32,
    }))
    .sort((a, b) => a.lot - b.lot || (a.key < b.key ? -1 : 1));
  const rest = drawn.filter(({ lot }) => lot >= TEST_SHARE);
  const firstTrained = Math.min(TEST_SHARE + TUNING_SHARE, rest[mostForTuning]?.lot ?? 1);
  const between = (from: number, to: number): Triplet[] =>
    drawn.flatMap(({ lot, triplet }) => (lot >= from && lot < to ? triplet : []));
  return {
    test: between(0, TEST_SHARE),
    tune: between(TEST_SHARE, firstTrained),
    train: between(firstTrained, 1),
  };
}
