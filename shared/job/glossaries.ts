/** Which terms a job's glossaries hold for the pairs among its documents. */
import { distinctBy } from "../collections/distinct.js";
import type { TextFile } from "../formats/encoding.js";
import { readTerms } from "../formats/glossary/index.js";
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

export function countTerms(terms: readonly Term[], languages: Languages): TermCount {
  const own = terms.filter((term) => serves(term.languages ?? languages, languages));
  return { languages, terms: new Set(own.map(({ source }) => source)).size };
}
