import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, ModelError } from "../errors.js";
import { writeWhole } from "../files.js";
import type { Change } from "../metrics/score.js";
import {
  checksum,
  checksums,
  FORMAT,
  readManifest,
  verifyFiles,
  writeManifest,
} from "../model/manifest.js";
import { readHeader, WEIGHTS } from "../model/network.js";
import { Vocabulary } from "../model/vocabulary.js";
import type { Languages, Triplet } from "../segment.js";
import { seeded } from "../text/random.js";
import { learnVocabulary } from "./bpe.js";
import { copies, correct, noiser, VOCABULARY, VOCABULARY_SIZE, writeCorpora } from "./corpora.js";
import { createJudge } from "./evaluate.js";
import { type Worded, wordedIn } from "./examples.js";
import { runPython, setUpPython, trainingFile } from "./python.js";
import { splitTriplets } from "./split.js";
import { tuneModel } from "./tune-model.js";

export interface TrainOptions {
  /** An empty folder for the new model. */
  readonly out: string;
  /** A folder for prepared data, checkpoints and Python. Training resumes from what is there. */
  readonly work: string;
  readonly languages: Languages;
  readonly name: string;
  /** A model whose vocabulary and weights to start from. Default: none. */
  readonly from?: string;
  /** The longest that gradient descent may take. Default: 45. */
  readonly minutes?: number;
  /** An interpreter that has models/training/requirements.txt. Default: one is set up in `work`. */
  readonly python?: string;
  readonly tokenized?: boolean;
  readonly onProgress?: (share: number) => void;
}

const LEAST_TRIPLETS = 500;
const MOST_FOR_TUNING = 1000;
/** Beyond about ten passes over the real triplets, a network learns them by heart. */
const TRIPLETS_PER_STEP = 4;
const NETWORK = "network";

/** Corpus, input, share early and share late. One network learns to be all three members. */
const SOURCES = [
  ["real", "src+mt", 42, 56],
  ["real", "mt", 6, 6],
  ["real", "src", 22, 14],
  ["noised", "src+mt", 24, 16],
  ["noised", "mt", 2, 2],
  ["correct", "src+mt", 4, 6],
] as const;

/** Trains, exports and tunes a model. Gives its TER against the raw MT's on held-back triplets. */
export async function train(triplets: readonly Triplet[], options: TrainOptions): Promise<Change> {
  const { out, work, languages, tokenized = false, minutes = 45 } = options;
  const split = splitTriplets(triplets, MOST_FOR_TUNING);
  if (split.train.length < LEAST_TRIPLETS) {
    const message = `Training needs at least ${LEAST_TRIPLETS} distinct post-edits beside those held back, but there are ${split.train.length}. Try emend learn.`;
    throw new InputError("too-few-triplets", message);
  }
  const worded = (triplet: Triplet): Worded[] => wordedIn(triplet, { languages, tokenized });
  const start = options.from ? await startingPoint(options.from) : undefined;
  // Other data gets another folder, so that it never resumes from a checkpoint of this data.
  const data = join(
    work,
    checksum(JSON.stringify([split, languages, tokenized, start])).slice(0, 16),
  );
  if (!existsSync(join(data, VOCABULARY)))
    await prepare(data, split.train.flatMap(worded), split.tune.flatMap(worded), start?.merges);

  const merges = await readFile(join(data, VOCABULARY), "utf8");
  const recipe = {
    shape: start?.shape ?? { vocabulary: new Vocabulary(JSON.parse(merges)).size },
    start_from: start?.weights,
    steps: Math.ceil(split.train.length / TRIPLETS_PER_STEP),
    minutes,
    sources: SOURCES.map(([corpus, reads, share, final_share]) => ({
      corpus,
      reads,
      share,
      final_share,
    })),
  };
  await writeFile(join(data, "recipe.json"), JSON.stringify(recipe));
  const python =
    options.python ?? (await setUpPython(join(work, "python"), trainingFile("requirements.txt")));
  const args = [trainingFile("train.py"), join(data, "recipe.json"), data, join(out, NETWORK)];
  await runPython(python, args, (line) => options.onProgress?.(JSON.parse(line).progress));

  await writeWhole(join(out, VOCABULARY), merges);
  const graphs = (await readdir(join(out, NETWORK))).map((name) => `${NETWORK}/${name}`);
  await writeManifest(out, {
    format: FORMAT,
    name: options.name,
    languages,
    vocabulary: VOCABULARY,
    members: (["src+mt", "mt", "src"] as const).map((input) => ({
      name: input,
      input,
      network: NETWORK,
    })),
    weights: { "src+mt": 0.7, mt: 0.2, src: 0.1, pep: 0.3, edits: 0.5 },
    margins: { careful: 0, normal: 0, bold: 0 },
    files: await checksums(out, [VOCABULARY, ...graphs]),
  });
  await writeManifest(out, await tuneModel(split.tune, { model: out, tokenized }));
  const judge = createJudge(split.test, languages, { tokenized });
  return judge.compare(await judge.measure(), await judge.measure(out));
}

async function prepare(
  data: string,
  real: Worded[],
  dev: Worded[],
  merges?: Vocabulary["merges"],
): Promise<void> {
  const random = seeded(1);
  const vocabulary = merges
    ? new Vocabulary(merges)
    : learnVocabulary(
        real.flatMap(({ src, pe }) => [...src, ...pe]),
        VOCABULARY_SIZE,
      );
  const corpora = {
    real,
    noised: copies(real, 3).map(noiser(real, random)),
    correct: real.map(correct),
    dev,
  };
  await writeCorpora(data, vocabulary, corpora, random);
}

async function startingPoint(folder: string) {
  const manifest = await readManifest(folder);
  if (!manifest.vocabulary || manifest.members.length === 0)
    throw new ModelError("no-members", `${folder} has no neural member to start from.`);
  await verifyFiles(folder, manifest);
  const network = resolve(folder, manifest.members[0].network);
  const merges: Vocabulary["merges"] = JSON.parse(
    await readFile(join(folder, manifest.vocabulary), "utf8"),
  );
  return { merges, weights: join(network, WEIGHTS), shape: (await readHeader(network)).shape };
}
