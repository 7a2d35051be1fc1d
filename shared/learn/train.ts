import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { seeded } from "../collections/random.js";
import { InputError, ModelError } from "../errors.js";
import { writeWhole } from "../files.js";
import type { Change } from "../metrics/score.js";
import {
  checksums,
  FORMAT,
  type Manifest,
  readManifest,
  verifyFiles,
  writeManifest,
} from "../model/manifest.js";
import { readHeader, WEIGHTS } from "../model/network.js";
import { Vocabulary } from "../model/vocabulary.js";
import type { Languages, Triplet } from "../segment.js";
import { learnVocabulary } from "./bpe.js";
import { copies, correct, noiser, VOCABULARY, VOCABULARY_SIZE, writeCorpora } from "./corpora.js";
import { createJudge } from "./evaluate.js";
import { type Worded, wordedIn } from "./examples.js";
import { runPython, trainerPython, trainingFile } from "./python.js";
import { DIRECTIONS, FIRST_WEIGHTS, MEMBERS, progressOf, recipeFor } from "./recipes.js";
import { type Split, splitTriplets } from "./split.js";
import { synthesize } from "./synthesize/index.js";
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
  /** More triplets to learn from, as `emend synthesize` makes them: tokenized. */
  readonly artificial?: readonly Triplet[];
  /** The longest that gradient descent may take. Default: 40. */
  readonly minutes?: number;
  /** An interpreter that has models/training/requirements.txt. Default: one is set up in `work`. */
  readonly python?: string;
  readonly tokenized?: boolean;
  readonly onProgress?: (share: number) => void;
}

/** TER on held-back triplets, against the raw MT's and that of the model that it started from. */
export interface Trained {
  /** If not, the model's margins were then raised, so that it edits only when it is told to be bold. */
  readonly helps: boolean;
  readonly mt: Change;
  readonly base?: Change;
}

/** What the networks learn from, and `dev`, by which their best checkpoints are chosen. */
type Sentences = Record<"real" | "supplied" | "dev", readonly Worded[]>;

const LEAST_TRIPLETS = 500;
const MOST_FOR_TUNING = 1000;
/** Of what models/training/train.py resumes from. */
const CHECKPOINT_FORMAT = 2;
const ARTIFICIAL_PER_REAL = 3;
/** A margin, in nats. */
const UNBEATABLE = 10_000;

/** Trains, exports and tunes a model. */
export async function train(triplets: readonly Triplet[], options: TrainOptions): Promise<Trained> {
  const { out, work, languages, tokenized = false, minutes = 40 } = options;
  const split = splitTriplets(triplets, MOST_FOR_TUNING);
  const sentences = sentencesFor(split, options);
  const usable = Math.min(split.train.length, sentences.real.length);
  if (usable < LEAST_TRIPLETS) {
    const message = `Training needs at least ${LEAST_TRIPLETS} distinct post-edits beside those held back, but there are ${usable}. Try emend learn.`;
    throw new InputError("too-few-triplets", message);
  }
  const base = options.from ? await startingPoint(options.from) : undefined;
  // Hidden, so that a search for inputs never takes the packages' own tables for post-edits.
  const python = await trainerPython(join(work, ".venv"), options.python);
  const data = join(work, identityOf(sentences, minutes, base?.checksums));
  if (!existsSync(join(data, VOCABULARY))) await prepare(data, sentences, base?.merges);

  const merges = await readFile(join(data, VOCABULARY), "utf8");
  await writeWhole(join(out, VOCABULARY), merges);
  const shape = base?.shape ?? { vocabulary: new Vocabulary(JSON.parse(merges)).size };
  const files = [VOCABULARY];
  for (const direction of DIRECTIONS) {
    const forward = direction === "backward" ? join(out, "forward", WEIGHTS) : undefined;
    const inherited = base?.weights[direction];
    const recipe = join(data, `${direction}.json`);
    const plan = {
      triplets: sentences.real.length,
      supplied: sentences.supplied.length,
      minutes,
      shape,
      start: inherited ?? forward,
      fineTunes: inherited !== undefined,
    };
    await writeFile(recipe, JSON.stringify(recipeFor(direction, plan)));
    await runPython(python, [trainingFile("train.py"), recipe, data, join(out, direction)], {
      onLine(line) {
        // Libraries print too.
        if (line.startsWith('{"step"'))
          options.onProgress?.(progressOf(direction, JSON.parse(line).progress));
      },
    });
    for (const name of await readdir(join(out, direction))) files.push(`${direction}/${name}`);
  }

  await writeManifest(out, {
    format: FORMAT,
    name: options.name,
    languages,
    vocabulary: VOCABULARY,
    members: MEMBERS,
    wmtHabits: base?.wmtHabits,
    weights: FIRST_WEIGHTS,
    margins: { careful: 0, normal: 0, bold: 0 },
    files: await checksums(out, files),
  });
  const tuned = await tuneModel(split.tune, { model: out, tokenized });
  await writeManifest(out, tuned);
  const judge = createJudge(split.test, languages, { tokenized });
  const result = await judge.measure(out);
  const mt = judge.compare(await judge.measure(), result);
  // Without a clear gain here, the tuned margin may have fitted accidents, and let harm through.
  const helps = (mt.interval?.[1] ?? mt.difference) < 0;
  if (!helps) {
    const margins = { ...tuned.margins, careful: UNBEATABLE, normal: UNBEATABLE };
    await writeManifest(out, { ...tuned, margins });
  }
  return {
    helps,
    mt,
    base: base && judge.compare(await judge.measure(options.from), result),
  };
}

