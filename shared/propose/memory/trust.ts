/** How far to trust a memory in a document: see how close its MT already is to its near matches. */
import type { Context } from "../../segment.js";
import type { Surveyor } from "../proposer.js";
import type { Consultant, Near } from "./consult.js";
import type { Lacks } from "./repair/judgement.js";
import { compare, patch } from "./repair/patch.js";
import { stemOf } from "./words.js";

export const TRUST = "memory";

/** Of the words that a match surely has for the source that it shares, how many a translation lacks. */
export interface Agreement {
  readonly words: number;
  readonly lacking: number;
}

const LEAST_SIMILARITY = 0.5;
const SURE_LINK = 0.5;
/** In words: the weight of the first guess, and of a segment that the memory has nothing like. */
const PRIOR = 10;
const UNMATCHED = 0.25;
const LEVELS = 4;

export function agreementOf(near: Near | undefined): Agreement {
  if (!near?.best || near.best.similarity < LEAST_SIMILARITY) return { words: 0, lacking: 0 };
  const { drafted, best } = near;
  const stems = new Set(drafted.target.map(({ stem }) => stem));
  const sure = patch(compare(best, drafted), drafted).pieces.filter(
    ({ word, old }) =>
      old && old.chance > SURE_LINK && /\p{L}{4}/u.test(word) && !drafted.src.words.includes(word),
  );
  return {
    words: sure.length,
    lacking: sure.filter(({ word }) => !stems.has(stemOf(word))).length,
  };
}

/**
 * Translators also depart from the memory, so only the departures beyond theirs are the MT's fault.
 * Trust is that share, against what it was for the trees. A memory that has little like the document gets little.
 */
export function trustOf(observations: readonly Agreement[], { human, machine }: Lacks): number {
  let [words, lacking] = [PRIOR, PRIOR * machine];
  for (const own of observations) {
    words += own.words || UNMATCHED;
    lacking += own.words ? own.lacking : UNMATCHED * human;
  }
  const atFault = (share: number) => Math.max(0, 1 - human / share);
  return Math.round(LEVELS * Math.min(1, atFault(lacking / words) / atFault(machine))) / LEVELS;
}

/** From 0, where the MT is as close to the memory as a translator would be, to 1. */
export const trustIn = ({ findings }: Context): number => Number(findings[TRUST] ?? 0);

/** It has a finding only for the documents that a memory serves. */
export function trustSurveyor(consultant: Consultant, lacks: Lacks): Surveyor<Agreement> {
  return {
    name: TRUST,
    observe: async (subjects) =>
      subjects.map(({ draft, text }) => agreementOf(consultant.consult(draft).near(text))),
    conclude: (observations, context) =>
      consultant.serves(context)
        ? { finding: trustOf(observations, lacks), wantsMore: true }
        : { wantsMore: false },
  };
}
