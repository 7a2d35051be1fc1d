/** Which terms a job's glossaries hold for the pairs among its documents. */
import { distinctBy } from "../collections/distinct.js";
import { InputError } from "../errors.js";
import type { TextFile } from "../formats/encoding.js";
import { readLists, readTerms } from "../formats/glossary/index.js";
import { loadDetector } from "../language/detect.js";
import { onlyPairOf, pairName, serves } from "../language/tags.js";
import type { TermCount } from "../report/summary.js";
import type { Draft, Languages, Term } from "../segment.js";

/** Each pair among the drafts, once. `usual` is that of those that declare none. */
export function pairsAmong(
  drafts: readonly Pick<Draft, "languages">[],
  usual: Languages,
): Languages[] {
  return distinctBy(
    drafts.map(({ languages = usual }) => languages),
    pairName,
  ).distinct;
}

/**
 * Reads each file for every pair. One that names no languages serves the pair that the user `named`,
 * or else the only one. Throws `InputError` where that leaves doubt, or a file yields no term.
 */
export function readGlossaries(
  files: readonly TextFile[],
  pairs: readonly Languages[],
  named?: Languages,
): { terms: Term[]; counts?: TermCount[] } {
  if (files.length === 0 || pairs.length === 0) return { terms: [] };
  const terms = files.flatMap((file) => readTerms(file, pairs, named ?? onlyPairOf(pairs)));
  return { terms, counts: pairs.map((languages) => countTerms(terms, languages)) };
}

/** By how much the other way round must fit better, of at most 2. A sound list of a few terms hardly ever comes near. */
const SWAPPED = 0.25;
const TERMS = { least: 3, most: 200 };

/** A glossary that names no languages is read from left to right. Throws `InputError` if its words say otherwise. */
export async function refuseSwapped(file: TextFile, pair: Languages): Promise<void> {
  const rows = readLists(file, [pair])
    .flatMap((list) => (list.targets.length > 0 ? [] : list.entriesFor(pair.source)))
    .flatMap(({ source, translations: [first] }) =>
      first && first.text !== source ? [[source, first.text]] : [],
    )
    .slice(0, TERMS.most);
  if (rows.length < TERMS.least) return;
  const { fit } = await loadDetector();
  const [left, right] = [0, 1].map((column) => rows.map((row) => row[column]));
  const fitAs = (sources: string[], targets: string[]) =>
    fit(sources, pair.source) + fit(targets, pair.target);
  if (fitAs(right, left) - fitAs(left, right) < SWAPPED) return;
  throw new InputError(
    "languages",
    `The glossary ${file.name} seems to go from ${pair.target} to ${pair.source}, and the documents the other way. Head its columns with their languages.`,
  );
}

export function countTerms(terms: readonly Term[], languages: Languages): TermCount {
  const own = terms.filter((term) => serves(term.languages ?? languages, languages));
  return { languages, terms: new Set(own.map(({ source }) => source)).size };
}
