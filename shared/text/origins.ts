import { range } from "../collections/lists.js";
import { isCapitalized } from "./case.js";
import { hunks } from "./diff.js";

/** The similarity from which two words are taken for forms of one. */
const SAME_WORD = 0.7;

/** A word, number or the like, as opposed to punctuation. */
export const isWord = (token: string): boolean => /^[-'\p{L}\p{N}.]*[\p{L}\p{N}]/u.test(token);

/**
 * For each token of `after`, the token of `before` that it comes from: the one that it keeps, moves
 * or replaces. An inserted token has none.
 */
export function origins(
  before: readonly string[],
  after: readonly string[],
): (number | undefined)[] {
  const changes = hunks(before, after);
  const found = new Array<number | undefined>(after.length).fill(undefined);
  const removed = new Set(changes.flatMap(({ from, to }) => range(from, to)));
  const added = new Set(changes.flatMap(({ newFrom, newTo }) => range(newFrom, newTo)));

  const kept = range(0, before.length).filter((i) => !removed.has(i));
  for (const j of range(0, after.length)) if (!added.has(j)) found[j] = kept.shift();

  // Words that only move are matched before those that also change their ending.
  for (const least of [1, SAME_WORD]) {
    for (const j of added) {
      if (found[j] !== undefined || !isWord(after[j])) continue;
      found[j] = [...removed].find((i) => similarity(before[i], after[j]) >= least);
      removed.delete(found[j] ?? -1);
    }
  }

  for (const { from, to, newFrom, newTo } of changes) {
    const old = range(from, to).filter((i) => removed.has(i) && isWord(before[i]));
    const fresh = range(newFrom, newTo).filter((j) => found[j] === undefined && isWord(after[j]));
    fresh.forEach((j, rank) => {
      const opposite = ((rank + 0.5) * old.length) / fresh.length - 0.5;
      const fit = old.map(
        (i, k) =>
          4 * similarity(before[i], after[j]) +
          Number(isCapitalized(before[i]) === isCapitalized(after[j])) -
          Math.abs(k - opposite),
      );
      found[j] = old[fit.indexOf(Math.max(...fit))];
    });
  }
  return found;
}

/** The Dice coefficient of two texts' letter pairs, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const [left, right] = [letterPairs(a), letterPairs(b)];
  let shared = 0;
  for (const pair of left) if (right.has(pair)) shared++;
  return (2 * shared) / (left.size + right.size);
}

function letterPairs(text: string): Set<number> {
  const padded = ` ${text.toLowerCase()} `;
  const pairs = new Set<number>();
  for (let i = 1; i < padded.length; i++)
    pairs.add((padded.charCodeAt(i - 1) << 16) | padded.charCodeAt(i));
  return pairs;
}
