import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { UsageError } from "../errors.js";
import { replaceFolder } from "../files.js";
import { type Learned, learn } from "../learn/learn.js";
import { embeddedModel, MANIFEST, readManifest } from "../model/manifest.js";
import { loadTriplets, type TripletOptions } from "./triplets.js";

export interface LearnFilesOptions extends TripletOptions {
  /** The new model's folder. A learned model that is there is replaced, and its blocks are kept. */
  readonly out: string;
  /** A model folder to build on, or `none`. Default: the embedded model. */
  readonly base?: string;
  readonly tokenized?: boolean;
  readonly threads?: number;
}

/** Learns a model from post-edited files. The folder changes only once the model is complete. */
export async function learnFiles(
  paths: readonly string[],
  options: LearnFilesOptions,
): Promise<Learned> {
  const out = resolve(options.out);
  const blocked = await blocksIn(out);
  const base = options.base === "none" ? undefined : (options.base ?? embeddedModel());
  const { triplets, languages } = await loadTriplets(paths, options, base);
  return replaceFolder(out, (fresh) =>
    learn(triplets, { ...options, out: fresh, base, languages, blocked, name: basename(out) }),
  );
}

/** Refuses a folder that holds anything but a learned model, since it is about to be replaced. */
async function blocksIn(out: string) {
  const entries = existsSync(out) ? await readdir(out) : [];
  const manifest = entries.includes(MANIFEST) ? await readManifest(out) : undefined;
  const own = manifest?.learned
    ? [MANIFEST, ...Object.keys(manifest.files).map((name) => name.split("/")[0])]
    : [];
  const other = entries.find((entry) => !own.includes(entry) && entry !== ".DS_Store");
  if (other)
    throw new UsageError(
      "out",
      `${out} holds ${other}, which is no part of a learned model. Choose an empty folder.`,
    );
  return manifest?.learned?.blocked;
}
