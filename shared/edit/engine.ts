import { inOrder } from "../decode/weights.js";
import { loadEnsemble } from "../model/ensemble.js";
import { readManifest, type Strictness } from "../model/manifest.js";
import type { Device } from "../model/network.js";
import type { Draft, Edit, Term } from "../segment.js";
import { nestsAlike } from "../text/tags.js";
import { type Choice, choose, type Policy } from "./choose.js";
import { FEATURES } from "./features.js";
import { GUARDS } from "./guards/index.js";
import { createProposing, type Proposing } from "./propose.js";
import { type Sentence, sentencesOf, wordsOf } from "./sentence.js";

export interface Settings {
  readonly model: string;
  readonly glossary: readonly Term[];
  readonly tokenized: boolean;
  readonly strictness: Strictness;
  readonly beam: number;
  readonly device: Device;
}

/** A loaded model, on one thread. */
export interface Engine extends Proposing {
  readonly policy: Policy;
  edit(drafts: readonly Draft[]): Promise<Edit[]>;
  release(): Promise<void>;
}

export async function createEngine(settings: Settings): Promise<Engine> {
  const manifest = await readManifest(settings.model);
  const ensemble = await loadEnsemble(settings.model, manifest, settings.device);
  const reading = { languages: manifest.languages, tokenized: settings.tokenized };
  const proposing = createProposing({
    ...reading,
    ensemble,
    proposers: [],
    features: FEATURES,
    beam: settings.beam,
  });
  const weights = inOrder(proposing.names, manifest.weights);
  const policy = {
    ...reading,
    weights,
    margin: manifest.margins[settings.strictness],
    guards: GUARDS,
  };

  return {
    ...proposing,
    policy,
    release: ensemble.release,
    async edit(drafts) {
      const split = drafts.map((draft) => sentencesOf(draft, reading));
      const lists = await proposing.propose(split.flat(), weights);
      let next = 0;
      return drafts.map((draft, i): Edit => {
        const candidates = split[i].map(() => lists[next++]);
        if (candidates.length === 0) return { outcome: "skipped", reason: "empty" };
        if (candidates.some((list) => list.length === 0))
          return { outcome: "skipped", reason: "too-long" };
        const choices = split[i].map((sentence, k) => choose(sentence, candidates[k], policy));
        return withWarnings(join(draft, split[i], choices), draft, policy);
      });
    },
  };
}

/** Makes one edit of the choices for a draft's sentences. */
function join(
  draft: Draft,
  sentences: readonly Sentence[],
  choices: readonly (Choice | undefined)[],
): Edit {
  const apply = (wanted: readonly Choice[]): string =>
    sentences.reduceRight((text, { start, end }, i) => {
      const choice = choices[i];
      return choice && wanted.includes(choice)
        ? text.slice(0, start) + choice.text + text.slice(end)
        : text;
    }, draft.mt);

  const made = choices.filter((choice) => choice !== undefined && "gain" in choice);
  const text = apply(made);
  if (text === draft.mt) {
    const dropped = choices.filter((choice) => choice !== undefined && "dropped" in choice);
    return dropped.length > 0
      ? { outcome: "unchanged", reason: dropped[0].dropped, proposal: apply(dropped) }
      : { outcome: "unchanged", reason: "no-better" };
  }
  if (!nestsAlike(draft.mt, text)) return { outcome: "unchanged", reason: "tags", proposal: text };
  if (lengthOf(text) > (draft.maxLength ?? Number.POSITIVE_INFINITY))
    return { outcome: "unchanged", reason: "length", proposal: text };
  const gain = made.reduce((sum, choice) => sum + choice.gain, 0);
  const reason = made.find(({ origin }) => origin !== "model")?.origin ?? "model";
  return { outcome: "edited", reason, text, gain: Number(gain.toFixed(3)) };
}

const lengthOf = (text: string): number => [...text.replace(/<\/?\d+\/?>/g, "")].length;

function withWarnings(edit: Edit, draft: Draft, { languages, tokenized, guards }: Policy): Edit {
  const src = wordsOf(draft.src, languages.source, tokenized);
  const translation = wordsOf(
    edit.outcome === "edited" ? edit.text : draft.mt,
    languages.target,
    tokenized,
  );
  const warnings = guards.flatMap((guard) => guard.warn?.(src, translation) ?? []);
  return warnings.length > 0 ? { ...edit, warnings } : edit;
}
