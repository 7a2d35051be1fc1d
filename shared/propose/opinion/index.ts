import { loadEstimator } from "../../estimate/estimator.js";
import { serves } from "../../language/tags.js";
import type { Context } from "../../segment.js";
import type { ProposerKind } from "../proposer.js";
import { ORIGIN } from "./evidence.js";
import { fullnessSurveyor, isFuller } from "./fuller.js";
import { GATE, proposalsFor } from "./gate.js";

/** Takes from a draft's `alternative` the differences that there is evidence for. */
export const opinion: ProposerKind = {
  origins: {
    [ORIGIN]: [
      "Second opinion",
      "A second translation differs here, and the evidence is on its side.",
    ],
  },

  async load({ model, strictness, estimator }) {
    const manifest = model?.manifest;
    const learnedFor = ({ languages }: Context) =>
      manifest && serves(manifest.languages, languages) ? manifest.opinion : undefined;
    return {
      weights: GATE.weights,
      // An engine that failed to translate leaves a segment that seems to be in another language.
      takesForeign: true,
      // A customer's post-edits say more than a survey can.
      surveyor: estimator
        ? fullnessSurveyor((context) => !learnedFor(context)?.lenience)
        : undefined,
      marginsIn(context) {
        const margins = isFuller(context) ? GATE.fullerMargins : GATE.margins;
        return { apply: margins[strictness] - (learnedFor(context)?.lenience ?? 0), suggest: 0 };
      },
      async propose(subjects, guards) {
        const isNeeded = estimator && subjects.some(({ draft }) => draft.alternative !== undefined);
        // Each of the editor's threads has its own.
        return proposalsFor(
          subjects,
          guards,
          isNeeded ? await loadEstimator({ threads: 1 }) : undefined,
        );
      },
    };
  },
};
