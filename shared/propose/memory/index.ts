import type { Strictness } from "../../model/manifest.js";
import type { Surveyed } from "../../segment.js";
import { type Correction, makesBlocked } from "../corrections/corrector.js";
import type { Proposal, ProposerKind, Subject } from "../proposer.js";
import { departureCheck } from "./check.js";
import { type Consulted, createConsultant } from "./consult.js";
import { isOneOfPlurals, recall } from "./exact.js";
import { LEAST_GAIN, repairs } from "./repair/index.js";
import { shippedJudgement } from "./repair/judgement.js";
import { spelled } from "./store/wording.js";
import { trustIn, trustSurveyor } from "./trust.js";

/** A repair's gain is about the words that it spares a translator. An exact match passes any margin. */
const MARGINS: Record<Strictness, number> = { careful: 0.5, normal: 0, bold: 0 };
const EXACT = 1;

/** Gives a source its approved translation, or else the memory's wording where its matches agree with it. */
export const memory: ProposerKind = {
  origins: {
    memory: ["From your memory", "Your memory has an approved translation of this source."],
    repair: ["From a near match", "Your memory words this part of a similar source so."],
    wording: ["House wording", "Your memory always translates this phrase so."],
  },

  async load({ memories, model, strictness, judgement: general, checkOnly }) {
    if (memories.length === 0) return undefined;
    const { blocked = [], repairWeights } = model?.manifest.learned ?? {};
    const consultant = createConsultant(memories, blocked);
    const shipped = general ?? shippedJudgement();
    const judgement = { ...shipped, weights: { ...shipped.weights, ...repairWeights } };
    const known = new WeakMap<Surveyed, Consulted>();

    function consult(draft: Surveyed): Consulted {
      const consulted = known.get(draft) ?? consultant.consult(draft);
      known.set(draft, consulted);
      return consulted;
    }

    function proposalsFor(subject: Subject): Proposal[] {
      const { draft, text } = subject;
      const { src, matches, near } = consult(draft);
      const exact = recall(subject, src, matches);
      if (exact) return [exact];
      const own = subject.isForeign || isOneOfPlurals(draft) ? undefined : near(text);
      if (!own) return [];
      const [trust, isBold] = [trustIn(draft.context), strictness === "bold"];
      return repairs(own.drafted, own.rewordings(), judgement, trust, isBold)
        .filter((one) => !bringsBlocked(one, subject, blocked))
        .map((one) => (draft.isDisputed ? { ...one, doubtful: true } : one));
    }

    return {
      weights: { ...judgement.weights, exact: EXACT },
      marginsIn: (context) =>
        consultant.serves(context)
          ? { apply: MARGINS[strictness], suggest: LEAST_GAIN }
          : undefined,
      takesForeign: true,
      check: checkOnly
        ? departureCheck((draft) => (consultant.serves(draft.context) ? consult(draft) : undefined))
        : undefined,
      surveyor: trustSurveyor(consultant, judgement.lacks),
      propose: async (subjects) =>
        subjects.map((subject) =>
          proposalsFor(subject).filter(
            (own) => !makesBlocked(subject.text, own, blocked, subject.draft.context),
          ),
        ),
      lookUp(draft) {
        const { src, matches } = consult(draft);
        const exact = draft.mt.trim() ? undefined : recall({ draft, text: draft.mt }, src, matches);
        const offer = exact && {
          origin: exact.origin,
          text: exact.text,
          gain: EXACT,
          match: exact.match,
        };
        return {
          ...(matches[0] && { match: matches[0].match }),
          ...(offer && { suggestions: [offer] }),
        };
      },
    };
  },
};

/** Blocked house wording must not come in by a near match either. */
function bringsBlocked(
  { text: fresh }: Proposal,
  { draft, text }: Subject,
  blocked: readonly Correction[],
): boolean {
  const has = (whole: string, phrase: string) =>
    whole.toLowerCase().includes(spelled(phrase).toLowerCase());
  return blocked.some(({ from, to }) => has(draft.src, from) && has(fresh, to) && !has(text, to));
}
