import { join } from "node:path";
import { type Reading, wordsOf } from "../edit/sentence.js";
import { formatArpa } from "../lm/arpa.js";
import { trainLanguageModel } from "../lm/kneser-ney.js";
import { buildTable } from "../phrases/build.js";
import { createCorpus } from "../phrases/corpus.js";
import { fisherScorer } from "../phrases/prune/fisher.js";
import { inBatches, writeLineBatches } from "../phrases/streams.js";
import { formatPair, type PhrasePair } from "../phrases/table.js";
import type { Triplet } from "../segment.js";

const LONGEST_PHRASE = 4;
/** Alignment takes time with the square of this. */
const LONGEST_SEGMENT = 100;
const LM_ORDER = 3;

/** Writes a pruned mt→pe table and a language model of the post-edits into the folder. */
export async function learnCorrections(
  triplets: readonly Triplet[],
  { languages, tokenized }: Reading,
  folder: string,
) {
  const sides = triplets
    .map(({ mt, pe }) => [mt, pe].map((text) => wordsOf(text, languages.target, tokenized)))
    .filter((both) => both.every((words) => words.length <= LONGEST_SEGMENT));
  const postEdits = sides.map(([, pe]) => pe);
  const corpus = createCorpus(
    sides.map(([mt]) => mt),
    postEdits,
  );

  const significance = fisherScorer(corpus);
  const alpha = Math.log(sides.length) + 0.001;
  const isSignificant = (pair: PhrasePair): boolean =>
    (pair.counts?.[2] ?? 0) > 1 && significance(pair) >= alpha;

  const files = { table: "corrections.gz", languageModel: "post-edits.arpa.gz" };
  await writeLineBatches(
    join(folder, files.table),
    inBatches(pruned(buildTable(corpus, { maxLength: LONGEST_PHRASE }), isSignificant), formatPair),
  );
  await writeLineBatches(
    join(folder, files.languageModel),
    inBatches(formatArpa(trainLanguageModel(postEdits, LM_ORDER))),
  );
  return files;
}

/** Keeps the significant pairs, and the option of leaving a phrase as it is wherever it has a rival. */
function* pruned(
  pairs: Iterable<PhrasePair>,
  isSignificant: (pair: PhrasePair) => boolean,
): Generator<PhrasePair> {
  let group: PhrasePair[] = [];
  function* flush(): Generator<PhrasePair> {
    const kept = group.filter(isSignificant);
    const unchanged = group.find(({ source, target }) => source === target);
    if (
      unchanged &&
      !kept.includes(unchanged) &&
      (kept.length > 0 || !unchanged.source.includes(" "))
    )
      yield unchanged;
    yield* kept;
    group = [];
  }
  for (const pair of pairs) {
    if (pair.source !== group[0]?.source) yield* flush();
    group.push(pair);
  }
  yield* flush();
}
