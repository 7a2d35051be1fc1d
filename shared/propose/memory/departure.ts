/**
 * Signs of a unit whose translation was made for a slightly other source, as the leaflets of like
 * products are. Only a bare addition or omission counts, since a translator may reword freely.
 */
import { range } from "../../collections/lists.js";
import { profileOf } from "../../language/index.js";
import { isCapitalized } from "../../text/case.js";
import { type Hunk, hunks } from "../../text/diff.js";
import type { Words } from "../../text/tokenize.js";
import { beyond, isFoundedIn, NEAR, SUPPORTED } from "./repair/exchange.js";
import {
  EXPLAINS,
  isContent,
  type Linked,
  type Linking,
  linkWords,
  support,
} from "./repair/links.js";
import type { Drafted } from "./repair/patch.js";
import { LONGEST } from "./search.js";
import type { Lexicon } from "./store/lexicon.js";
import { stemOf } from "./words.js";

/** From so many uses, the memory knows what a word translates. */
const KNOWN = 10;
/** The share of a word's use below which another is never its translation. */
const NEVER = 0.01;

/** A long word or an abbreviation is seldom mere grammar. */
const isTelling = ({ word }: Pick<Linked, "word">): boolean => /\p{L}{6}|\p{Lu}{2}/u.test(word);
/** An article often stands with a word, but is used for far too much else to stand for it. */
const isLeftOut = (linking: Linking, i: number): boolean =>
  linking.target.every(
    (one, j) =>
      support(linking, i, j) < SUPPORTED || (!isContent(one) && one.explained[i] < EXPLAINS),
  );

const stemmed = (words: Words) => words.map((word) => ({ word, stem: stemOf(word) }));

/** The memory knows the word well, and never for any word of this source. */
export const isAlien = (one: Linked): boolean =>
  isTelling(one) && one.count >= KNOWN && Math.max(...one.explained) < NEVER;

export function departs(
  approved: Words,
  {
    src: { words: src },
    mt: { words: mt },
    context,
    lexicon,
  }: Pick<Drafted, "src" | "mt" | "context"> & { readonly lexicon?: Lexicon },
): boolean {
  if (!lexicon || Math.max(src.length, approved.length, mt.length) > LONGEST) return false;
  const hasNames = !profileOf(context.languages.target).capitalizesNouns;
  const bare = hunks(mt, approved).filter(({ from, to, newFrom, newTo }) => {
    const [old, fresh] = [mt.slice(from, to), approved.slice(newFrom, newTo)].map(stemmed);
    return beyond(old, fresh).length === 0 || beyond(fresh, old).length === 0;
  });
  if (bare.length === 0) return false;
  const [theirs, drafted] = [approved, mt].map((words) => linkWords(lexicon, src, words));
  const unsaid = theirs.source.filter(
    (word, i) => isTelling(word) && isLeftOut(theirs, i) && Math.max(...word.explained) <= NEVER,
  );
  const unfounded = theirs.target.filter((one) => isTelling(one) && !isFoundedIn(theirs)(one));
  const given = new Set([...src, ...mt].map((word) => word.toLowerCase()));

  const lengthensName = (j: number): boolean =>
    hasNames &&
    j > 0 &&
    [approved[j - 1], approved[j]].every(isCapitalized) &&
    src.includes(approved[j - 1]) &&
    !given.has(approved[j].toLowerCase());
  const isMissed = (one: Linked): boolean => {
    const word = drafted.source[one.link];
    return (
      word?.count >= KNOWN &&
      [one, word].some(isTelling) &&
      isFoundedIn(drafted)(one) &&
      isLeftOut(theirs, one.link)
    );
  };

  const omits = ({ from, to, newFrom, newTo }: Hunk): boolean =>
    beyond(drafted.target.slice(from, to), theirs.target).some(isMissed) &&
    theirs.target
      .slice(Math.max(0, newFrom - NEAR), newTo + NEAR)
      .filter(isContent)
      .every(isFoundedIn(theirs));
  // Each word of the source that seems left out may be the reason for one that seems added.
  const adds = ({ from, to, newFrom, newTo }: Hunk): boolean =>
    (unfounded.length > unsaid.length &&
      beyond(theirs.target.slice(newFrom, newTo), drafted.target).some(isAlien)) ||
    (from === to && range(newFrom, newTo).some(lengthensName));
  return bare.some((hunk) => omits(hunk) || adds(hunk));
}
