/** Numbers words from 0, in the order of their first sight. */
export class WordIds {
  readonly words: string[] = [];
  readonly #ids = new Map<string, number>();

  find(word: string): number | undefined {
    return this.#ids.get(word);
  }

  add(word: string): number {
    let id = this.#ids.get(word);
    if (id === undefined) {
      id = this.words.push(word) - 1;
      this.#ids.set(word, id);
    }
    return id;
  }
}

/** The id that no pair has. In a trie it is the empty sequence. */
export const ROOT = 0;

/** The sequence that leads from the root of a trie, given as `PairIds.pairs`, to this id. */
export function pathIn(pairs: Int32Array, id: number): number[] {
  const path = [];
  for (let node = id; node !== ROOT; node = pairs[2 * node]) path.push(pairs[2 * node + 1]);
  return path.reverse();
}

/**
 * Numbers pairs of integers from 1, in the order of their first sight. With (prefix, word) pairs it
 * is a trie. Unlike a Map it lives in typed arrays, and is not limited to 2²⁴ entries.
 */
export class PairIds {
  /** One more than the highest id, and so the length of an array that the ids index. */
  size = 1;
  /** Open addressing, three numbers a slot: first, second, id. */
  #slots: Int32Array;
  #mask: number;
  #pairs: Int32Array;

  /** It grows beyond the expected size as needed. */
  constructor(expected = 8) {
    const room = 2 ** Math.ceil(Math.log2(expected));
    this.#slots = new Int32Array(3 * 2 * room);
    this.#mask = 2 * room - 1;
    this.#pairs = new Int32Array(2 * room);
  }

  first(id: number): number {
    return this.#pairs[2 * id];
  }

  second(id: number): number {
    return this.#pairs[2 * id + 1];
  }

  /** The pair's id, or 0 if it was never added. */
  find(first: number, second: number): number {
    return this.#slots[this.#slot(first, second) + 2];
  }

  add(first: number, second: number): number {
    const known = this.find(first, second);
    if (known) return known;
    if (2 * this.size === this.#pairs.length) this.#grow();
    this.#pairs[2 * this.size] = first;
    this.#pairs[2 * this.size + 1] = second;
    this.#place(this.size);
    return this.size++;
  }

  /** Each id's first and second number in turn, as plain data. */
  get pairs(): Int32Array {
    return this.#pairs.subarray(0, 2 * this.size);
  }

  path(id: number): number[] {
    return pathIn(this.#pairs, id);
  }

  #slot(first: number, second: number): number {
    const slots = this.#slots;
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) + second, 0x85ebca6b);
    for (let probe = mixed ^ (mixed >>> 15); ; probe++) {
      const at = 3 * (probe & this.#mask);
      if (slots[at + 2] === 0 || (slots[at] === first && slots[at + 1] === second)) return at;
    }
  }

  #place(id: number): void {
    const at = this.#slot(this.first(id), this.second(id));
    this.#slots[at] = this.first(id);
    this.#slots[at + 1] = this.second(id);
    this.#slots[at + 2] = id;
  }

  #grow(): void {
    const pairs = new Int32Array(2 * this.#pairs.length);
    pairs.set(this.#pairs);
    this.#pairs = pairs;
    this.#slots = new Int32Array(2 * this.#slots.length);
    this.#mask = 2 * this.#mask + 1;
    for (let id = 1; id < this.size; id++) this.#place(id);
  }
}
