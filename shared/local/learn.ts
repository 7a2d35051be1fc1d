import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../errors.js";
import { type Learned, learn } from "../learn/learn.js";
import { embeddedModel, MANIFEST, readManifest } from "../model/manifest.js";
import type { Languages, Triplet } from "../segment.js";
import { commonest } from "../text/counts.js";
import { loadDetector } from "../text/detect.js";
import { sameLanguage } from "../text/language.js";
import { loadTriplets } from "./triplets.js";

export interface LearnFilesOptions {
  /** The new model's folder. A learned model that is there is replaced, and its blocks are kept. */
  readonly out: string;
  /** A model folder to build on, or `none`. Default: the embedded model. */
  readonly base?: string;
  /** Default: the base's, or else those that the text is in. */
  readonly languages?: Languages;
  readonly tokenized?: boolean;
  readonly columns?: readonly string[];
  readonly threads?: number;
}

const SAMPLED_SEGMENTS = 200;

/** Learns a model from post-edited files. The folder changes only once the model is complete. */
export async function learnFiles(
  paths: readonly string[],
  options: LearnFilesOptions,
): Promise<Learned> {
  const out = resolve(options.out);
  const blocked = await blocksIn(out);
  const base = options.base === "none" ? undefined : (options.base ?? embeddedModel());
  const usual = (await readManifest(base ?? embeddedModel())).languages;
  const triplets = await loadTriplets(paths, {
    languages: options.languages ?? usual,
    columns: options.columns,
  });
  const languages = options.languages ?? (await languagesOf(triplets));
  if (
    base &&
    !(sameLanguage(languages.source, usual.source) && sameLanguage(languages.target, usual.target))
  ) {
    const message = `The text is ${languages.source}-${languages.target}, but the base covers ${usual.source}-${usual.target}. Pass --base none, or --languages if that is wrong.`;
    throw new UsageError("languages", message);
  }

  await mkdir(dirname(out), { recursive: true });
  const work = await mkdtemp(join(dirname(out), ".emend-"));
  try {
    const fresh = join(work, "new");
    const learned = await learn(triplets, {
      ...options,
      out: fresh,
      base,
      languages,
      blocked,
      name: basename(out),
    });
    if (existsSync(out)) await rename(out, join(work, "old"));
    await rename(fresh, out);
    return learned;
  } finally {
    await rm(work, { recursive: true });
  }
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

async function languagesOf(triplets: readonly Triplet[]): Promise<Languages> {
  const detector = await loadDetector();
  const step = Math.ceil(triplets.length / SAMPLED_SEGMENTS);
  const sample = triplets.filter((_, i) => i % step === 0);
  const [source, target] = (["src", "pe"] as const).map((side) => {
    const votes = sample.map((triplet) => detector.languageOf(triplet[side])).filter(Boolean);
    return commonest(votes, 1)[0];
  });
  if (!source || !target)
    throw new UsageError("languages", "The text's languages can't be told. Pass --languages.");
  return { source, target };
}
