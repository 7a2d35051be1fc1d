/** The estimator's part of inspection: a risk, doubtful words, and warnings about the meaning. */

import { type Calibration, calibrated } from "../estimate/calibration.js";
import { readCard } from "../estimate/card.js";
import { type Estimate, loadEstimator, suspectedIn } from "../estimate/estimator.js";
import type { Fault } from "../estimate/reader.js";
import { serves } from "../language/tags.js";
import type { Manifest } from "../model/manifest.js";
import type { Edit, Surveyed, Warning } from "../segment.js";
import { faultOf } from "./dispute.js";
import { isTooLong } from "./path.js";

export interface Assessor {
  /** Two assessors with the same checksum, and the same model, say the same. */
  readonly checksum: string;
  assess(
    drafts: readonly Surveyed[],
    edits: readonly Edit[],
    /** Edits drafts once more. */
    redo: (drafts: readonly Surveyed[]) => Promise<Edit[]>,
    onProgress?: (share: number) => void,
  ): Promise<Edit[]>;
}

const MESSAGES: Record<Fault, string> = {
  unrelated: "The translation seems to say something else than the source.",
  omission: "The translation seems to leave out a part of the source.",
  addition: "The translation seems to say more than the source.",
  negation: "The translation seems to lose or add a negation.",
};

/** A rule that gave one of these has already said, and more exactly, what the estimator sees. */
const OF_MEANING = [...Object.keys(MESSAGES), "chatter", "repetition", "untranslated", "language"];
/** To the network, a fault of one of these kinds looks like an omission or an addition. */
const OF_CODES = ["placeholder", "tags", "link", "identifier", "number"];

export async function createAssessor(manifest?: Manifest, threads?: number): Promise<Assessor> {
  const { checksum } = await readCard();
  const learned = manifest?.learned?.risk;
  const calibrationFor = ({ context }: Surveyed): Calibration | undefined =>
    manifest && learned?.estimator === checksum && serves(manifest.languages, context.languages)
      ? learned
      : undefined;

  return {
    checksum,
    async assess(drafts, given, redo, onProgress) {
      const estimator = await loadEstimator({ threads });
      const edits = [...given];
      const estimates = new Map<number, Estimate>();
      const pairAt = (i: number, text = drafts[i].mt) => {
        const { src, context } = drafts[i];
        return { src, text, languages: context.languages };
      };
      async function estimate(places: readonly number[], report?: (done: number) => void) {
        const pairs = places.map((i) => {
          const edit = edits[i];
          return pairAt(i, edit.outcome === "edited" ? edit.text : undefined);
        });
        for (const [k, one] of (await estimator.estimate(pairs, report)).entries())
          estimates.set(places[k], one);
      }

      const places = [...drafts.keys()].filter((i) => !isTooLong(drafts[i]));
      await estimate(places, (done) => onProgress?.(done / places.length));
      if (places.length === 0) onProgress?.(1);

      const suspects = [...estimates].flatMap(([i, own]) => {
        const fault = faultOf(drafts[i].mt, edits[i], own);
        return fault ? { i, fault } : [];
      });
      const before = await estimator.estimate(suspects.map(({ i }) => pairAt(i)));
      const disputed = suspects.flatMap(({ i, fault }, k) =>
        suspectedIn(before[k]).includes(fault) ? [] : i,
      );
      const redone = await redo(disputed.map((i) => ({ ...drafts[i], isDisputed: true })));
      for (const [k, i] of disputed.entries()) edits[i] = redone[k];
      await estimate(disputed);

      return edits.map((edit, i) => {
        const own = estimates.get(i);
        return own ? withEstimate(edit, own, calibrationFor(drafts[i])) : edit;
      });
    },
  };
}

function withEstimate(edit: Edit, estimate: Estimate, calibration?: Calibration): Edit {
  const { risk, doubtful } = estimate;
  const known = edit.warnings ?? [];
  const isOfLength = estimate.fault === "omission" || estimate.fault === "addition";
  const isTold = known.some(
    ({ kind }) => OF_MEANING.includes(kind) || (isOfLength && OF_CODES.includes(kind)),
  );
  const found = isTold ? [] : warningsOf(estimate);
  const warnings = [...known, ...found];
  // The track record is one of raw MT, so it says nothing of what Emend changed or doubts.
  const isPlain = edit.reason === "no-better" && warnings.length === 0 && !edit.suggestions?.length;
  const unread = calibration?.unread;
  return {
    ...edit,
    ...(warnings.length > 0 && { warnings }),
    // Edits keep the meaning, so the MT had the same fault.
    ...(edit.outcome === "edited" &&
      found.length > 0 && { mtWarnings: [...(edit.mtWarnings ?? []), ...found] }),
    risk: calibration ? calibrated(risk, calibration.curve) : risk,
    ...(doubtful.length > 0 && { doubtful }),
    ...(isPlain && unread && risk <= unread.upTo && { unread: unread.record }),
  };
}

function warningsOf({ fault }: Estimate): Warning[] {
  return fault ? [{ kind: fault, severity: "major", message: MESSAGES[fault] }] : [];
}
