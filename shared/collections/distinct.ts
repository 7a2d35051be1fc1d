/** The first item with each key, and for every item the place of its key among those. */
export function distinctBy<T>(
  items: readonly T[],
  keyOf: (item: T) => unknown,
): { distinct: T[]; places: number[] } {
  const known = new Map<unknown, number>();
  const distinct: T[] = [];
  const places = items.map((item) => {
    const key = keyOf(item);
    const place = known.get(key) ?? distinct.push(item) - 1;
    known.set(key, place);
    return place;
  });
  return { distinct, places };
}
