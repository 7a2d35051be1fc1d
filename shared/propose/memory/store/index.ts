/** A translation memory, prepared for editing. */

import { listAt } from "../../../collections/arrays.js";
import { InputError } from "../../../errors.js";
import { type Conventions, parse } from "../../../language/sentence.js";
import { checksum } from "../../../model/manifest.js";
import { align } from "../../../phrases/align.js";
import { createCorpus } from "../../../phrases/corpus.js";
import type { Languages } from "../../../segment.js";
import { stemOf, termsOf } from "../words.js";
import { buildLexicon, type Lexicon } from "./lexicon.js";
import { pack, unpack } from "./pack.js";
import { indexSources, type Sources } from "./sources.js";
import { storeUnits, type Unit, type Units } from "./units.js";
import { findWording, type Wording } from "./wording.js";

/** The memory of one pair. Its bytes are shared between threads, and are all that a file needs to hold. */
export interface Memory {
  readonly languages: Languages;
  readonly checksum: string;
  readonly bytes: Uint8Array;
}

/** What a memory's bytes hold. */
export interface Store extends Conventions {
  readonly units: Units;
  readonly sources: Sources;
  /** Without these two, it gives exact matches only. */
  readonly lexicon?: Lexicon;
  readonly wording: readonly Wording[];
}

export const MOST_UNITS = 2_000_000;
/** The words that a lexicon is learned from: about so many of the sources, from all over the memory. */
const MOST_ALIGNED_WORDS = 1_500_000;
const LONGEST_ALIGNED = 100;

export function checkUnits(count: number): void {
  if (count <= MOST_UNITS) return;
  const message = `The memories have more than ${MOST_UNITS.toLocaleString("en")} units. Leave out the oldest, or those of other products.`;
  throw new InputError("too-large", message);
}

export function buildMemory(
  units: readonly Unit[],
  { languages, tokenized }: Conventions,
  { exactOnly = false } = {},
): Memory {
  checkUnits(units.length);
  const conventions = { languages, tokenized };
  const sources = indexSources(units.length, (n) =>
    termsOf(parse(units[n].src, "source", conventions)),
  );
  const learned = exactOnly ? { wording: [] } : learnFrom(sampleOf(units, sources), conventions);
  const store: Store = { ...conventions, units: storeUnits(units), sources, ...learned };
  const bytes = pack(store);
  return { languages, checksum: checksum(bytes), bytes };
}

export const storeOf = ({ bytes }: Memory): Store => unpack(bytes);

/** Each source counts once, with its newest translation, so that repeats don't make a habit. */
function sampleOf(units: readonly Unit[], sources: Sources): Unit[] {
  const step = Math.max(1, sources.terms.items.length / MOST_ALIGNED_WORDS);
  const sample: Unit[] = [];
  for (let at = 0; at < sources.units.starts.length - 1; at += step) {
    const own = Array.from(listAt(sources.units, Math.floor(at)), (n) => units[n]);
    sample.push(own.reduce((a, b) => ((b.changed ?? 0) > (a.changed ?? 0) ? b : a)));
  }
  return sample;
}

function learnFrom(units: readonly Unit[], conventions: Conventions) {
  const pairs = units
    .map(({ src, target }) => [
      parse(src, "source", conventions).words,
      parse(target, "target", conventions).words,
    ])
    .filter((pair) => pair.every(({ length }) => length > 0 && length <= LONGEST_ALIGNED));
  const [sources, targets] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const [sourceStems, targetStems] = [sources, targets].map((side) =>
    side.map((words) => words.map(stemOf)),
  );
  const corpus = createCorpus(sourceStems, targetStems);
  const alignments = align(corpus);
  return {
    lexicon: buildLexicon(corpus, alignments, targets),
    wording: findWording(corpus, alignments, [sources, targets]),
  };
}
