import { pMapIterable } from "p-map";
import { range } from "../collections/lists.js";
import { InputError } from "../errors.js";
import { writeLineBatches } from "../io/lines.js";
import { defaultThreads, workersFor } from "../io/threads.js";
import { align } from "./align.js";
import { createFormatter } from "./build-worker.js";
import type { Corpus } from "./corpus.js";
import { countPairs, ROW } from "./count.js";
import type { Alignment } from "./links.js";
import { createScorer } from "./score.js";
import type { PhrasePair } from "./table.js";

export interface BuildOptions {
  /** By default the corpus is aligned here. */
  readonly alignments?: readonly Alignment[];
  /** The most words on either side of a pair: 7 by default, and 30 at most. */
  readonly maxLength?: number;
}

const counted = (corpus: Corpus, { alignments = align(corpus), maxLength = 7 }: BuildOptions) =>
  countPairs(corpus, alignments, maxLength);

/** Gives a corpus's phrase pairs with Moses's four scores, one at a time, in Moses's order. */
export function buildTable(
  corpus: Corpus,
  options: BuildOptions = {},
): Generator<Required<PhrasePair>> {
  const { legend, rows } = counted(corpus, options);
  return createScorer(legend)(rows);
}

/** In pairs. */
const BATCH = 2000;
/** Fewer are written before a thread has started. */
export const WORTH_THREADS = 100_000;

/** Writes the same pairs to a file, scoring them on several threads. Gives their number. */
export async function writeTable(
  path: string,
  corpus: Corpus,
  { threads = defaultThreads(), ...options }: BuildOptions & { readonly threads?: number },
): Promise<number> {
  const { legend, rows } = counted(corpus, options);
  const count = rows.length / ROW;
  if (count === 0) throw new InputError("empty", "No words are aligned, so there is no table.");
  const workers =
    threads > 1 && count > WORTH_THREADS
      ? workersFor<Int32Array, string>(new URL("build-worker.js", import.meta.url), threads, legend)
      : undefined;
  const format = workers?.run ?? createFormatter(legend);
  const batches = pMapIterable(
    range(0, Math.ceil(count / BATCH)),
    async (k) => [await format(rows.slice(k * BATCH * ROW, (k + 1) * BATCH * ROW))],
    { concurrency: workers ? 4 * threads : 1 },
  );
  await writeLineBatches(path, batches).finally(() => workers?.close());
  return count;
}
