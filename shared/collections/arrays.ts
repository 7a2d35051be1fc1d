/** Lists and sorted sets of numbers, as plain typed arrays. */

/** Many lists of numbers: list n runs from `starts[n]` to `starts[n + 1]`. */
export interface Lists {
  readonly starts: Uint32Array;
  readonly items: Uint32Array;
}

export const listAt = ({ starts, items }: Lists, n: number): Uint32Array =>
  items.subarray(starts[n], starts[n + 1]);

/** Sorts items into lists, in linear time. `each` is called twice, and must give the same items in the same order. */
export function listsOf(
  count: number,
  each: (add: (list: number, item: number) => void) => void,
): Lists {
  const starts = new Uint32Array(count + 1);
  each((list) => starts[list + 1]++);
  for (let n = 0; n < count; n++) starts[n + 1] += starts[n];
  const items = new Uint32Array(starts[count]);
  const free = starts.slice();
  each((list, item) => {
    items[free[list]++] = item;
  });
  return { starts, items };
}

/** Sorts by keys below `count`, in linear time. Items with equal keys keep their order. */
export function sortedBy(
  items: Uint32Array,
  count: number,
  keyOf: (item: number) => number,
): Uint32Array {
  const keys = items.map(keyOf);
  return listsOf(count, (add) => {
    for (let i = 0; i < items.length; i++) add(keys[i], items[i]);
  }).items;
}

/** The first place from `low` on whose value is not below `value`, in a sorted array. */
export function lowerBound(
  sorted: Uint32Array,
  value: number,
  low = 0,
  high = sorted.length,
): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where a value stands in a sorted array, or -1. */
export function placeIn(sorted: Uint32Array, value: number, low = 0, high = sorted.length): number {
  const at = lowerBound(sorted, value, low, high);
  return at < high && sorted[at] === value ? at : -1;
}
