/** What speaks for and against each word that a rewording would put in or take out. None of it knows a language. */
import { range } from "../../../collections/lists.js";
import type { Hunk } from "../../../text/diff.js";
import { isWord } from "../../../text/origins.js";
import type { Found } from "../matches.js";
import { hasRun, LONGEST_RUN } from "../store/lexicon.js";
import type { Wording } from "../store/wording.js";
import { stemOf } from "../words.js";
import type { Linking } from "./links.js";
import type { Drafted, Patch } from "./patch.js";

/** Another translation of a segment: a patched match, or the MT with a piece of house wording. */
export interface Rewording extends Patch, Linking {
  readonly found?: Found;
  readonly wording?: Wording;
  /** Where the MT became it. */
  readonly changes: readonly Hunk[];
}

/** A match, as one that votes on a word. */
export interface Witness {
  readonly found: Found;
  readonly sourceStems: ReadonlySet<string>;
  readonly targetStems: ReadonlySet<string>;
  readonly pairs: ReadonlySet<string>;
}

export function witnessOf(found: Found): Witness {
  const { source, target } = found;
  return {
    found,
    sourceStems: new Set(source.words.map(stemOf)),
    targetStems: new Set(target.words.map(stemOf)),
    pairs: new Set([...target.words, ""].map((word, j) => `${target.words[j - 1] ?? ""} ${word}`)),
  };
}

/** A change's words, each as the numbers that the trees read. */
export interface Evidence {
  readonly removed: readonly (readonly number[])[];
  readonly added: readonly (readonly number[])[];
}

const FAR = 12;
const UNKNOWN = -1;

export function evidenceFor(
  drafted: Drafted,
  rewording: Rewording,
  witnesses: readonly Witness[],
): Evidence[] {
  const { found, wording, pieces, differences, changes } = rewording;
  const { lexicon, source } = drafted;
  const others = witnesses.filter((witness) => witness.found !== found);
  const sides = [drafted, rewording].map((side) => ({
    ...side,
    words: side.target.map(({ word }) => word),
  }));
  const changed = changes.reduce((sum, c) => sum + c.to - c.from + c.newTo - c.newFrom, 0);
  const ofLine = [
    found?.similarity ?? 0,
    (witnesses[0]?.found.similarity ?? 0) - (found?.similarity ?? 0),
    Math.log(source.length),
    rewording.soundness,
    changed / (drafted.target.length + pieces.length),
    Math.log(pieces.length / drafted.target.length),
    wording ? wording.made / (wording.chances + 1) : UNKNOWN,
    wording ? Math.log(wording.made) : UNKNOWN,
  ];

  /** How far a source word is from the differences on either side of it. Within one it is 0. */
  function clearance(i: number): [nearest: number, run: number] {
    if (i < 0 || !found) return [UNKNOWN, UNKNOWN];
    if (differences.some(({ newFrom, newTo }) => newFrom <= i && i < newTo)) return [0, 0];
    const left = differences.findLast(({ newTo }) => newTo <= i)?.newTo;
    const right = differences.find(({ newFrom }) => newFrom > i)?.newFrom;
    const nearest = Math.min(FAR, i + 1 - (left ?? -FAR), (right ?? i + FAR) - i);
    return [nearest, (right ?? source.length) - (left ?? 0)];
  }

  function ofWord(side: 0 | 1, j: number): number[] {
    const [own, other] = [sides[side], sides[1 - side]];
    const { word, stem, count, chances, link, explained } = own.target[j];
    const likeliest = link < 0 ? explained.indexOf(Math.max(...explained)) : link;
    const rival = other.source[likeliest];
    const voters = others.filter(({ sourceStems }) => sourceStems.has(source[likeliest].stem));
    const pairs = [j, j + 1].map((k) => `${own.words[k - 1] ?? ""} ${own.words[k] ?? ""}`);
    const seen = (length: number) =>
      Array.from({ length }, (_, k) => hasRun(lexicon, own.words, j - k, length)).filter(Boolean);
    return [
      ...Array.from({ length: LONGEST_RUN }, (_, k) => seen(k + 1).length),
      Math.max(...explained),
      Math.max(...own.source.map((one) => one.explained[j])),
      Math.max(...chances),
      Math.min(word.length, FAR),
      /\d/.test(word) ? 1 : isWord(word) ? 2 : 0,
      Number(drafted.src.words.includes(word)),
      Math.log(count + 1),
      Math.log(source[likeliest].count + 1),
      own.source[likeliest].explained[j],
      explained[likeliest],
      Math.max(...rival.explained),
      Math.max(...other.target.map((one) => one.explained[likeliest])),
      Math.max(...rival.chances),
      other.words.filter((one) => one === word).length -
        own.words.filter((one) => one === word).length,
      Number(other.words.includes(word)),
      Number(other.words.some((one) => one !== word && one.toLowerCase() === word.toLowerCase())),
      Number(other.target.some((one) => one.stem === stem)),
      ...clearance(link),
      voters.reduce((sum, voter) => sum + voter.found.similarity, 0),
      vote(voters, ({ targetStems }) => Number(targetStems.has(stem))),
      vote(voters, (voter) => pairs.filter((pair) => voter.pairs.has(pair)).length / 2),
    ];
  }

  return changes.map(({ from, to, newFrom, newTo }) => {
    const removed = range(from, to).map((j) => ofWord(0, j));
    const added = range(newFrom, newTo).map((j) => ofWord(1, j));
    const toSeam = (j: number) => {
      const seams = range(1, FAR).filter((d) =>
        [j - d, j + d].some((k) => isSeam(rewording, k, j)),
      );
      return seams[0] ?? FAR;
    };
    const ofChange = [
      ...ofLine,
      removed.length,
      added.length,
      Number(from === 0) + 2 * Number(to === drafted.target.length),
      Math.min(toSeam(newFrom), toSeam(Math.max(newFrom, newTo - 1))),
      ...[removed, added].flatMap(summaryOf),
    ];
    return {
      removed: removed.map((own) => [...own, ...ofChange]),
      added: added.map((own, k) => {
        const { old } = pieces[newFrom + k];
        const account = [old?.chance, old?.gone, old?.goneExplains].map((x) => x ?? UNKNOWN);
        return [...own, ...ofChange, ...account, toSeam(newFrom + k)];
      }),
    };
  });
}

/** Whether piece k is not from the same unbroken run of a text as piece j. */
function isSeam({ pieces }: Patch, k: number, j: number): boolean {
  const [a, b] = [pieces[k], pieces[j]];
  return a !== undefined && b !== undefined && (!a.old !== !b.old || a.at - b.at !== k - j);
}

/** The nearer a match, the more its vote counts. */
function vote(voters: readonly Witness[], share: (voter: Witness) => number): number {
  const weights = voters.map(({ found }) => found.similarity ** 3);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return total > 0
    ? voters.reduce((sum, one, k) => sum + weights[k] * share(one), 0) / total
    : UNKNOWN;
}

/** The means over one side of a change: of its runs that the memory has, its links, and its votes. */
const summaryOf = (words: readonly (readonly number[])[]): number[] =>
  [1, 2, 3, 4, 5, -2, -1].map((column) =>
    words.length > 0
      ? words.reduce((sum, own) => sum + (own.at(column) as number), 0) / words.length
      : UNKNOWN,
  );
