import { InputError } from "../errors.js";
import type { ReadOptions } from "../formats/format.js";
import { readTriplets } from "../pipeline/job.js";
import type { Triplet } from "../segment.js";
import { findInputs, loadInput } from "./find.js";

/** The post-edited segments of these files, folders and zips. */
export async function loadTriplets(
  paths: readonly string[],
  options: ReadOptions,
): Promise<Triplet[]> {
  const triplets: Triplet[][] = [];
  for (const found of await findInputs(paths))
    triplets.push(readTriplets(await loadInput(found), options));
  if (triplets.every((some) => some.length === 0)) {
    const message = `${paths.join(", ")} holds no segment with a source, its raw MT and a post-edit. A text set needs its .pe file.`;
    throw new InputError("no-triplets", message);
  }
  return triplets.flat();
}
