/**
 * Whether a document's second translations say more of their sources than its MT does. One segment
 * can't tell a paraphrase from a mend, but an engine that leaves things out does so all the time.
 */
import { type Estimate, loadEstimator } from "../../estimate/estimator.js";
import type { Context } from "../../segment.js";
import type { Surveyor } from "../proposer.js";
import { longestFor } from "./limit.js";

export const FULLER = "fuller";
const LEAST_PAIRS = 20;
/** In standard errors: one-sided 95%. */
const SURE = 1.645;

export const isFuller = ({ findings }: Context): boolean => findings[FULLER] === true;

export const unproven = (context: Context): Context =>
  isFuller(context)
    ? { ...context, findings: { ...context.findings, [FULLER]: undefined } }
    : context;

export const logOdds = (chance: number): number => Math.log((chance + 1e-3) / (1 - chance + 1e-3));

/** By how much a second translation exceeds its MT. */
interface Excess {
  /** In leaning to say too much, and away from saying too little. */
  readonly fullness: number;
  readonly risk: number;
}

const fullnessOf = ({ suspicions }: Estimate): number =>
  logOdds(suspicions.addition) - logOdds(suspicions.omission);

const isSurelyPositive = (values: readonly number[]): boolean =>
  values.reduce((sum, value) => sum + value, 0) > SURE * Math.hypot(...values);

/** A segment's observation is empty unless it has a second translation that differs. */
export const fullnessSurveyor = (serves: (context: Context) => boolean): Surveyor<Excess[]> => ({
  name: FULLER,
  async observe(subjects) {
    const all = subjects.map(({ draft: { src, mt, alternative = mt } }) =>
      alternative === mt || alternative.length > longestFor(src, mt)
        ? []
        : [mt, alternative].map((text) => ({ src, text })),
    );
    const pairs = all.flat();
    const estimates =
      pairs.length > 0 ? await (await loadEstimator({ threads: 1 })).estimate(pairs) : [];
    return all.map(({ length }) => {
      const [first, second] = estimates.splice(0, length);
      return first
        ? [{ fullness: fullnessOf(second) - fullnessOf(first), risk: second.risk - first.risk }]
        : [];
    });
  },
  conclude(observations, context, sample) {
    const offered = sample.filter(({ mt, alternative = mt }) => alternative !== mt);
    if (!serves(context) || offered.length < LEAST_PAIRS) return { wantsMore: false };
    const rises = (name: keyof Excess) =>
      isSurelyPositive(observations.flat().map((own) => own[name]));
    // A translation that makes things up is fuller too, but riskier.
    return { finding: (rises("fullness") && !rises("risk")) || undefined, wantsMore: true };
  },
});
