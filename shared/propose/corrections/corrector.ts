import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sameOrder } from "../../collections/lists.js";
import { collect } from "../../io/lines.js";
import { type Conventions, parse } from "../../language/sentence.js";
import { unpack } from "../../lm/packed.js";
import type { Manifest } from "../../model/manifest.js";
import { PhraseDecoder } from "../../phrases/decoder.js";
import { readLanguageModel, readTable } from "../../phrases/streams.js";
import type { PhrasePair } from "../../phrases/table.js";
import { hunks } from "../../text/diff.js";
import { type Replacement, revised } from "../../text/replace.js";
import type { Candidate, Feature } from "../neural/candidate.js";
import { classFeature } from "./classes.js";
import { readTriggers, triggerFeatures } from "./triggers.js";

/** The candidates to aim at for one sentence, over all of the members' hypotheses. */
const CANDIDATES = 30;

/**
 * Applies a customer's correction table to each hypothesis. The members do not score these
 * corrections: they would veto every term that is new to them.
 */
export interface Corrector {
  readonly names: readonly string[];
  /** Sentence-level features that come with the table. */
  readonly features: readonly Feature[];
  /** Each hypothesis as it is and with corrections, followed by the corrector's features. */
  correct(hypotheses: readonly Candidate[], weights: readonly number[]): readonly Candidate[];
}

export type Correction = NonNullable<Manifest["learned"]>["blocked"][number];

const isEdit = ({ source, target }: PhrasePair): boolean => source !== target;

/** Counts are of the target, the source and the pair. */
const PAIR_FEATURES = {
  corrections: (pair: PhrasePair) => Number(isEdit(pair)),
  // The log-odds that an editor makes this correction, given the chance.
  odds(pair: PhrasePair) {
    const [, chances = 0, made = 0] = pair.counts ?? [];
    return isEdit(pair) ? Math.log(made / (chances - made + 1)) : 0;
  },
  support: (pair: PhrasePair) => (isEdit(pair) ? -1 / (pair.counts?.[2] ?? 1) : 0),
};

export async function loadCorrector(folder: string, { learned }: Manifest): Promise<Corrector> {
  if (!learned?.corrections)
    return { names: [], features: [], correct: (hypotheses) => hypotheses };
  const readModel = (name: string) =>
    name.includes(".arpa")
      ? readLanguageModel(join(folder, name))
      : readFile(join(folder, name)).then(unpack);
  const pairs = await collect(readTable(join(folder, learned.corrections.table)));
  const isAllowed = (pair: PhrasePair): boolean =>
    !correctionsIn(pair).some((correction) => isBlocked(correction, learned.blocked));
  const decoder = new PhraseDecoder(
    learned.blocked.length > 0 ? pairs.filter(isAllowed) : pairs,
    await readModel(learned.corrections.languageModel),
    { keep: true, distortionLimit: 0, beam: 20, tableLimit: 5, pairFeatures: PAIR_FEATURES },
  );

  return {
    names: decoder.featureNames.map((name) => `table:${name}`),
    features: [
      classFeature(await readModel(learned.corrections.classModel)),
      ...triggerFeatures(await readTriggers(join(folder, learned.corrections.triggers))),
    ],
    correct: (hypotheses, weights) =>
      hypotheses.flatMap(({ words, origin, features }) => {
        const found = decoder.decode(words, weights, Math.ceil(CANDIDATES / hypotheses.length));
        const kept = found.some((other) => sameOrder(other.words, words))
          ? undefined
          : decoder.force(words, words, weights);
        return [...found, ...(kept ? [kept] : [])].map((corrected) => ({
          words: corrected.words,
          origin: sameOrder(corrected.words, words) ? origin : "learned",
          features: [...features, ...corrected.features],
        }));
      }),
  };
}

/** The changes that a pair makes, without their context. */
export function correctionsIn({
  source,
  target,
}: Pick<PhrasePair, "source" | "target">): Correction[] {
  const [before, after] = [source.split(" "), target.split(" ")];
  return hunks(before, after).map(({ from, to, newFrom, newTo }) => ({
    from: before.slice(from, to).join(" "),
    to: after.slice(newFrom, newTo).join(" "),
  }));
}

/** A text as a table spells it: its words, with a space between them. */
export function spaced(text: string, conventions: Conventions): string {
  return parse(text, "target", conventions).words.join(" ");
}

/** A correction is also blocked within a larger one, as `Fenster → Feld` is in `das Fenster → dem Feld`. */
export function isBlocked(correction: Correction, blocked: readonly Correction[]): boolean {
  const holds = (phrase: string, part: string): boolean =>
    phrase === part || ` ${phrase} `.includes(` ${part} `);
  return blocked.some(({ from, to }) => holds(correction.from, from) && holds(correction.to, to));
}

export function makesBlocked(
  text: string,
  proposal: Replacement,
  blocked: readonly Correction[],
  conventions: Conventions,
): boolean {
  if (blocked.length === 0) return false;
  const [source, target] = [text, revised(text, [proposal])].map((side) =>
    spaced(side, conventions),
  );
  return correctionsIn({ source, target }).some((made) => isBlocked(made, blocked));
}
