import type { Manifest } from "../model/manifest.js";

/** An edit that the weights prefer to the MT. */
export interface Trial {
  /** By how much its score beat the MT's. */
  readonly gain: number;
  /** The TER edits that it saves a person. Negative if it does harm. */
  readonly saved: number;
}

/** How many saved edits it takes to make up for causing one. */
const AVERSION = { careful: 4, normal: 1.5, bold: 1 };

/** For each strictness, the margin that would have saved the most work. */
export function tuneMargins(trials: readonly Trial[]): Manifest["margins"] {
  const surestFirst = trials.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
  const marginAt = (aversion: number): number => {
    let [worth, best, accepted] = [0, 0, 0];
    surestFirst.forEach(({ gain, saved }, i) => {
      worth += saved < 0 ? aversion * saved : saved;
      if (worth > best && gain !== surestFirst[i + 1]?.gain) [best, accepted] = [worth, i + 1];
    });
    const lowestAccepted = surestFirst[accepted - 1]?.gain;
    const highestRefused = surestFirst[accepted]?.gain ?? 0;
    return ((lowestAccepted ?? 2 * highestRefused) + highestRefused) / 2;
  };
  return {
    careful: marginAt(AVERSION.careful),
    normal: marginAt(AVERSION.normal),
    bold: marginAt(AVERSION.bold),
  };
}
