import { countItems } from "./counts.js";

/** Whether two lists have the same items in the same order. */
export function sameOrder<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** Whether two lists have the same items, each as often, in any order. */
export function sameItems(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && without(a, b).length === 0;
}

/** The items of `a` that are left once each item of `b` has cancelled one equal item. */
export function without(a: readonly string[], b: readonly string[]): string[] {
  const spare = countItems(b);
  return a.filter((item) => {
    const count = spare.get(item) ?? 0;
    spare.set(item, count - 1);
    return count <= 0;
  });
}

/** The items with each key, in the order in which the keys first occur. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** The whole numbers from `from` up to `to`, without it. */
export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, k) => from + k);
