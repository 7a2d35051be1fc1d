import { harmOf } from "../check/guard.js";
import { CHECKS } from "../check/index.js";
import { loadEnsemble, NO_ENSEMBLE } from "../model/ensemble.js";
import { verifyFiles } from "../model/manifest.js";
import { PROPOSERS } from "../propose/index.js";
import type { Candidate } from "../propose/neural/candidate.js";
import type { Proposer, Setup, Subject, Surveyor } from "../propose/proposer.js";
import { reworded } from "../propose/reword.js";
import type { Edit, Surveyed } from "../segment.js";
import { revisionOf } from "./choose.js";
import { finish, inspect } from "./inspect.js";
import { editDrafts, subjectOf } from "./path.js";

const CHARACTERS_PER_SUBWORD = 4;

/** The proposers and checks of a setup, loaded on one thread. */
export interface Engine {
  readonly surveyors: readonly Surveyor[];
  /** About how many subwords a text has. Texts that are alike in this can share a batch. */
  lengthOf(text: string): number;
  edit(drafts: readonly Surveyed[]): Promise<Edit[]>;
  /** What the surveyor with this index sees in each draft. */
  observe(surveyor: number, drafts: readonly Surveyed[]): Promise<unknown[]>;
  /** Of the candidates that `permitted` gives. */
  readonly featureNames: readonly string[];
  /** For tuning: the model's candidates that do no harm, for subjects of one sentence each. */
  permitted(subjects: readonly Subject[], weights: readonly number[]): Promise<Candidate[][]>;
  release(): Promise<void>;
}

export async function createEngine(setup: Setup): Promise<Engine> {
  const { device, checkOnly } = setup;
  const model = checkOnly ? undefined : setup.model;
  // On every thread, since the folder may have been replaced after the first one loaded it.
  if (model) await verifyFiles(model.folder, model.manifest);
  const ensemble = model ? await loadEnsemble(model.folder, model.manifest, device) : NO_ENSEMBLE;
  const proposers: Proposer[] = [];
  for (const kind of PROPOSERS) {
    const proposer = await kind.load({ ...setup, model }, ensemble);
    if (proposer) proposers.push(proposer);
  }
  const checks = [...proposers.flatMap(({ check }) => check ?? []), ...CHECKS];
  const surveyors = checkOnly ? [] : proposers.flatMap(({ surveyor }) => surveyor ?? []);
  const tunable = proposers.find((proposer) => proposer.tunable)?.tunable;
  return {
    surveyors,
    featureNames: tunable?.names ?? [],
    lengthOf: (text) =>
      ensemble.members.length > 0
        ? ensemble.vocabulary.lengthOf(text)
        : text.length / CHARACTERS_PER_SUBWORD,
    async permitted(subjects, weights) {
      const lists = await tunable?.of(
        subjects.map(({ sentences }) => sentences[0]),
        weights,
      );
      return subjects.map((subject, i) =>
        (lists?.[i] ?? []).filter(({ words }) => {
          const proposal = reworded(subject.sentences[0], words, subject.draft.context);
          return proposal.text === subject.text || !harmOf(revisionOf(subject, proposal), checks);
        }),
      );
    },
    async edit(drafts) {
      const proposed = checkOnly ? [] : await editDrafts(drafts, proposers, checks);
      const edits = [];
      for (const [i, draft] of drafts.entries())
        edits.push(await finish(draft, proposed[i] ?? inspect(draft, checks)));
      return edits;
    },
    observe: (surveyor, drafts) =>
      surveyors[surveyor].observe(drafts.map((draft) => subjectOf(draft))),
    release: ensemble.release,
  };
}
