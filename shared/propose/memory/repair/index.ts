/** Repairs a segment's MT from its near matches, and from house wording. */
import { gainOf } from "../../../decode/weights.js";
import type { Proposal } from "../../proposer.js";
import type { Judgement } from "./judgement.js";
import { featuresOf, oddsOf, offersIn } from "./offers.js";
import type { Drafted } from "./patch.js";
import { offersToMake } from "./plan.js";
import type { Argued } from "./rewordings.js";
import { written } from "./write.js";

/** A repair with less gain is not even suggested. */
export const LEAST_GAIN = -0.5;

/** With no more trust than this, the MT is as likely to be right as the memory. */
const EVEN = 0.5;

export function repairs(
  drafted: Drafted,
  rewordings: readonly Argued[],
  { forests, weights }: Judgement,
  trust: number,
  mayRebuild: boolean,
): Proposal[] {
  const offers = rewordings.flatMap((rewording) => {
    const odds = rewording.evidence.map((own) => oddsOf(own, forests));
    return offersIn(drafted, rewording).map((offer) => {
      const features = featuresOf(offer, odds, trust);
      const gain = gainOf(weights, features);
      const isDoubtful = offer.isDoubtful || trust <= EVEN || (offer.rebuilds && !mayRebuild);
      // House wording that would likely save an edit is worth a look, whatever its risks weigh.
      return offer.isWording && gain <= LEAST_GAIN && features.saving > 0
        ? { ...offer, rewording, features: {}, gain: 0, isDoubtful: true }
        : { ...offer, rewording, features, gain, isDoubtful };
    });
  });
  return offersToMake(offers).flatMap(({ rewording, span, features, gain, isDoubtful }) => {
    const replacement = gain > LEAST_GAIN && written(drafted, rewording.pieces, span);
    if (!replacement) return [];
    const { found } = rewording;
    const origin = found ? "repair" : "wording";
    return {
      ...replacement,
      origin,
      features,
      doubtful: isDoubtful,
      vouched: true,
      match: found?.match,
    };
  });
}
