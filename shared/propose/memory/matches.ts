/** The units of a memory that are like a segment, and fit for use. */
import { guardFor } from "../../check/guard.js";
import { CHECKS } from "../../check/index.js";
import { whyNoTranslation } from "../../check/translation.js";
import { listAt } from "../../collections/arrays.js";
import { type Parsed, parse } from "../../language/sentence.js";
import type { Context, Match } from "../../segment.js";
import { createSearch } from "./search.js";
import type { Store } from "./store/index.js";
import { type Unit, unitAt } from "./store/units.js";
import { countedIn, shapeOf, termsOf } from "./words.js";

export interface Found {
  readonly unit: Unit;
  readonly store: Store;
  readonly source: Parsed;
  readonly target: Parsed;
  readonly similarity: number;
  /** Only numbers, tags, placeholders or a final stop differ. */
  readonly isExact: boolean;
  readonly match: Match;
}

/** Gives the best first. */
export type Matcher = (src: Parsed, context: Context) => Found[];

export const MOST_MATCHES = 8;
/** Of one source's units, the last are looked at: a few for a near match, and many where they must be told apart. */
const MOST_UNITS = { near: 3, exact: 500 };

export function createMatcher(store: Store): Matcher {
  const search = createSearch(store.sources);
  return (src, context) => {
    const shape = shapeText(src);
    return search(termsOf(src), MOST_MATCHES).flatMap(({ source: id, similarity }) => {
      const all = listAt(store.sources.units, id);
      const some = all.subarray(-(similarity === 1 ? MOST_UNITS.exact : MOST_UNITS.near));
      return Array.from(some, (n) => unitAt(store.units, n))
        .reverse()
        .filter((unit) => isFit(unit, context))
        .map((unit) => {
          const source = parse(unit.src, "source", context);
          const isExact = similarity === 1 && shapeText(source) === shape;
          const isSame = unit.src.trim() === src.raw.trim();
          const percent = isSame
            ? 100
            : isExact
              ? 99
              : Math.min(98, Math.floor(100 * similarity + 1e-9));
          const match = { percent, source: unit.src, target: unit.target };
          const target = parse(unit.target, "target", context, unit.src);
          return { unit, store, source, target, similarity, isExact, match };
        });
    });
  };
}

const shapeText = (source: Parsed): string => countedIn(source).map(shapeOf).join(" ");

/** Aligning a manual leaves these at the start of its targets. */
const PAGE_NUMBER = /^\d+ \p{Lu}\p{Ll}+ \p{Ll}/u;

/** A minor warning is about style, in which the memory is the authority. */
function isFit({ src, target, mt }: Unit, context: Context): boolean {
  const warnings = guardFor({ src, mt: target, context }, CHECKS).warningsFor(target);
  return (
    warnings.every(({ severity }) => severity === "minor") &&
    !(PAGE_NUMBER.test(target) && !/\d/.test(src)) &&
    !whyNoTranslation({ src, pe: target, mt }, context.languages)
  );
}
