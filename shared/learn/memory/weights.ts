/** Fits the weights that judge a repair: the most edits saved, within limits on harm. */
import { gainOf } from "../../decode/weights.js";
import type { Forests } from "../../propose/memory/repair/judgement.js";
import { type Features, featuresOf, oddsOf } from "../../propose/memory/repair/offers.js";
import { offersToMake } from "../../propose/memory/repair/plan.js";
import type { Case, Tried } from "./cases.js";

type Weights = Readonly<Record<string, number>>;

/** A segment's offers that may be applied, by rewording. */
export type Scored = readonly (readonly (Tried & { readonly features: Features })[])[];

export const scoredOf = ({ rewordings }: Case, forests: Forests, trust: number): Scored =>
  rewordings.map(({ evidence, offers }) => {
    const odds = evidence.map((own) => oddsOf(own, forests));
    return offers
      .filter(({ isDoubtful, rebuilds }) => !isDoubtful && !rebuilds)
      .map((offer) => ({ ...offer, features: featuresOf(offer, odds, trust) }));
  });

/** `saved` counts TER's edits, and the others lines. */
export type Outcome = Record<"saved" | "edited" | "better" | "worse" | "stale" | "lost", number>;

/** What the chooser would make of these segments, but for its checks. */
export function outcomeOf(lines: readonly Scored[], weights: Weights): Outcome {
  const outcome = { saved: 0, edited: 0, better: 0, worse: 0, stale: 0, lost: 0 };
  for (const line of lines) {
    const rated = line.flatMap((offers) =>
      offers.flatMap((offer) => {
        const gain = gainOf(weights, offer.features);
        return gain > 0
          ? { offer, gain, rewording: offers, covers: offer.covers, isDoubtful: false }
          : [];
      }),
    );
    const applied: Tried[] = [];
    for (const { offer } of offersToMake(rated)) {
      const isFree = applied.every(
        ({ span }) => span.to < offer.span.from || offer.span.to < span.from,
      );
      if (isFree) applied.push(offer);
    }
    if (applied.length === 0) continue;
    const saved = applied.reduce((sum, offer) => sum + offer.saved, 0);
    outcome.saved += saved;
    outcome.edited++;
    outcome.better += Number(saved > 0);
    outcome.worse += Number(saved < 0);
    outcome.stale += Number(applied.some(({ isStale }) => isStale));
    outcome.lost += Number(applied.some(({ isLost }) => isLost));
  }
  return outcome;
}

/** The most lines that may be worse for each that is better, and the most of the edited that may be stale or lost. */
const LIMITS = { worse: 0.1, stale: 0.1, lost: 0.05 };
/** In edits: the price of each line past a limit. */
const PRICE = 50;

/** Each count of harm is taken one standard error higher, since new text should keep the limits too. */
export function worthOf({ saved, edited, better, worse, stale, lost }: Outcome): number {
  const excess = (count: number, most: number) => Math.max(0, count + Math.sqrt(count) - most);
  const over =
    excess(worse, LIMITS.worse * better) +
    excess(stale, LIMITS.stale * edited) +
    excess(lost, LIMITS.lost * edited);
  return saved - PRICE * over;
}

export const STEPS = {
  stale: 1,
  lost: 1,
  words: 0.1,
  offer: 0.2,
  whole: 0.5,
  wording: 0.3,
};

/** Moves one weight at a time, in ever smaller steps, for as long as that raises the worth. `steps` has each one's first. */
export function climb(
  start: Weights,
  steps: Weights,
  worth: (weights: Weights) => number,
): Weights {
  let [weights, best] = [start, worth(start)];
  for (const scale of [1, 1, 0.5, 0.5, 0.25]) {
    for (const [name, step] of Object.entries(steps)) {
      const from = weights[name] ?? 0;
      for (const times of [-2, -1, 1, 2]) {
        const tried = { ...weights, [name]: Number((from + times * scale * step).toFixed(4)) };
        const value = worth(tried);
        if (value > best) [weights, best] = [tried, value];
      }
    }
  }
  return weights;
}
