import { existsSync, readdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { UsageError } from "../errors.js";
import { replaceFolder } from "../files.js";
import { type TrainOptions, train } from "../learn/train.js";
import type { Change } from "../metrics/score.js";
import { embeddedModel } from "../model/manifest.js";
import { loadTriplets, type TripletOptions } from "./triplets.js";

export type TrainFilesOptions = Omit<TrainOptions, "work" | "name" | "languages"> & TripletOptions;

/** Trains a model on post-edited files. `from` may also be `embedded`. */
export async function trainFiles(
  paths: readonly string[],
  options: TrainFilesOptions,
): Promise<Change> {
  const out = resolve(options.out);
  if (existsSync(out) && readdirSync(out).length > 0) {
    throw new UsageError("out", `${out} is not empty. Choose another folder for the model.`);
  }
  const from = options.from === "embedded" ? embeddedModel() : options.from;
  const { triplets, languages } = await loadTriplets(paths, options, from);
  return replaceFolder(out, (fresh) =>
    train(triplets, {
      ...options,
      out: fresh,
      work: `${out}.work`,
      name: basename(out),
      from,
      languages,
    }),
  );
}
