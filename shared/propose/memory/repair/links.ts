/** Aligns one sentence pair, with what a memory's lexicon knows. */

import { placeIn } from "../../../collections/arrays.js";
import { linkPosteriors } from "../../../phrases/hmm.js";
import { isAtom, type Words } from "../../../text/tokenize.js";
import { type Lexicon, linkCount, type Stems } from "../store/lexicon.js";
import { hashOf, stemOf } from "../words.js";

/** One word of a pair, and how the other side accounts for it. */
export interface Linked {
  readonly word: string;
  readonly stem: string;
  /** How often the memory has its stem. */
  readonly count: number;
  /** The chance that it is linked to each word of the other side. */
  readonly chances: readonly number[];
  /** The likeliest of those, or -1 if none is likely. */
  readonly link: number;
  /** For each word of the other side, how much of this stem's use in the memory that word explains. */
  readonly explained: readonly number[];
}

export interface Linking {
  readonly source: readonly Linked[];
  readonly target: readonly Linked[];
}

/** Short words are mostly articles and the like, in any language. */
export const isContent = ({ word }: Pick<Linked, "word">): boolean =>
  /[\p{L}\p{M}]{4}|\d|\p{Lu}{2}/u.test(word) || isAtom(word);

/** The chance of a link, as far as the lexicon bears it out, and not only the order of the words. */
export function support({ source, target }: Linking, i: number, j: number): number {
  const explains = Math.max(target[j].explained[i], source[i].explained[j]);
  return target[j].chances[i] * Math.min(1, explains / EXPLAINS);
}

export const EXPLAINS = 0.1;
const LEAST_CHANCE = 0.2;
/** The links that two stems are given for being spelled alike, and for starting alike. */
const SAME_SPELLING = 3;
const SAME_START = 1;
const START = 4;
/** A link that was seen once is mostly the aligner's guess, and may come from the very match that it would confirm. */
const DISCOUNT = 1;

export function linkWords(lexicon: Lexicon, sourceWords: Words, targetWords: Words): Linking {
  const [source, target] = [known(sourceWords, lexicon.source), known(targetWords, lexicon.target)];
  const [n, m] = [source.length, target.length];
  const [sourceCells, targetCells] = [new Float64Array(n * (m + 1)), new Float64Array(m * (n + 1))];
  const ofSource = source.map(() => new Array<number>(m));
  const ofTarget = target.map(() => new Array<number>(n));
  for (const [i, s] of source.entries()) {
    sourceCells[i * (m + 1)] = s.unlinked;
    for (const [j, t] of target.entries()) {
      const alike = s.stem === t.stem ? SAME_SPELLING : s.start === t.start ? SAME_START : 0;
      const count = Math.max(0, linkCount(lexicon, s.id, t.id) - DISCOUNT) + alike;
      ofSource[i][j] = count / (s.count + alike + 1);
      ofTarget[j][i] = count / (t.count + alike + 1);
      // A word that the memory hardly knows may translate anything that is as common as chance has it.
      sourceCells[i * (m + 1) + j + 1] = ofTarget[j][i] + s.share / (t.count + 1) + s.share / 100;
      targetCells[j * (n + 1) + i + 1] = ofSource[i][j] + t.share / (s.count + 1) + t.share / 100;
    }
  }
  for (const [j, t] of target.entries()) targetCells[j * (n + 1)] = t.unlinked;
  linkPosteriors(sourceCells, n, m);
  linkPosteriors(targetCells, m, n);

  const chance = (i: number, j: number): number =>
    (sourceCells[i * (m + 1) + j + 1] + targetCells[j * (n + 1) + i + 1]) / 2;
  const linked = ({ word, stem, count }: Known, chances: number[], explained: number[]): Linked => {
    const most = Math.max(...chances);
    const link = most < LEAST_CHANCE ? -1 : chances.indexOf(most);
    return { word, stem, count, chances, link, explained };
  };
  return {
    source: source.map((s, i) =>
      linked(
        s,
        target.map((_, j) => chance(i, j)),
        ofSource[i],
      ),
    ),
    target: target.map((t, j) =>
      linked(
        t,
        source.map((_, i) => chance(i, j)),
        ofTarget[j],
      ),
    ),
  };
}

type Known = ReturnType<typeof known>[number];

function known(words: Words, { hashes, counts, unlinked, total }: Stems) {
  return words.map((word) => {
    const stem = stemOf(word);
    const id = placeIn(hashes, hashOf(stem));
    const count = counts[id] ?? 0;
    const all = total + hashes.length + 1;
    const [share, alone] = [count, unlinked[id] ?? 0].map((own) => (own + 1) / all);
    return { word, stem, start: stem.slice(0, START), id, count, share, unlinked: alone };
  });
}