function sentencesFor(split: Split, options: TrainOptions): Sentences {
  const { languages, tokenized = false, artificial = [] } = options;
  const [real, dev, test] = [split.train, split.tune, split.test].map((set) =>
    set.flatMap((triplet) => wordedIn(triplet, { languages, tokenized })),
  );
  const supplied = artificial.flatMap((triplet) =>
    wordedIn(triplet, { languages, tokenized: true }),
  );
  // A sentence that is held back may recur in another segment. Artificial triplets may have been
  // made from it, or by a round trip from its post-edit alone, and may be tokenized otherwise.
  const [sources, postEdits] = (["src", "pe"] as const).map(
    (side) => new Set([...dev, ...test].map((sentence) => sentence[side].join(""))),
  );
  const isNew = ({ src }: Worded): boolean => !sources.has(src.join(""));
  return {
    real: real.filter(isNew),
    supplied: supplied.filter((made) => isNew(made) && !postEdits.has(made.pe.join(""))),
    dev,
  };
}

/** Names a run's folder, so that it never resumes from other data, weights or another schedule. */
function identityOf(sentences: Sentences, minutes: number, base?: Manifest["files"]): string {
  const hash = createHash("sha256").update(JSON.stringify([CHECKPOINT_FORMAT, minutes, base]));
  for (const [name, set] of Object.entries(sentences))
    for (const sentence of set) hash.update(JSON.stringify([name, sentence]));
  return hash.digest("hex").slice(0, 16);
}

async function prepare(
  data: string,
  { real, supplied, dev }: Sentences,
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
    artificial: [...supplied, ...(await synthesize(real, { nearest: ARTIFICIAL_PER_REAL }))],
    noised: copies(real, 3).map(noiser(real, random)),
    correct: real.map(correct),
    dev,
  };
  await writeCorpora(data, vocabulary, corpora, random);
}

async function startingPoint(folder: string) {
  const manifest = await readManifest(folder);
  const [forward, backward] = [
    manifest.members.find(({ rescores }) => rescores !== "backward"),
    manifest.members.find(({ rescores }) => rescores === "backward"),
  ].map((member) => member && resolve(folder, member.network));
  if (!manifest.vocabulary || !forward)
    throw new ModelError("no-members", `${folder} has no neural member to start from.`);
  await verifyFiles(folder, manifest);
  const merges: Vocabulary["merges"] = JSON.parse(
    await readFile(join(folder, manifest.vocabulary), "utf8"),
  );
  return {
    merges,
    weights: { forward: join(forward, WEIGHTS), backward: backward && join(backward, WEIGHTS) },
    shape: (await readHeader(forward)).shape,
    checksums: manifest.files,
    wmtHabits: manifest.wmtHabits,
  };
}
