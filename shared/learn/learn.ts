import { rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError, UsageError } from "../errors.js";
import type { Calibration } from "../estimate/calibration.js";
import { inBatches, writeLineBatches } from "../io/lines.js";
import { defaultThreads, workersFor } from "../io/threads.js";
import type { Statistics } from "../metrics/metric.js";
import type { Change } from "../metrics/score.js";
import {
  checksums,
  copyModel,
  FORMAT,
  MANIFEST,
  type Manifest,
  readManifest,
  verifyFiles,
  writeManifest,
} from "../model/manifest.js";
import type { Correction } from "../propose/corrections/corrector.js";
import type { Unit } from "../propose/memory/store/units.js";
import type { Languages, Triplet } from "../segment.js";
import { CORRECTIONS, learnCorrections } from "./corrections.js";
import type { Task } from "./corrections-worker.js";
import { createJudge } from "./evaluate.js";
import { learnMemory } from "./memory/index.js";
import { learnOpinion } from "./opinion.js";
import { learnRisk } from "./risk.js";
import { splitTriplets } from "./split.js";
import { tuneModel } from "./tune-model.js";

export interface LearnOptions {
  /** An empty folder for the new model. */
  readonly out: string;
  /** The folder of a model to build on. Without one, the new model has no neural member. */
  readonly base?: string;
  readonly languages: Languages;
  /** Default: `learned`. */
  readonly name?: string;
  /** Default: false. */
  readonly tokenized?: boolean;
  /** Approved translations that have no raw MT, for the memory. */
  readonly units?: readonly Unit[];
  /** Corrections never to make. */
  readonly blocked?: readonly Correction[];
  /** The folder of another model to compare the new one with, such as its last version. */
  readonly rival?: string;
  /** Whether to calibrate the estimator's risk on the post-edits. Default: true. */
  readonly estimator?: boolean;
  readonly threads?: number;
  /** Of tuning, which takes most of the time. */
  readonly onProgress?: (share: number) => void;
}

export interface Learned {
  /** How many distinct triplets were put to each use. The memory holds them all. */
  readonly counts: { readonly train: number; readonly tune: number; readonly test: number };
  /** TER on the test part with the corrections. Absent if there was too little to learn them from. */
  readonly against?: { readonly mt: Change; readonly base: Change };
  /** TER on the test part, of the rival and of the model as written. Absent if that part is empty. */
  readonly againstRival?: Change;
  /** Corrections that do not beat the base are left out of the model. */
  readonly hasCorrections: boolean;
  /** Absent if there was too little to calibrate on. */
  readonly risk?: Calibration;
}

/** With fewer, too little is held back to tune and judge corrections. */
export const LEAST_TRIPLETS = 400;
/** Neural members make each segment some twenty times as costly. */
const MOST_FOR_TUNING = { alone: 2000, onBase: 500 };
/** The folder, within a learned model, of the model that it was built on. */
export const BASE = "base";
const MEMORY = "memory.jsonl.gz";

/** Where tuning starts: make a correction if editors have made it more often than not. */
const FIRST_WEIGHTS = {
  "table:lm": 0.1,
  "table:words": 0.3,
  "table:inverse-phrase": 0.2,
  "table:odds": 0.3,
  "table:score-5": 2,
  classes: 0.1,
  "trigger-probability": 0.5,
  "trigger-odds": 0.5,
};

