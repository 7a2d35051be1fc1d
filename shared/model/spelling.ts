import { ATOM_COUNT, FIRST_ATOM, FIRST_BYTE, type Vocabulary } from "./vocabulary.js";

/** Turns one segment's words into subword ids and back. Each of its atoms is a single id. */
export class Spelling {
  readonly #atoms: string[];

  /** Atoms past the vocabulary's supply of atom ids are spelled out like words. */
  constructor(
    private readonly vocabulary: Vocabulary,
    atoms: Iterable<string>,
  ) {
    this.#atoms = [...new Set(atoms)].slice(0, ATOM_COUNT);
  }

  encode(words: readonly string[]): number[] {
    return words.flatMap((word) => {
      const atom = this.#atoms.indexOf(word);
      return atom < 0 ? this.vocabulary.encode(word) : FIRST_ATOM + atom;
    });
  }

  /** An id that stands for nothing in this segment becomes U+FFFD, as broken UTF-8 does. */
  decode(ids: readonly number[]): string[] {
    const words: number[][] = [];
    ids.forEach((id, i) => {
      if (i === 0 || this.vocabulary.startsWord(id) || ids[i - 1] < FIRST_BYTE) words.push([id]);
      else words[words.length - 1].push(id);
    });
    return words
      .map((word) =>
        word[0] < FIRST_BYTE
          ? (this.#atoms[word[0] - FIRST_ATOM] ?? "\uFFFD")
          : this.vocabulary.decode(word),
      )
      .filter((word) => word !== "");
  }
}
