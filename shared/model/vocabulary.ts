/** Byte-level BPE: any text can be spelled, so no word is unknown. */

// models/training/network.py shares these ids. 0 is padding.
export const START = 1;
export const END = 2;
/** Ids that stand for a segment's atoms. */
export const FIRST_ATOM = 3;
export const ATOM_COUNT = 16;
export const FIRST_BYTE = FIRST_ATOM + ATOM_COUNT;
export const FIRST_MERGE = FIRST_BYTE + 256;

/** Two ids that join into the next free id. */
export type Merge = readonly [left: number, right: number];

export const pairKey = (left: number, right: number): number => left * 0x10000 + right;

const SPACE = 0x20;
const CACHED_WORDS = 200_000;

/** A word as byte ids, cut where no merge may cross. A space marks the word's start. */
export function byteRuns(word: string): number[][] {
  const runs = ` ${word}`.match(/ ?(?:[\p{L}\p{M}]+|\p{N}+|[^ ])/gu) ?? [];
  return runs.map((run) => Array.from(Buffer.from(run), (byte) => FIRST_BYTE + byte));
}

export class Vocabulary {
  readonly #bytes: Buffer[];
  readonly #merged = new Map<number, number>();
  readonly #cache = new Map<string, readonly number[]>();

  constructor(readonly merges: readonly Merge[]) {
    this.#bytes = Array.from({ length: FIRST_MERGE }, (_, id) =>
      Buffer.from(id < FIRST_BYTE ? [] : [id - FIRST_BYTE]),
    );
    for (const [left, right] of merges) {
      this.#merged.set(pairKey(left, right), this.#bytes.length);
      this.#bytes.push(Buffer.concat([this.#bytes[left], this.#bytes[right]]));
    }
  }

  get size(): number {
    return this.#bytes.length;
  }

  /** Whether a word begins at this id. An atom is a word of its own. */
  startsWord(id: number): boolean {
    return id < FIRST_BYTE || this.#bytes[id][0] === SPACE;
  }

  /** Whether the word has only characters that were common in the training text. */
  spells(word: string): boolean {
    return this.encode(word).every((id) => id < FIRST_BYTE + 0x80 || id >= FIRST_MERGE);
  }

  encode(word: string): readonly number[] {
    let ids = this.#cache.get(word);
    if (!ids) {
      if (this.#cache.size >= CACHED_WORDS) this.#cache.clear();
      ids = byteRuns(word).flatMap((run) => this.#merge(run));
      this.#cache.set(word, ids);
    }
    return ids;
  }

  /** How many subwords the words between a text's spaces have. */
  lengthOf(text: string): number {
    return text.split(" ").reduce((sum, word) => sum + this.encode(word).length, 0);
  }

  /** The word that `encode` turned into these ids. */
  decode(ids: readonly number[]): string {
    return Buffer.concat(ids.map((id) => this.#bytes[id]))
      .toString()
      .replace(/^ /, "");
  }

  #merge(ids: number[]): number[] {
    for (;;) {
      let first = Number.POSITIVE_INFINITY;
      for (let i = 1; i < ids.length; i++) {
        first = Math.min(first, this.#merged.get(pairKey(ids[i - 1], ids[i])) ?? first);
      }
      if (first === Number.POSITIVE_INFINITY) return ids;
      ids = applyMerge(ids, this.merges[first - FIRST_MERGE], first);
    }
  }
}

export function applyMerge(ids: readonly number[], [left, right]: Merge, joined: number): number[] {
  const result: number[] = [];
  for (let i = 0; i < ids.length; i++) {
    const joins = ids[i] === left && ids[i + 1] === right;
    result.push(joins ? joined : ids[i]);
    if (joins) i++;
  }
  return result;
}
