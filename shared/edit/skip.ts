import type { Draft, Edit, Languages } from "../segment.js";
import { ATOM } from "../text/atoms.js";

/** Of either side. It bounds the time that one segment can take. */
export const MAX_CHARACTERS = 30_000;

/**
 * The least score that the expected language needs, as a share of the likeliest language's. A wrong
 * skip only forgoes an edit, so the MT's bar is high. Sources are often terse or full of names.
 */
const LEAST_SHARE = { source: 0.7, target: 0.9 };

const ATOMS = new RegExp(ATOM, "gu");

/** Tells which drafts no model should see. */
export async function createSkipper(
  languages: Languages,
): Promise<(draft: Draft) => Edit | undefined> {
  const { eld } = await import("eld/extrasmall");
  const known = Object.values(eld.info().Languages);

  const isForeign = (text: string, side: keyof Languages): boolean => {
    if (!known.includes(languages[side])) return false;
    const scores = eld.detect(text.replace(ATOMS, " ")).getScores();
    return (
      (scores[languages[side]] ?? 0) < LEAST_SHARE[side] * Math.max(0, ...Object.values(scores))
    );
  };

  return ({ src, mt }) => {
    if (Math.max(src.length, mt.length) > MAX_CHARACTERS)
      return { outcome: "skipped", reason: "too-long" };
    const foreign = isForeign(mt, "target") || isForeign(src, "source");
    return foreign ? { outcome: "skipped", reason: "other-language" } : undefined;
  };
}
