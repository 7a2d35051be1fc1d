import { type AlignedPair, aligned } from "./aligned.js";
import type { Method } from "./method.js";

/** He et al. 2009: a decoder can put such a pair together again from its parts. */
export const monotone: Method = {
  name: "monotone",
  summary: "drops pairs that split into smaller ones in the same order",
  defaultThreshold: "minimal",
  named: { minimal: () => 1 },
  isRule: true,
  prepare: () => ({ score: (pair) => (splits(aligned(pair)) ? 0 : 1) }),
};

/** Whether some cut of the source has links on both sides, and all those before it land first. */
function splits({ source, links }: AlignedPair): boolean {
  for (let cut = 1; cut < source.length; cut++) {
    let [lastBefore, firstAfter] = [-1, Infinity];
    for (const [i, j] of links) {
      if (i < cut) lastBefore = Math.max(lastBefore, j);
      else firstAfter = Math.min(firstAfter, j);
    }
    if (lastBefore >= 0 && firstAfter < Infinity && lastBefore < firstAfter) return true;
  }
  return false;
}
