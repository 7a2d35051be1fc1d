import { inOrder, named } from "../../decode/weights.js";
import { serves } from "../../language/tags.js";
import type { Context } from "../../segment.js";
import { loadCorrector, makesBlocked } from "../corrections/corrector.js";
import type { Proposal, ProposerKind, Subject } from "../proposer.js";
import { reworded } from "../reword.js";
import { type Gainful, gainsOf } from "./candidate.js";
import { createCandidates } from "./candidates.js";
import { createSearcher } from "./hypotheses.js";
import { keeping } from "./kept.js";
import { roughnessSurveyor, stanceIn } from "./trust.js";

/** The ensemble's hypotheses, with a customer's corrections to them. Their weights are tuned together. */
export const neural: ProposerKind = {
  origins: {
    model: ["By the model", "The model rated this wording clearly above the machine translation."],
    learned: ["From your corrections", "Your editors have made this correction in other segments."],
  },

  async load({ model, tokenized, beam, strictness }, ensemble) {
    if (!model) return undefined;
    const { folder, manifest } = model;
    const candidates = createCandidates({
      wmtHabits: manifest.wmtHabits === true,
      tokenized,
      searcher: createSearcher(ensemble, beam),
      corrector: await loadCorrector(folder, manifest),
    });
    const weights = inOrder(candidates.names, manifest.weights);
    const { forSurvey, forEditing } = keeping((sentences) => candidates.of(sentences, weights));
    const covers = ({ languages }: Context): boolean => serves(manifest.languages, languages);

    /** For each sentence of each subject, its edits. A sentence that is too long has none at all. */
    async function editsOf(
      subjects: readonly Subject[],
      search = forSurvey,
    ): Promise<(Gainful[] | undefined)[][]> {
      const lists = await search(
        subjects.flatMap(({ sentences }) => sentences.filter(({ branch }) => !branch)),
      );
      let next = 0;
      return subjects.map(({ sentences }) =>
        // The members have never seen an ICU message, whose branches differ on purpose.
        sentences.map((one) => (one.branch ? [] : gainsOf(one, lists[next++], weights))),
      );
    }

    return {
      weights: manifest.weights,
      marginsIn: (context) =>
        covers(context) ? stanceIn(context, manifest, strictness).margins : undefined,
      tunable: candidates,
      surveyor: strictness === "bold" ? undefined : roughnessSurveyor(manifest, covers, editsOf),

      async propose(subjects) {
        const all = await editsOf(subjects, forEditing);
        return subjects.map(({ draft: { context }, text, sentences }, i) => {
          if (all[i].includes(undefined)) return "too-long";
          const { margins, isDoubtful } = stanceIn(context, manifest, strictness);
          return sentences.flatMap((sentence, k) =>
            (all[i][k] ?? [])
              .filter(({ gain }) => gain > Math.min(margins.apply, margins.suggest))
              .map(
                (edit): Proposal => ({
                  ...reworded(sentence, edit.words, context),
                  origin: edit.origin,
                  features: named(candidates.names, edit.features),
                  doubtful: isDoubtful(edit, sentence),
                }),
              )
              .filter((one) => !makesBlocked(text, one, manifest.learned?.blocked ?? [], context)),
          );
        });
      },
    };
  },
};