/** Learns a customer's model from post-edits: a memory, corrections, and weights to go with them. */
export async function learn(triplets: readonly Triplet[], options: LearnOptions): Promise<Learned> {
  const {
    out,
    base,
    languages,
    rival,
    threads,
    tokenized = false,
    blocked = [],
    units = [],
  } = options;
  const inherited = base ? await adopt(base, out) : undefined;
  const memory = inBatches(triplets, ({ src, mt, pe, key }: Triplet & Pick<Unit, "key">) =>
    JSON.stringify({ src, mt, pe, key }),
  );
  await writeLineBatches(join(out, MEMORY), memory);
  const risk =
    options.estimator === false
      ? undefined
      : await learnRisk(triplets, { languages, tokenized, threads });
  const { train, tune, test } = splitTriplets(
    triplets,
    base ? MOST_FOR_TUNING.onBase : MOST_FOR_TUNING.alone,
  );
  const isEnough = train.length + tune.length + test.length >= LEAST_TRIPLETS;
  const correcting: Task = [
    train,
    { languages: inherited?.languages ?? languages, tokenized },
    out,
  ];
  const stored = await besideCorrections(isEnough ? correcting : undefined, threads, () =>
    learnMemory(triplets, units, { languages, tokenized }, out),
  );
  const learned = {
    base: inherited?.files[`${BASE}/${MANIFEST}`],
    tokenized,
    memory: MEMORY,
    risk,
    ...stored.learned,
    blocked: [...blocked],
  };
  const plain: Manifest = {
    ...(inherited ?? {
      format: FORMAT,
      languages,
      members: [],
      weights: {},
      margins: { careful: 0, normal: 0, bold: 0 },
    }),
    ...(await learnOpinion(triplets, { languages, tokenized, estimator: options.estimator })),
    name: options.name ?? "learned",
    learned,
    files: { ...inherited?.files, ...stored.files, ...(await checksums(out, [MEMORY])) },
  };
  await writeManifest(out, plain);

  const judge = createJudge(test, plain.languages, { tokenized, threads });
  const counts = { train: train.length, tune: tune.length, test: judge.segments };
  const challenge = async (own?: readonly Statistics[]): Promise<Change | undefined> =>
    rival && judge.segments > 0
      ? judge.compare(await judge.measure(rival), own ?? (await judge.measure(out)))
      : undefined;
  if (!isEnough) return { counts, risk, againstRival: await challenge(), hasCorrections: false };

  await writeManifest(out, {
    ...plain,
    learned: { ...learned, corrections: CORRECTIONS },
    weights: { ...plain.weights, ...FIRST_WEIGHTS },
    files: { ...plain.files, ...(await checksums(out, Object.values(CORRECTIONS))) },
  });
  const dropCorrections = async (): Promise<void> => {
    await writeManifest(out, plain);
    for (const name of Object.values(CORRECTIONS)) await rm(join(out, name));
  };
  try {
    await writeManifest(
      out,
      await tuneModel(tune, { model: out, tokenized, threads, onProgress: options.onProgress }),
    );
  } catch (error) {
    if (!(error instanceof InputError && error.code === "too-few-triplets")) throw error;
    // Segments whose sentences were split or joined can't be tuned on, but are worth remembering.
    await dropCorrections();
    return { counts, risk, againstRival: await challenge(), hasCorrections: false };
  }

  const [mt, result] = [await judge.measure(), await judge.measure(out)];
  const uncorrected = base ? await judge.measure(base) : mt;
  const against = { mt: judge.compare(mt, result), base: judge.compare(uncorrected, result) };
  const hasCorrections = against.base.difference < 0;
  if (!hasCorrections) await dropCorrections();
  const againstRival = await challenge(hasCorrections ? result : uncorrected);
  return { counts, risk, against, againstRival, hasCorrections };
}

/** Does some work while another thread, if there may be one, learns the corrections. */
async function besideCorrections<Result>(
  task: Task | undefined,
  threads = defaultThreads(),
  work: () => Promise<Result>,
): Promise<Result> {
  const workers = workersFor<Task, void>(new URL("corrections-worker.js", import.meta.url), 1);
  try {
    if (task && threads > 1) {
      const both = [workers.run(task), work()] as const;
      // Either may still be writing when the other fails.
      await Promise.allSettled(both);
      return (await Promise.all(both))[1];
    }
    if (task) await learnCorrections(...task);
    return await work();
  } finally {
    await workers.close();
  }
}

/** Copies the base into the new model, and gives its manifest as seen from there. */
async function adopt(base: string, out: string): Promise<Manifest> {
  const manifest = await readManifest(base);
  if (manifest.learned) {
    const message = `${base} was itself learned, and its corrections would be lost. Learn from its files and the new ones together, on the model that it was built on.`;
    throw new UsageError("base", message);
  }
  await verifyFiles(base, manifest);
  const inBase = (name: string): string => `${BASE}/${name}`;
  const names = await copyModel(base, join(out, BASE));
  return {
    ...manifest,
    vocabulary: manifest.vocabulary && inBase(manifest.vocabulary),
    members: manifest.members.map((member) => ({ ...member, network: inBase(member.network) })),
    files: await checksums(out, names.map(inBase)),
  };
}
