import type { Draft, Edit, Languages } from "../segment.js";
import { loadDetector } from "../text/detect.js";

/** Of either side. It bounds the time that one segment can take. */
export const MAX_CHARACTERS = 30_000;

/**
 * The score that the expected language needs, as a share of the likeliest's. A wrong skip only
 * forgoes an edit, so the bar is high, except where a word or two are too little to tell by.
 */
const leastFit = (text: string): number => (text.trim().split(/\s+/, 3).length < 3 ? 0.5 : 0.85);

/** Tells which drafts no model should see. */
export async function createSkipper(
  languages: Languages,
): Promise<(draft: Draft) => Edit | undefined> {
  const detector = await loadDetector();
  const isForeign = (text: string, side: keyof Languages): boolean =>
    detector.fit(text, languages[side]) < leastFit(text);

  return ({ src, mt }) => {
    if (Math.max(src.length, mt.length) > MAX_CHARACTERS)
      return { outcome: "skipped", reason: "too-long" };
    const foreign = isForeign(mt, "target") || isForeign(src, "source");
    return foreign ? { outcome: "skipped", reason: "other-language" } : undefined;
  };
}
