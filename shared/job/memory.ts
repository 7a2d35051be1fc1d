/** Reads translation memories from files of any bilingual format. */

import { distinctBy } from "../collections/distinct.js";
import { InputError, UsageError } from "../errors.js";
import type { Input, ReadOptions } from "../formats/format.js";
import { openInput } from "../formats/index.js";
import { onlyPairOf, pairName, serves } from "../language/tags.js";
import { buildMemory, type Memory } from "../propose/memory/store/index.js";
import type { Unit } from "../propose/memory/store/units.js";
import { hashOf } from "../propose/memory/words.js";
import type { Draft, Languages, Segment } from "../segment.js";
import { refuseSwapped } from "./direction.js";
import type { Row } from "./sift.js";

/** A unit with the pair that its file declares. */
export type Declared = Unit & Pick<Draft, "languages">;

/** The approved translations of an input. Any damaged part is an error. */
export function readUnits(input: Input, options: ReadOptions): Declared[] {
  return openInput(input, options).parts.flatMap((part) => {
    if ("error" in part) throw part.error;
    return unitsAmong(part.document.segments);
  });
}

/** With the name of their `file`, they say where they stood. */
export function unitsAmong(
  segments: readonly Segment[],
  file?: string,
): (Declared & { row?: Row })[] {
  const around = neighboursIn(segments);
  return segments.flatMap(({ id, src, mt, pe, key, languages, approved, changed, skip }, i) => {
    const target = pe ?? (approved ? mt : "");
    if (skip === "other-language" || !src.trim() || !target.trim()) return [];
    const raw = pe && mt.trim() ? mt : undefined;
    return {
      src,
      target,
      mt: raw,
      key,
      languages,
      changed,
      neighbours: around[i],
      ...(file && { row: { file, id } }),
    };
  });
}

/** The pairs that the units declare, each once. */
export const pairsDeclared = (units: readonly Declared[]): Languages[] =>
  distinctBy([...new Set(units.flatMap(({ languages }) => languages ?? []))], pairName).distinct;

/**
 * Prepares a memory for each of the `pairs`, or else for each that the units declare. Units that name
 * none serve the pair that the user named, or else the only one. Throws where that leaves doubt.
 */
export function memoriesOf(
  units: readonly Declared[],
  pairs: readonly Languages[] = pairsDeclared(units),
  { languages: named, tokenized = false }: { languages?: Languages; tokenized?: boolean } = {},
): Memory[] {
  const only = named ?? onlyPairOf(pairs);
  if (!only && units.some(({ languages }) => !languages)) {
    const message = "A memory names no languages, and the job has no one pair. Pass --languages.";
    throw new UsageError("languages", message);
  }
  const declared = pairsDeclared(units);
  // Documents in de and de-CH share a memory, unless some units serve only one of them.
  const servings = distinctBy(pairs, (pair) =>
    [only, ...declared].map((own) => own !== undefined && serves(own, pair)).join(),
  ).distinct;
  const memories = servings.flatMap((pair) => {
    const own = units.filter(({ languages = only }) => languages && serves(languages, pair));
    const [languages] = [...pairsDeclared(own), ...(only && serves(only, pair) ? [only] : [])].sort(
      (a, b) => b.target.length - a.target.length,
    );
    return own.length > 0 ? buildMemory(own, { languages, tokenized }) : [];
  });
  if (memories.length > 0 || units.length === 0 || pairs.length === 0) return memories;
  const message = `The memory is ${declared.map(pairName).join(", ")}, but the job is ${pairs.map(pairName).join(", ")}.`;
  throw new UsageError("languages", message);
}

/** Throws `InputError` if the units that name no languages go against the pair that is `assumed` for them. */
export async function refuseSwappedUnits(
  name: string,
  units: readonly Declared[],
  assumed?: Languages,
): Promise<void> {
  const unnamed = units.filter(({ languages }) => !languages);
  if (assumed) await refuseSwapped(`The memory ${name}`, unnamed, assumed);
}

export const noUnits = (name: string): InputError =>
  new InputError(
    "no-units",
    `${name} holds no approved translation. Those are confirmed XLIFF segments, PO entries that are not fuzzy, TMX units not marked as MT, a table's translations, and a text set's .pe file.`,
  );

/** Each segment's neighbours. One source's several targets, such as plural forms, stand side by side and share theirs. */
export function neighboursIn(segments: readonly Segment[]): NonNullable<Draft["neighbours"]>[] {
  const hashes = segments.map(({ src }) => hashOf(src.trim()));
  const [before, after] = [hashes, hashes.toReversed()].map((all) => {
    let other = 0;
    return all.map((hash, i) => {
      if (i > 0 && all[i - 1] !== hash) other = all[i - 1];
      return other;
    });
  });
  return before.map((hash, i) => [hash, after[after.length - 1 - i]]);
}
