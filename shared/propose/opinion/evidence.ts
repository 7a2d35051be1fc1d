/** What speaks for or against a difference. None of it is particular to a language. */

import { stretchOf } from "../../check/proportion.js";
import { sizeOf } from "../../check/scan.js";
import { translatedOf } from "../../check/translated.js";
import { without } from "../../collections/lists.js";
import { suspectedIn } from "../../estimate/estimator.js";
import type { Surveyed } from "../../segment.js";
import { similarity } from "../../text/origins.js";
import type { Proposal } from "../proposer.js";
import { isProse } from "./dependence.js";
import type { Finding } from "./findings.js";
import { isFuller, logOdds } from "./fuller.js";
import type { Judgement } from "./judge.js";
import { dropsContent, rewords } from "./rewording.js";

export const ORIGIN = "opinion";

/** Warnings that condemn a text's wording, so that their mend need not be like it. */
const CONDEMNING = ["untranslated", "language", "unrelated", "repetition", "chatter", "addition"];
/** Warnings that only guess at the meaning, and that a free translation can raise. */
const GUESSES = ["negation", "omission", "addition"];
/** Those whose mend only takes words out. */
const OF_SURPLUS = ["chatter", "addition"];
/** The other warnings whose mend puts other words in the place of some. Any other leaves the wording alone. */
const OF_WORDING = ["omission", "glossary", "memory"];
/** Any other mend takes out at most so many words, or else keeps so much of the text. */
const MODEST = { words: 3, similarity: 0.5, size: 0.7 };
/** In standard deviations. A translation runs longer than an original, whichever way it goes. */
const FULL_LENGTH = 1;

const wordsAmong = (tokens: readonly string[]): number => tokens.filter(isProse).length;
const lettersIn = (tokens: readonly string[]): number => sizeOf(tokens.join(""));

/** Without an estimator there is no judgement, and only the checks and the text's length speak. */
export function proposalOf(finding: Finding, judgement?: Judgement): Proposal {
  const { start, end, text, removed, added } = finding.difference;
  const cleared = [...finding.cleared, ...faultsCleared(judgement)];
  const isCondemned = cleared.some((kind) => CONDEMNING.includes(kind));
  const { before, after } = judgement ?? {};
  const proposal = {
    start,
    end,
    text,
    origin: ORIGIN,
    harm: after?.fault === before?.fault ? undefined : after?.fault,
  };
  const isSuspect = suspectedIn(after).some((fault) => !suspectedIn(before).includes(fault));
  const asRewording = () => ({
    ...proposal,
    features: featuresOf(finding, judgement),
    doubtful: isSuspect,
  });
  if (cleared.length === 0) return asRewording();
  // New text in place of one that is plainly wrong may be as wrong, and no longer plainly.
  const isSound = after && suspectedIn(after).length === 0;
  // A guess justifies a small change. A rewrite takes a second witness.
  const isRash =
    cleared.every((kind) => GUESSES.includes(kind)) &&
    wordsAmong(without(removed, added)) > MODEST.words &&
    suspectedIn(before).length === 0;
  // A warning speaks for its own mend, and not for what comes along with it. To the estimator, a
  // lost placeholder looks like an omission, so a rule's word counts first.
  const told = finding.cleared.length > 0 ? finding.cleared : cleared;
  const overreaches = told.every((kind) => OF_SURPLUS.includes(kind))
    ? wordsAmong(without(added, removed)) > 0
    : !isCondemned && !told.some((kind) => OF_WORDING.includes(kind)) && rewords(finding, cleared);
  if ((isRash || overreaches) && isFuller(finding.subject.draft.context)) return asRewording();
  return {
    ...proposal,
    features: { cleared: cleared.length },
    // The guards against a model assume that the text was right, and a check has found that it is not.
    vouched: isCondemned || isModest(finding),
    doubtful:
      isSuspect || isRash || overreaches || (isCondemned && wordsAmong(added) > 0 && !isSound),
  };
}

/** The estimator's own warning goes only if it clearly does. */
function faultsCleared(judgement?: Judgement): string[] {
  if (!judgement) return [];
  const { before, after } = judgement;
  return before.fault && !after.fault && !suspectedIn(after).includes(before.fault)
    ? [before.fault]
    : [];
}

function isModest({ subject, result, difference: { removed, added } }: Finding): boolean {
  return (
    wordsAmong(removed) <= MODEST.words ||
    (similarity(subject.text, result) >= MODEST.similarity &&
      lettersIn(added) >= MODEST.size * lettersIn(removed))
  );
}

/**
 * The post-editing penalty, how far the risk falls, and what comes back of the length and the content
 * that the text lacks. What the estimator says counts for more in a longer text.
 */
function featuresOf(
  { subject, result, difference }: Finding,
  judgement?: Judgement,
): Proposal["features"] {
  const { draft, text } = subject;
  const penalty = {
    change: -1,
    removed: -lettersIn(without(difference.removed, difference.added)),
  };
  const length = lackOf(draft, text) - lackOf(draft, result);
  if (!judgement) return { ...penalty, ...(!dropsContent(difference) && { length }) };

  const { src, before, after } = judgement;
  const size = sizeOf(src);
  const common = { ...penalty, risk: size * (before.risk - after.risk) };
  const coverage =
    Math.sqrt(size) * (logOdds(before.suspicions.omission) - logOdds(after.suspicions.omission));
  // Words that were made up add length and coverage too, but they raise the risk.
  if (isFuller(draft.context))
    return { ...common, ...(common.risk > 0 && { growth: length, fullness: coverage }) };
  // A paraphrase is longer and more literal too, but it restores nothing.
  const restores = suspectedIn(before).includes("omission") || !dropsContent(difference);
  return { ...common, ...(restores && { length, coverage }) };
}

function lackOf(draft: Surveyed, text: string): number {
  const { original, translation } = translatedOf(draft, text);
  return (
    Math.sqrt(original.size) * Math.max(0, FULL_LENGTH - stretchOf(original, translation)) ** 2
  );
}
