/** Finds the stretch of a match that translates what only the old source had, and the MT's words to stand there. */
import { range } from "../../../collections/lists.js";
import type { Hunk } from "../../../text/diff.js";
import { isWord, similarity } from "../../../text/origins.js";
import { BELONGS, SUPPORTED } from "./exchange.js";
import { isContent, type Linked, type Linking, support } from "./links.js";
import { type Compared, type Drafted, type Filling, keptPlaces, piecesOf } from "./patch.js";

/** In words: how far on in its clause a noun's gender or number may show. */
const REACH = 3;
/** The similarity from which two words are taken for forms of one. */
const SAME_WORD = 0.5;

const within = (from: number, to: number) => (j: number) => from <= j && j < to;
const isSmall = (one?: Linked): boolean => one !== undefined && isWord(one.word) && !isContent(one);

/** The two stretches must lie between the same words, and translate the same part of the source but for the difference. */
export function framed(
  difference: Hunk,
  compared: Compared,
  drafted: Drafted,
): Filling[] | undefined {
  const { old, changes, differences } = compared;
  // The lexicon may not know a new word, but the old one must surely go.
  const out = wordsFor(range(difference.from, difference.to), old, SUPPORTED);
  const put = wordsFor(range(difference.newFrom, difference.newTo), drafted, 0);
  if (!out || !put) return undefined;
  const holds = ({ from, to, newFrom, newTo }: Hunk) =>
    put.some(within(from, to)) || out.some(within(newFrom, newTo));
  if (!changes.some(holds)) return undefined;
  const { from, to, newFrom, newTo } = withDependants(
    changes,
    [changes.findIndex(holds), changes.findLastIndex(holds)],
    [drafted.target, old.target],
  );
  const [inMt, inMatch] = [within(from, to), within(newFrom, newTo)];
  const twins = keptPlaces(drafted.source, old.source, differences);
  const isAlike = drafted.source.every((word, i) => {
    const theirs = old.source[twins[i] ?? -1]?.link ?? -1;
    return !isContent(word) || word.link < 0 || theirs < 0 || inMt(word.link) === inMatch(theirs);
  });
  // Any other word that would go may be half of a verb, or the hinge of a clause.
  const mayGo = (j: number) => {
    const one = old.target[j];
    if (out.includes(j) || drafted.target.slice(from, to).some(({ stem }) => stem === one.stem))
      return true;
    if (!isContent(one)) return isWord(one.word) && isWord(old.target[j + 1]?.word ?? "");
    const i = twins.indexOf(one.link);
    return i >= 0 && support(old, one.link, j) >= SUPPORTED && inMt(drafted.source[i].link);
  };
  if (!isAlike || !put.every(inMt) || !out.every(inMatch) || !range(newFrom, newTo).every(mayGo))
    return undefined;
  return [keeping({ from, to, newFrom, newTo }, drafted), ...endingsOf(compared, drafted, true)];
}

const keeping = ({ from, to, newFrom, newTo }: Hunk, { mt }: Drafted): Filling => ({
  from: newFrom,
  to: newTo,
  pieces: piecesOf(mt, from, to),
});

/** Any ending may depend on a new word, as may an auxiliary on a new noun, and only the MT has seen that. */
export function endingsOf(
  { target, changes }: Compared,
  drafted: Drafted,
  withAuxiliaries = false,
): Filling[] {
  return changes
    .filter(({ from, to, newFrom, newTo }) => to - from === newTo - newFrom)
    .flatMap(({ from, to, newFrom }) =>
      range(from, to).flatMap((j) => {
        const [{ word, link }, k] = [drafted.target[j], newFrom + j - from];
        if (word.toLowerCase() === target.words[k].toLowerCase()) return [];
        const isAuxiliary = withAuxiliaries && to - from === 1 && isSmall(drafted.source[link]);
        return isAuxiliary || similarity(word, target.words[k]) >= SAME_WORD
          ? keeping({ from: j, to: j + 1, newFrom: k, newTo: k + 1 }, drafted)
          : [];
      }),
    );
}

/** The words that translate a part of the source. Gives nothing if a word of content in it has none with that much support. */
function wordsFor(part: readonly number[], linking: Linking, least: number): number[] | undefined {
  const { source, target } = linking;
  const linksOf = (i: number) =>
    range(0, target.length).filter((j) => target[j].chances[i] > BELONGS);
  const isFound = (i: number) => linksOf(i).some((j) => support(linking, i, j) >= least);
  return part.every((i) => !isContent(source[i]) || isFound(i)) ? part.flatMap(linksOf) : undefined;
}

/** The changes from `first` to `last`, and those that may have to agree with them. */
function withDependants(
  changes: readonly Hunk[],
  [first, last]: [number, number],
  [mt, match]: (readonly Linked[])[],
): Hunk {
  const gapBefore = (k: number) => mt.slice(changes[k - 1].to, changes[k].from);
  const sidesOf = ({ from, to, newFrom, newTo }: Hunk) => [
    mt.slice(from, to),
    match.slice(newFrom, newTo),
  ];
  const isInClause = (k: number) => gapBefore(k).every(({ word }) => isWord(word));
  const isNext = (k: number) => gapBefore(k).length === 1 && isInClause(k);
  const inflects = ([a, b]: Linked[][], at: number) => a.at(at)?.stem === b.at(at)?.stem;
  while (first > 0 && isNext(first)) {
    const sides = sidesOf(changes[first - 1]);
    if (!sides.some((side) => isSmall(side.at(-1))) && !inflects(sides, -1)) break;
    first--;
  }
  // Another article shows another gender or number, which the rest of the clause may follow.
  const recasts = sidesOf(changes[first]).every(([word]) => isSmall(word));
  while (last + 1 < changes.length && isInClause(last + 1)) {
    const sides = sidesOf(changes[last + 1]);
    const follows = isNext(last + 1) && (isSmall(gapBefore(last + 1)[0]) || inflects(sides, 0));
    if (!follows && !(recasts && gapBefore(last + 1).length <= REACH)) break;
    last++;
  }
  return { ...changes[first], to: changes[last].to, newTo: changes[last].newTo };
}
