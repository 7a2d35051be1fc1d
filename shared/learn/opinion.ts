/** How far a customer's post-edits show that second translations can be trusted. */
import { guardFor } from "../check/guard.js";
import { CHECKS } from "../check/index.js";
import { gainOf } from "../decode/weights.js";
import { choose } from "../edit/choose.js";
import { isTooLong, subjectOf } from "../edit/path.js";
import { contextOf } from "../edit/survey/conventions.js";
import { sampleOf } from "../edit/survey/index.js";
import { type Estimator, loadEstimator } from "../estimate/estimator.js";
import { type Conventions, parse } from "../language/sentence.js";
import { terEdits } from "../metrics/tercom.js";
import { checksum, type Manifest } from "../model/manifest.js";
import { GATE, proposalsFor } from "../propose/opinion/gate.js";
import type { Proposal } from "../propose/proposer.js";
import type { Context, Draft, Triplet } from "../segment.js";
import { revised } from "../text/replace.js";
import { SPOILING } from "./margins.js";

/** A difference that no check stops, with the text that it alone would make. */
export interface Trial extends Pick<Proposal, "features"> {
  readonly text: string;
}

/** Enough to judge by, in about a minute. */
export const MOST_TRIPLETS = 2000;
/** In standard errors. Every margin is tried, so it takes more than the usual two. */
const SURE = 2.5;

/** The trials of each draft, which are read as one document. */
export async function trialsOf(
  drafts: readonly Draft[],
  conventions: Conventions,
  estimator?: Estimator,
  findings: Context["findings"] = {},
): Promise<Trial[][]> {
  const context = {
    ...(await contextOf(sampleOf(drafts), conventions, conventions.languages)),
    findings,
  };
  const subjects = drafts.map((draft) => subjectOf({ ...draft, context }));
  const guards = subjects.map(({ draft }) => guardFor(draft, CHECKS));
  const lists = await proposalsFor(subjects, guards, estimator);
  const margins = { apply: -Infinity, suggest: -Infinity };
  return subjects.map((subject, i) =>
    choose(subject, lists[i], { weights: GATE.weights, margins, guard: guards[i] })
      .filter(({ fate }) => fate === "applied")
      .map((choice) => ({ features: choice.features, text: revised(subject.text, [choice]) })),
  );
}

/** A fair sample, whatever their order. */
export const sampled = <Own extends Triplet>(triplets: readonly Own[]): Own[] =>
  triplets
    .filter((triplet) => !isTooLong(triplet))
    .map((triplet) => ({ triplet, rank: checksum(`${triplet.src}\0${triplet.mt}`) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .filter(({ rank }, i, all) => rank !== all[i - 1]?.rank)
    .slice(0, MOST_TRIPLETS)
    .map(({ triplet }) => triplet);

/** The part of a manifest that moves the gate's margins. It is empty where no triplet has an alternative. */
export async function learnOpinion(
  triplets: readonly Triplet[],
  conventions: Conventions & { readonly estimator?: boolean },
): Promise<Pick<Manifest, "opinion">> {
  const own = sampled(triplets.filter(({ alternative }) => alternative !== undefined));
  if (own.length === 0) return {};
  const trials = await trialsOf(
    own,
    conventions,
    conventions.estimator === false ? undefined : await loadEstimator(),
  );
  const outcomes = own.flatMap(({ mt, pe }, i) => {
    const wordsOf = (text: string) => parse(text, "target", conventions).words;
    const editsTo = (text: string) => terEdits(wordsOf(text), wordsOf(pe));
    const before = editsTo(mt);
    return trials[i].map(({ features, text }) => ({
      excess: gainOf(GATE.weights, features) - GATE.margins.normal,
      saved: (before - editsTo(text)) * (before === 0 ? SPOILING : 1),
    }));
  });
  return { opinion: { lenience: lenienceFor(outcomes), differences: outcomes.length } };
}

interface Outcome {
  /** By how much its gain passes the usual margin. */
  readonly excess: number;
  /** The TER edits that it saves a person. Negative if it does harm. */
  readonly saved: number;
}

/** How far to lower the margin, or below zero to raise it: as far as surely saves the most. */
export function lenienceFor(outcomes: readonly Outcome[]): number {
  let best = { lenience: 0, worth: 0 };
  for (const way of [1, -1]) {
    const passed = outcomes
      .filter(({ excess }) => excess > 0 === way < 0)
      .map(({ excess, saved }) => ({ distance: Math.abs(excess), saved: way * saved }))
      .sort((a, b) => a.distance - b.distance);
    let [sum, squares] = [0, 0];
    for (const [i, { distance, saved }] of passed.entries()) {
      sum += saved;
      squares += saved ** 2;
      const next = passed[i + 1]?.distance ?? distance + 1;
      const worth = sum - SURE * Math.sqrt(squares);
      if (next > distance && worth > best.worth)
        best = { lenience: (way * (distance + next)) / 2, worth };
    }
  }
  return Number(best.lenience.toFixed(4));
}
