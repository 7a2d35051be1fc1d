/** Signs of a unit that was cut out of its document in the wrong place, as in a memory that a program aligned. */

import { sameOrder } from "../../collections/lists.js";
import { profileOf } from "../../language/index.js";
import { isCapitalized } from "../../text/case.js";
import { isWord } from "../../text/origins.js";
import type { Words } from "../../text/tokenize.js";
import { SUPPORTED } from "./repair/exchange.js";
import { isContent, linkWords, support } from "./repair/links.js";
import type { Drafted } from "./repair/patch.js";
import { LONGEST } from "./search.js";
import { hasRun, type Lexicon } from "./store/lexicon.js";
import type { Unit } from "./store/units.js";
import { FINAL_STOP, stemOf } from "./words.js";

/** A post-edit, or a string with a key, was translated for its own source. */
export const mayBeMisaligned = ({ mt, key }: Unit): boolean =>
  mt === undefined && key === undefined;

/** In words. A shorter text fits on one line of a page, and a label often drops its stop. */
const WRAPPED = 8;

export function isMiscut(
  approved: Words,
  {
    src,
    mt,
    context,
    lexicon,
  }: Pick<Drafted, "src" | "mt" | "context"> & { readonly lexicon?: Lexicon },
): boolean {
  if (!lexicon) return false;
  const { capitalizesNouns } = profileOf(context.languages.target);
  return (
    (!capitalizesNouns && hasRemains(src.words, approved, mt.words, lexicon)) ||
    (src.words.length > WRAPPED && isCutOff(src.words, approved, mt.words, lexicon))
  );
}

const startOf = (words: Words): Words => words.slice(0, 2).map((word) => word.toLowerCase());

const SECTION = /^\d+\.\d/;

/**
 * Whether an approved translation has a page number, a heading or the end of another segment before
 * its sentence. That begins with the MT's section number, or with a common word's capital: the
 * MT's first word, or a small one. After a colon that the source lacks, the MT's first words need no capital.
 */
function hasRemains(src: Words, approved: Words, mt: Words, lexicon: Lexicon): boolean {
  const opens = (word: string): boolean =>
    isCapitalized(word) &&
    (word === mt[0] || (word.length > 1 && !isContent({ word }) && !mt.includes(word))) &&
    hasRun(lexicon, [word.toLowerCase()], 0, 1);
  const start = approved.findIndex((word, j) =>
    approved[j - 1] === ":"
      ? !src.includes(":") && sameOrder(startOf(approved.slice(j)), startOf(mt))
      : isWord(approved[j - 1] ?? "") && (SECTION.test(word) ? word === mt[0] : opens(word)),
  );
  if (start < 0) return false;
  const [before, rest, drafted] = [approved.slice(0, start), approved.slice(start), mt].map(
    (words) => words.filter((word) => isContent({ word })).map(stemOf),
  );
  return before.every((word) => rest.includes(word) || !drafted.includes(word));
}

/** Whether an approved translation ends before its source's stop, and lacks a word that the MT surely has. */
function isCutOff(src: Words, approved: Words, mt: Words, lexicon: Lexicon): boolean {
  const isOpen = FINAL_STOP.test(src.at(-1) ?? "") && isWord(approved.at(-1) ?? "");
  if (!isOpen || Math.max(src.length, approved.length, mt.length) > LONGEST) return false;
  const [theirs, drafted] = [approved, mt].map((words) => linkWords(lexicon, src, words));
  return drafted.source.some(
    (word, i) =>
      isContent(word) &&
      word.link >= 0 &&
      support(drafted, i, word.link) >= SUPPORTED &&
      theirs.target.every((_, j) => support(theirs, i, j) < SUPPORTED),
  );
}
