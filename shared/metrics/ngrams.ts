/** Numbers the words of both texts, so that equal words get equal ids from 0 up. */
export function wordIds(a: readonly string[], b: readonly string[]): [number[], number[]] {
  const ids = new Map<string, number>();
  const idOf = (word: string) => {
    const id = ids.get(word);
    if (id !== undefined) return id;
    ids.set(word, ids.size);
    return ids.size - 1;
  };
  return [a.map(idOf), b.map(idOf)];
}

export function ngramCount(length: number, order: number): number {
  return Math.max(0, length - order + 1);
}

// A trie of the reference's n-grams, as an open hash table: a node is its slot, and its key is
// (parent, symbol). The table is kept between calls, since allocating it would cost more than using it.
const [PARENT, SYMBOL, COUNT, FIELDS] = [0, 1, 2, 3];
const [FREE, ROOT] = [0, -1];
let trie = new Int32Array(0);

/** For each order from 1, the n-grams that both have, each counted as often as the rarer has it. */
export function ngramMatches(
  hypothesis: readonly number[],
  reference: readonly number[],
  maxOrder: number,
): number[] {
  const bits = 33 - Math.clz32(reference.length * maxOrder + 1);
  const size = FIELDS << bits;
  if (trie.length < size) trie = new Int32Array(size);
  else trie.fill(0, 0, size);

  for (let start = 0; start < reference.length; start++) {
    const end = Math.min(reference.length, start + maxOrder);
    for (let i = start, parent = ROOT; i < end; i++) {
      const node = find(parent, reference[i], bits);
      trie[node + PARENT] = parent;
      trie[node + SYMBOL] = reference[i];
      trie[node + COUNT]++;
      parent = node + 1;
    }
  }

  const matches = new Array<number>(maxOrder).fill(0);
  for (let start = 0; start < hypothesis.length; start++) {
    const end = Math.min(hypothesis.length, start + maxOrder);
    for (let i = start, parent = ROOT; i < end; i++) {
      const node = find(parent, hypothesis[i], bits);
      if (trie[node + PARENT] === FREE) break;
      if (trie[node + COUNT]-- > 0) matches[i - start]++;
      parent = node + 1;
    }
  }
  return matches;
}

/** Where the node is, or would go. */
function find(parent: number, symbol: number, bits: number): number {
  const hash = Math.imul(Math.imul(parent, 0x85ebca6b) ^ symbol, 0x9e3779b1);
  for (let slot = hash >>> (32 - bits); ; slot = (slot + 1) & ((1 << bits) - 1)) {
    const node = slot * FIELDS;
    const found = trie[node + PARENT];
    if (found === FREE || (found === parent && trie[node + SYMBOL] === symbol)) return node;
  }
}
