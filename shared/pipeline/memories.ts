/** A stack's memories are indexed before its documents come, for any pair that those may be in. */
import { randomUUID } from "node:crypto";
import { distinctBy } from "../collections/distinct.js";
import { EmendError, InputError } from "../errors.js";
import type { File } from "../formats/format.js";
import {
  type Declared,
  memoriesOf,
  noUnits,
  pairsDeclared,
  readUnits,
  refuseSwappedUnits,
} from "../job/memory.js";
import { pairName, parseLanguages, primaryLanguage, serves } from "../language/tags.js";
import { checksum } from "../model/manifest.js";
import type { Memory } from "../propose/memory/store/index.js";
import type { Languages } from "../segment.js";
import { unplaced } from "./glossaries.js";
import { keys } from "./layout.js";
import { bytesOf } from "./objects.js";
import { readOptionsFor } from "./pairs.js";
import type { Pipeline } from "./ports.js";
import type { Index, Resource } from "./record.js";
import type { Settings } from "./settings.js";
import type { Storage } from "./storage.js";

/** The approved translations of a file, each with its pair. Throws `InputError` if there are none. */
export async function unitsIn(
  file: File,
  { key, assumed }: Resource,
  settings: Settings,
): Promise<Declared[]> {
  const { only = [], encoding, languages: first } = readOptionsFor(key, settings);
  const usual = assumed ? parseLanguages(assumed) : undefined;
  const options = { languages: usual ?? first, only, encoding };
  const all = readUnits({ name: key, files: [file] }, options);
  if (all.length === 0) throw noUnits(key);
  await refuseSwappedUnits(key, all, usual);
  const units = all.flatMap((unit) => {
    const languages = unit.languages ?? usual;
    if (!languages) throw unplaced(key);
    const isWanted = only.length === 0 || only.some((pair) => serves(languages, pair));
    return isWanted ? { ...unit, languages } : [];
  });
  if (units.length > 0) return units;
  throw new InputError("languages", `${key} has no units for ${only.map(pairName).join(" or ")}.`);
}

/** An index whose files are as they were is kept. */
export async function indexUnits(
  { storage, settings, build }: Pipeline,
  files: readonly { readonly resource: Resource; readonly units: readonly Declared[] }[],
  earlier: readonly Index[],
): Promise<Index[]> {
  const indexes: Index[] = [];
  for (const pairs of servingSets(pairsDeclared(files.flatMap(({ units }) => units)))) {
    const names = new Set(pairs.map(pairName));
    const isOwn = ({ languages }: Declared) => languages && names.has(pairName(languages));
    const own = files.filter(({ units }) => units.some(isOwn));
    const stamp = checksum(JSON.stringify([build, pairs, own.map(({ resource }) => resource)]));
    const kept = earlier.find((index) => index.stamp === stamp);
    if (kept) {
      indexes.push(kept);
      continue;
    }
    const units = own.flatMap((file) => file.units.filter(isOwn));
    const options = { tokenized: settings.tokenized };
    const [{ bytes, ...memory }] = memoriesOf(units, [bareOf(pairs[0])], options);
    const key = keys.index(randomUUID());
    await storage.put(key, bytes);
    indexes.push({ ...memory, key, pairs, stamp });
  }
  return indexes;
}

const bareOf = ({ source, target }: Languages): Languages => ({
  source: primaryLanguage(source),
  target: primaryLanguage(target),
});

/** Which of the pairs can serve a document together: one of their regions, of none, or of another. */
function servingSets(declared: readonly Languages[]): Languages[][] {
  const sets = declared.flatMap((pair) => {
    const bare = bareOf(pair);
    const all = declared.filter((own) => serves(own, bare));
    const general = all.filter(({ target }) => target === primaryLanguage(target));
    return [all.filter((own) => serves(own, pair)), all, general];
  });
  const filled = sets.filter((set) => set.length > 0);
  return distinctBy(filled, (set) => set.map(pairName).join()).distinct;
}

/** The index with all the units that serve a pair, and no others. */
export async function memoriesFor(
  storage: Storage,
  indexes: readonly Index[],
  pair: Languages,
): Promise<Memory[]> {
  const [index] = indexes
    .filter(({ pairs }) => pairs.every((own) => serves(own, pair)))
    .sort((a, b) => b.pairs.length - a.pairs.length);
  if (!index) return [];
  const stored = await bytesOf(storage, index.key);
  if (checksum(stored) !== index.checksum) {
    throw new EmendError("config", `${index.key} is damaged. Upload the memory again, and retry.`);
  }
  // Its arrays are read in place, and must be aligned.
  const bytes = stored.byteOffset === 0 ? stored : new Uint8Array(stored);
  return [{ languages: index.languages, checksum: index.checksum, bytes }];
}
