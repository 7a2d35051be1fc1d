/** The parts of a rewording that can be taken alone, and the features that the chooser weighs. */

import type { Hunk } from "../../../text/diff.js";
import type { Words } from "../../../text/tokenize.js";
import { type Difference, differencesIn, spanOf } from "./differences.js";
import { isAccounted, isDoubtful, isSound, isWrong } from "./doubts.js";
import type { Evidence } from "./evidence.js";
import { exchangeOf } from "./exchange.js";
import { probability } from "./forest.js";
import type { Forests } from "./judgement.js";
import type { Drafted } from "./patch.js";
import type { Argued } from "./rewordings.js";
import { isSwap } from "./swap.js";

export interface Offer extends Difference {
  readonly span: Hunk;
  /** It is all of a match with several changes. */
  readonly isWhole: boolean;
  readonly isWording: boolean;
  readonly isDoubtful: boolean;
  /** It mixes two sentences by more than a trade of words, so that a verb may get lost or a clause stop making sense. */
  readonly rebuilds: boolean;
  /** The words of the source that it translates anew. */
  readonly covers: readonly number[];
  /** For each word that its changes take out or put in, whether the line loses or gains it outright. */
  readonly stakes: Record<keyof Evidence, readonly boolean[]>;
}

/** The chance that a translator would have a word where it stands. */
export type Odds = Record<keyof Evidence, readonly number[]>;

const LETTERS = 5;

/** What tells apart the words that carry meaning, whatever their endings. */
export const rootsIn = (words: Words): string[] =>
  words.flatMap((word) =>
    (word.toLowerCase().match(/\p{L}{5,}/gu) ?? []).map((run) => run.slice(0, LETTERS)),
  );

export function offersIn(drafted: Drafted, rewording: Argued): Offer[] {
  const { changes, wording, isGuess = false } = rewording;
  if (changes.length === 0) return [];
  const whole = { first: 0, last: changes.length - 1 };
  const parts = wording ? [whole] : differencesIn(drafted, rewording);
  const [mt, words] = [drafted.mt.words, rewording.pieces.map(({ word }) => word)];
  const known = new Set(rootsIn([...mt, ...drafted.src.words]));
  const isOutside = (roots: Set<string>) => (word: string) =>
    rootsIn([word]).some((root) => !roots.has(root));

  return (
    parts.some(({ first, last }) => last - first === whole.last) ? parts : [...parts, whole]
  ).flatMap((difference) => {
    const span = spanOf(difference, rewording);
    const exchange = exchangeOf(span, drafted, rewording);
    // All of such a match is a translator's sentence, which the rules for mixed ones would only hold back.
    const isAdapted = difference.last - difference.first === whole.last && isSound(exchange);
    if (!isAdapted && isWrong(exchange)) return [];
    const own = changes.slice(difference.first, difference.last + 1);
    const [removed, added] = [
      own.flatMap(({ from, to }) => drafted.target.slice(from, to)),
      own.flatMap(({ newFrom, newTo }) => rewording.target.slice(newFrom, newTo)),
    ];
    const [old, fresh] = [mt.slice(span.from, span.to), words.slice(span.newFrom, span.newTo)];
    const left = new Set(rootsIn(mt.toSpliced(span.from, span.to - span.from, ...fresh)));
    const links = [...removed, ...added].map(({ link }) => link).filter((link) => link >= 0);
    return {
      ...difference,
      span,
      isWhole: difference.last > 0 && difference.last - difference.first === whole.last,
      isWording: wording !== undefined,
      isDoubtful: !isAdapted && (isGuess || isDoubtful(exchange)),
      rebuilds: !isAdapted && !isSwap(old, fresh),
      covers: isAccounted(exchange) && links.length > 0 ? links : [...drafted.source.keys()],
      stakes: {
        removed: removed.map(({ word }) => word).map(isOutside(left)),
        added: added.map(({ word }) => word).map(isOutside(known)),
      },
    };
  });
}

export const oddsOf = ({ removed, added }: Evidence, forests: Forests): Odds => ({
  removed: removed.map((row) => probability(forests.removed, row)),
  added: added.map((row) => probability(forests.added, row)),
});

const sum = (values: readonly number[]): number => values.reduce((all, value) => all + value, 0);

/** `odds` are those of all the rewording's changes. `trust` is the document's, from 0 to 1. */
export function featuresOf(offer: Offer, odds: readonly Odds[], trust: number) {
  const own = odds.slice(offer.first, offer.last + 1);
  const [removed, added] = [own.flatMap((one) => one.removed), own.flatMap((one) => one.added)];
  const words = sum(own.map((one) => Math.max(one.removed.length, one.added.length)));
  // One edit mends a wrong word and a missing one at once.
  const saving = sum(
    own.map((one) => {
      const [kept, wanted] = [sum(one.removed), sum(one.added)];
      return (
        Math.max(one.removed.length - kept, wanted) - Math.max(one.added.length - wanted, kept)
      );
    }),
  );
  return {
    /** The edits that a translator is spared. Where the MT was right after all, each word costs one. */
    saving: trust * saving - (1 - trust) * words,
    /** The chances that the line gains a word that a translator would not have, and loses one that they would. */
    stale: 1 - added.reduce((all, p, k) => all * (offer.stakes.added[k] ? p : 1), 1),
    lost: 1 - removed.reduce((all, p, k) => all * (offer.stakes.removed[k] ? 1 - p : 1), 1),
    words,
    offer: 1,
    whole: Number(offer.isWhole),
    wording: Number(offer.isWording),
  };
}

export type Features = ReturnType<typeof featuresOf>;
