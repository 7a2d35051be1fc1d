/** Which terms a job's glossaries hold for the pairs among its documents. */
import { distinctBy } from "../collections/distinct.js";
import type { TextFile } from "../formats/encoding.js";
import type { TermList } from "../formats/glossary/entries.js";
import { readLists, termsAmong } from "../formats/glossary/index.js";
import { onlyPairOf, pairName, serves } from "../language/tags.js";
import type { TermCount } from "../report/summary.js";
import type { Draft, Languages, Term } from "../segment.js";
import { refuseSwapped } from "./direction.js";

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
 * or else the only one. Throws `InputError` where that leaves doubt, or a file is swapped or yields no term.
 */
export async function readGlossaries(
  files: readonly TextFile[],
  pairs: readonly Languages[],
  named?: Languages,
): Promise<{ terms: Term[]; counts?: TermCount[] }> {
  if (files.length === 0 || pairs.length === 0) return { terms: [] };
  const assumed = named ?? onlyPairOf(pairs);
  const byFile: Term[][] = [];
  for (const file of files) {
    const lists = readLists(file, pairs);
    byFile.push(termsAmong(lists, file.name, pairs, assumed));
    if (assumed)
      await refuseSwapped(`The glossary ${file.name}`, unnamedRows(lists, assumed), assumed);
  }
  const terms = byFile.flat();
  return { terms, counts: pairs.map((languages) => countTerms(terms, languages)) };
}

const unnamedRows = (lists: readonly TermList[], pair: Languages) =>
  lists
    .flatMap((list) => (list.targets.length > 0 ? [] : list.entriesFor(pair.source)))
    .flatMap(({ source: src, translations: [first] }) =>
      first ? { src, target: first.text } : [],
    );

export function countTerms(terms: readonly Term[], languages: Languages): TermCount {
  const own = terms.filter((term) => serves(term.languages ?? languages, languages));
  return { languages, terms: new Set(own.map(({ source }) => source)).size };
}
