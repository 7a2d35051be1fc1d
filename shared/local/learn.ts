import { mkdir, readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "../errors.js";
import { replaceFolder } from "../files.js";
import { type LeftOut, leftOutText, sift, siftUnits } from "../job/sift.js";
import { serves } from "../language/tags.js";
import { type Learned, learn } from "../learn/learn.js";
import { addLessons, type LessonCounts } from "../learn/lessons.js";
import { embeddedModel, readManifest } from "../model/manifest.js";
import { replaceable } from "./models.js";
import { type OpinionOptions, type Trusted, withOpinions } from "./opinions.js";
import { modeOf } from "./outputs.js";
import { loadTriplets, type TripletOptions } from "./triplets.js";

export interface LearnFilesOptions extends Omit<TripletOptions, "withUnits">, OpinionOptions {
  /** The new model's folder. A learned model that is there is replaced, and its blocks are kept. */
  readonly out: string;
  /** A model folder to build on, or `none`. Default: the embedded model, if it covers the pair. */
  readonly base?: string;
  readonly tokenized?: boolean;
  readonly threads?: number;
  readonly onProgress?: (share: number) => void;
}

const UNREAD = "it stands in a long stretch with no change, which seems unread";

/** Learns a model from post-edited files. The folder changes only once the model is complete. */
export async function learnFiles(
  paths: readonly string[],
  options: LearnFilesOptions,
): Promise<
  Learned & {
    readonly hasBase: boolean;
    readonly lessons: LessonCounts;
    readonly units: number;
    readonly leftOut: readonly LeftOut[];
  } & Trusted
> {
  const out = resolve(options.out);
  const blocked = (await replaceable(out, ({ learned }) => learned !== undefined))?.learned
    ?.blocked;
  let base = options.base === "none" ? undefined : options.base;
  const {
    triplets: all,
    rejected,
    units: approved,
    unread,
    languages,
  } = await loadTriplets(paths, { ...options, withUnits: true }, base);
  const sifted = [sift(all, languages), siftUnits(approved, languages)] as const;
  const [{ kept: triplets }, { kept: units }] = sifted;
  const leftOut = [
    ...sifted.flatMap((own) => own.leftOut),
    ...unread.map((row) => ({ ...row, reason: UNREAD })),
  ];
  if (triplets.length + rejected.length + units.length === 0)
    throw new InputError(
      "no-triplets",
      ["There is nothing to learn from.", ...leftOutText(leftOut)].join("\n"),
    );
  if (!options.base && serves((await readManifest(embeddedModel())).languages, languages))
    base = embeddedModel();
  const { triplets: advised, llm } = await withOpinions(triplets, languages, options);
  const mode = await modeOf((await Promise.all(paths.map(withContents))).flat());
  const learned = await replaceFolder(out, async (fresh) => {
    // The model holds the files' text, so only those who can read them may enter its folder.
    await mkdir(fresh, { mode: mode | ((mode & 0o444) >> 2) });
    return {
      ...(await learn(advised, {
        ...options,
        out: fresh,
        base,
        languages,
        units,
        blocked,
        name: basename(out),
      })),
      // After the test, whose segments they would give away.
      lessons: await addLessons(fresh, triplets, rejected),
    };
  });
  const { opinion } = await readManifest(out);
  return {
    ...learned,
    hasBase: base !== undefined,
    units: triplets.length + units.length,
    leftOut,
    opinion,
    llm,
  };
}

/** A file, or a folder and all that is in it. */
async function withContents(path: string): Promise<string[]> {
  const names = await readdir(path, { recursive: true }).catch(() => []);
  return [path, ...names.map((name) => join(path, name))];
}
