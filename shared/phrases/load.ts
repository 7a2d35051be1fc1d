import { readFile } from "node:fs/promises";
import { InputError } from "../errors.js";
import type { LanguageModel } from "../lm/model.js";
import { type DecoderOptions, PhraseDecoder, type Translation } from "./decoder.js";
import { formatScore, type PhrasePair } from "./table.js";

export interface DecoderSettings extends Pick<DecoderOptions, "beam" | "distortionLimit"> {
  /** A JSON file of weights by feature name. */
  readonly weights?: string;
}

export async function loadDecoder(
  pairs: readonly PhrasePair[],
  model: LanguageModel,
  { weights, beam, distortionLimit }: DecoderSettings,
): Promise<{ decoder: PhraseDecoder; weights: number[] }> {
  const decoder = new PhraseDecoder(pairs, model, { beam, distortionLimit });
  return { decoder, weights: decoder.weightsFrom(weights ? await readWeights(weights) : {}) };
}

async function readWeights(path: string): Promise<Record<string, number>> {
  // Loading zod takes a tenth of a second, which pruning without weights need not pay.
  const { z } = await import("zod");
  const text = new TextDecoder().decode(await readFile(path));
  try {
    return z.record(z.string(), z.number()).parse(JSON.parse(text));
  } catch (cause) {
    const message = `${path} must be JSON with a number for each feature, such as {"lm": 0.4}.`;
    throw new InputError("weights", message, { cause });
  }
}

/** Sentence n's list in Moses's n-best format. */
export function nbestLines(
  n: number,
  list: readonly Omit<Translation, "phrases">[],
  names: readonly string[],
): string[] {
  return list.map(({ words, features, score }) => {
    const values = features.map((value, i) => `${names[i]}= ${formatScore(value)}`);
    return [n, words.join(" "), values.join(" "), formatScore(score)].join(" ||| ");
  });
}
