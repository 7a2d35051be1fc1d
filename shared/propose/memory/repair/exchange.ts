/** What a difference takes out of the MT and puts into it, and how far the lexicon accounts for both. */

import { range } from "../../../collections/lists.js";
import type { Hunk } from "../../../text/diff.js";
import type { Rewording } from "./evidence.js";
import { isContent, type Linked, type Linking, support } from "./links.js";
import type { Drafted } from "./patch.js";

export interface Exchange {
  readonly span: Hunk;
  readonly drafted: Drafted;
  readonly rewording: Rewording;
  readonly removed: readonly Linked[];
  readonly added: readonly Linked[];
  /** The rest of the MT. */
  readonly kept: readonly Linked[];
  /** The content words of `removed` and `added` that the other has in no form. */
  readonly leaving: readonly Linked[];
  readonly coming: readonly Linked[];
  /** Words that come, and that no word of the source accounts for. */
  readonly unfounded: readonly Linked[];
  /** The source's words whose translation may go, with no other to show for it. */
  readonly uncovered: readonly number[];
}

/** A word may belong to a part of the source if it is so likely to be linked to it. */
export const BELONGS = 0.2;
/** In words. This near to where the sources differ, each word must be accounted for. */
export const NEAR = 3;
export const SUPPORTED = 0.25;
const SURE_LINK = 0.5;
/** The share of a word's use from which another may be its translation, wherever it stands. */
const PLAUSIBLE = 0.1;

export const isFoundedIn = (linking: Linking) => (word: Linked) =>
  linking.source.some((_, i) => support(linking, i, linking.target.indexOf(word)) >= SUPPORTED);

export const beyond = <T extends Pick<Linked, "word" | "stem">>(
  words: readonly T[],
  others: readonly T[],
): T[] => words.filter((word) => isContent(word) && !others.some(({ stem }) => stem === word.stem));

/** Whether word `i` of the new source is within `reach` of one of these differences. */
export const isWithin = (differences: readonly Hunk[], i: number, reach = 0): boolean =>
  i >= 0 && differences.some(({ newFrom, newTo }) => newFrom - reach <= i && i < newTo + reach);

export function exchangeOf(span: Hunk, drafted: Drafted, rewording: Rewording): Exchange {
  const { source, target: mt } = drafted;
  const removed = mt.slice(span.from, span.to);
  const added = rewording.target.slice(span.newFrom, span.newTo);
  const kept = mt.toSpliced(span.from, span.to - span.from);
  const [leaving, coming] = [beyond(removed, added), beyond(added, removed)];
  const translates = (i: number) => (word: Linked) =>
    support(drafted, i, mt.indexOf(word)) >= SUPPORTED;

  /** A compound translates several words, and a word that the memory doesn't know may translate any near it. */
  function mayTranslate(word: Linked, i: number): boolean {
    const explains = Math.max(word.explained[i], source[i].explained[mt.indexOf(word)]);
    if (word.chances[i] > BELONGS || explains > PLAUSIBLE) return true;
    const distance = Math.abs(i - word.chances.indexOf(Math.max(...word.chances)));
    return (
      (source[i].link < 0 || !isFoundedIn(drafted)(word)) &&
      distance <= (isWithin(rewording.differences, i) ? NEAR : 1) &&
      !kept.some((other) => isContent(other) && other.chances[i] > SURE_LINK)
    );
  }
  const uncovered = range(0, source.length).filter(
    (i) =>
      isContent(source[i]) &&
      (removed.some(translates(i)) || leaving.some((word) => mayTranslate(word, i))) &&
      !kept.filter(isContent).some(translates(i)) &&
      !range(span.newFrom, span.newTo).some((j) => support(rewording, i, j) >= SUPPORTED),
  );
  const unfounded = coming.filter((word) => !isFoundedIn(rewording)(word));
  return { span, drafted, rewording, removed, added, kept, leaving, coming, unfounded, uncovered };
}
