import { collect } from "../io/lines.js";
import { parallelLines } from "../phrases/corpus.js";
import { openTranslator, type TranslatorOptions } from "../phrases/translator.js";
import type { Words } from "../text/tokenize.js";
import { type TuningOptions, tuneWeights } from "./tune.js";

const NBEST = 50;

/** A phrase decoder's weights by name, tuned toward TER. */
export async function tuneTable(
  source: readonly Words[],
  references: readonly Words[],
  { table, lm, beam, threads, rounds }: TranslatorOptions & TuningOptions,
): Promise<Record<string, number>> {
  parallelLines({ source, references });
  const translator = await openTranslator(source, { table, lm, beam, threads });
  const decode = (trial: readonly number[]) => collect(translator.translate(trial, NBEST));
  const tuned = await tuneWeights(decode, references, translator.weights, { rounds }).finally(
    translator.close,
  );
  return Object.fromEntries(translator.featureNames.map((name, i) => [name, tuned[i]]));
}
