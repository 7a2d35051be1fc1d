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

export const logOdds = (chance: number): number => Math.log((chance + 1e-3) / (1 - chance + 1e-3));

/** How far a translation leans to saying too much, and away from saying too little. */
export const fullnessOf = ({ suspicions }: Estimate): number =>
  logOdds(suspicions.addition) - logOdds(suspicions.omission);

/** An observation is a segment's gain in fullness, if it has a second translation that differs. */
export const fullnessSurveyor = (serves: (context: Context) => boolean): Surveyor<number[]> => ({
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
      const [first, second] = estimates.splice(0, length).map(fullnessOf);
      return length > 0 ? [second - first] : [];
    });
  },
  conclude(observations, context, sample) {
    const offered = sample.filter(({ mt, alternative = mt }) => alternative !== mt);
    if (!serves(context) || offered.length < LEAST_PAIRS) return { wantsMore: false };
    const gains = observations.flat();
    const sum = gains.reduce((all, gain) => all + gain, 0);
    const isSure = sum > SURE * Math.hypot(...gains);
    return { finding: isSure || undefined, wantsMore: true };
  },
});
