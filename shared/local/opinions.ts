import { createEditor, type EditorOptions, NO_MODEL } from "../edit/editor.js";
import { sampled } from "../learn/opinion.js";
import { openLlm } from "../llm/index.js";
import type { LlmOptions } from "../llm/settings.js";
import type { Manifest } from "../model/manifest.js";
import { counted } from "../report/figures.js";
import { destinationText, llmText } from "../report/llm.js";
import { type LlmSummary, llmSummary } from "../report/llm-use.js";
import type { Languages, Triplet } from "../segment.js";

export interface OpinionOptions {
  /** An LLM to ask for a second opinion. Without one, no text leaves the machine. */
  readonly llm?: LlmOptions;
  /** Called before any text is sent, with a sentence that says where it goes. */
  readonly onSend?: (notice: string) => void;
}

/** Gives a sample of the triplets an LLM's translation of them as their alternative. It never sees a post-edit. */
export async function withOpinions(
  triplets: readonly Triplet[],
  languages: Languages,
  {
    llm: settings,
    onSend,
    tokenized,
    threads,
    estimator,
  }: OpinionOptions & Pick<EditorOptions, "tokenized" | "threads" | "estimator">,
): Promise<{ triplets: readonly Triplet[]; llm?: LlmSummary }> {
  if (!settings) return { triplets };
  // A model folder gets passed around, so it is no place to keep replies.
  const llm = await openLlm(settings, { get: async () => undefined, put: async () => {} });
  onSend?.(destinationText(llm.use()));
  const asked = sampled(
    triplets.filter(({ locked, alternative }) => !locked && alternative === undefined),
  );
  const editor = llm.advise(
    await createEditor({ model: NO_MODEL, languages, tokenized, threads, estimator }),
  );
  const edits = await editor
    .edit(asked.map(({ src, mt }) => ({ src, mt, languages })))
    .finally(editor.close);
  const opinions = new Map(asked.map((triplet, i) => [triplet, edits[i].llm]));
  const advised = triplets.map((triplet) => {
    const opinion = opinions.get(triplet);
    return opinion && "translation" in opinion
      ? { ...triplet, alternative: opinion.translation }
      : triplet;
  });
  return {
    triplets: advised,
    llm: llmSummary(llm.use(), edits),
  };
}

/** What came of the second translations among the post-edits, if there were any. */
export interface Trusted extends Pick<Manifest, "opinion"> {
  readonly llm?: LlmSummary;
}

export function trustedText({ opinion, llm }: Trusted): string[] {
  const used = llm ? llmText(llm) : [];
  if (!opinion) return used;
  const verdict = [
    "less will be taken of it than usual",
    "its margin stays as it is",
    "more will be taken of it than usual",
  ];
  return [
    ...used,
    `Going by ${counted(opinion.differences, "difference")} of the second opinion, ${verdict[1 + Math.sign(opinion.lenience)]}.`,
  ];
}
