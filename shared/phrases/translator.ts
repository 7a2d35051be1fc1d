/** Translates one text with a table, as often as wanted, on several threads. */
import { pMapIterable } from "p-map";
import { range } from "../collections/lists.js";
import { defaultThreads, workersFor } from "../io/threads.js";
import { pack } from "../lm/packed.js";
import type { Words } from "../text/tokenize.js";
import { type DecoderSettings, loadDecoder } from "./load.js";
import { readLanguageModel, readTable } from "./streams.js";
import type { TableLine } from "./table.js";
import { type Batch, decodeBatch, type NBest, type Setup } from "./translator-worker.js";

export interface TranslatorOptions extends DecoderSettings {
  readonly table: string;
  readonly lm: string;
  readonly threads?: number;
}

/** In sentences. */
const BATCH = 50;
/** Fewer are translated before a thread has its copy of the models. */
const WORTH_THREADS = 500;

export async function openTranslator(inputs: readonly Words[], options: TranslatorOptions) {
  const { beam, distortionLimit, threads = defaultThreads() } = options;
  const pairs = await pairsFor(inputs, options.table);
  const model = await readLanguageModel(options.lm);
  const { decoder, weights } = await loadDecoder(pairs, model, options);
  const workers =
    threads > 1 && inputs.length > WORTH_THREADS
      ? workersFor<Batch, NBest[]>(new URL("translator-worker.js", import.meta.url), threads, {
          lines: pairs.map(({ line }) => line),
          lm: pack(model),
          beam,
          distortionLimit,
        } satisfies Setup)
      : undefined;
  const decode = workers?.run ?? ((batch: Batch) => decodeBatch(decoder, batch));

  return {
    featureNames: decoder.featureNames,
    weights,
    /** Each sentence's best translations, in order, some at a time. */
    translate(trial: readonly number[], count = 1): AsyncIterable<NBest[]> {
      const batches = range(0, Math.ceil(inputs.length / BATCH)).map((k) => ({
        inputs: inputs.slice(k * BATCH, (k + 1) * BATCH),
        weights: trial,
        count,
      }));
      return pMapIterable(batches, decode, { concurrency: workers ? 2 * threads : 1 });
    },
    close: async () => workers?.close(),
  };
}

/** Those whose source may stand in the text, which in a large table are few. The first tells how many scores there are. */
async function pairsFor(inputs: readonly Words[], table: string): Promise<TableLine[]> {
  const runsOf = (words: Words) => words.map((_, i) => words.slice(i, i + 2).join(" "));
  const present = new Set(inputs.flatMap((words) => [...words, ...runsOf(words)]));
  const pairs: TableLine[] = [];
  for await (const batch of readTable(table)) {
    for (const pair of batch) {
      if (pairs.length === 0 || runsOf(pair.source.split(" ")).every((run) => present.has(run)))
        pairs.push(pair);
    }
  }
  return pairs;
}
