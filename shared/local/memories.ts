import type { ReadOptions } from "../formats/format.js";
import {
  type Declared,
  memoriesOf,
  noUnits,
  pairsDeclared,
  readUnits,
  refuseSwappedUnits,
} from "../job/memory.js";
import { onlyPairOf } from "../language/tags.js";
import { checkUnits, type Memory } from "../propose/memory/store/index.js";
import type { Languages } from "../segment.js";
import { findInputs, loadInput } from "./find.js";

export interface MemoryOptions extends Pick<ReadOptions, "encoding"> {
  /** The pair to take, and that of a file that names none. Default: every pair. */
  readonly languages?: Languages;
  readonly tokenized?: boolean;
}

/** Which language of a file is its source, where neither it nor the user says. */
const USUAL: Languages = { source: "en", target: "de" };

export interface MemoryFile {
  readonly name: string;
  readonly units: readonly Declared[];
}

/** The approved translations of these files, folders and zips. Each path must have some. */
export async function loadUnits(
  paths: readonly string[],
  { languages, encoding }: MemoryOptions,
): Promise<MemoryFile[]> {
  const options = { languages: languages ?? USUAL, only: languages && [languages], encoding };
  const files: MemoryFile[] = [];
  let count = 0;
  for (const path of paths) {
    const before = count;
    for (const found of await findInputs([path])) {
      const units = readUnits(await loadInput(found), options);
      files.push({ name: found.name, units });
      count += units.length;
      checkUnits(count);
    }
    if (count === before) throw noUnits(path);
  }
  return files;
}

/** As `memoriesOf`, for files that may have been saved the wrong way round. */
export async function memoriesIn(
  files: readonly MemoryFile[],
  pairs: readonly Languages[] | undefined,
  options: MemoryOptions,
): Promise<Memory[]> {
  const all = files.flatMap(({ units }) => units);
  const assumed = options.languages ?? onlyPairOf(pairs ?? pairsDeclared(all));
  for (const { name, units } of files) await refuseSwappedUnits(name, units, assumed);
  return memoriesOf(all, pairs, options);
}

/** Prepares translation memories for `createEditor`: one for each pair. */
export async function loadMemories(
  paths: readonly string[],
  options: MemoryOptions = {},
): Promise<Memory[]> {
  const { languages } = options;
  return memoriesIn(await loadUnits(paths, options), languages && [languages], options);
}
