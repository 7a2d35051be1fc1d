import type { Manifest } from "../model/manifest.js";

/** The edit that the weights like best for one sentence. */
export interface Trial {
  /** By how much its score beat the MT's. */
  readonly gain: number;
  /** The TER edits that it saves a person. Negative if it does harm. */
  readonly saved: number;
}

/** How many saved edits it takes to make up for causing one. */
const AVERSION = { careful: 3, normal: 1, bold: 0.7 };

/** For each strictness, the margin that would have saved the most work. Only `bold` may be negative. */
export function tuneMargins(trials: readonly Trial[]): Manifest["margins"] {
  const surestFirst = trials.toSorted((a, b) => b.gain - a.gain);
  const marginAt = (aversion: number, least: number): number => {
    let [worth, best, accepted] = [0, 0, 0];
    surestFirst.forEach(({ gain, saved }, i) => {
      worth += saved < 0 ? aversion * saved : saved;
      if (worth > best && gain !== surestFirst[i + 1]?.gain) [best, accepted] = [worth, i + 1];
    });
    const [lowestAccepted, highestRefused] = [
      surestFirst[accepted - 1]?.gain,
      surestFirst[accepted]?.gain,
    ];
    if (lowestAccepted === undefined) return Math.max(0, highestRefused ?? 0) + 1;
    return Math.max(least, (lowestAccepted + (highestRefused ?? 0)) / 2);
  };
  return {
    careful: marginAt(AVERSION.careful, 0),
    normal: marginAt(AVERSION.normal, 0),
    bold: marginAt(AVERSION.bold, -1),
  };
}
