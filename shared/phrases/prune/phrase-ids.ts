import { PairIds, ROOT, WordIds } from "../../lm/ids.js";

/** Numbers phrases without holding their text. Their prefixes take numbers too. */
export class PhraseIds {
  readonly trie = new PairIds();
  readonly #words = new WordIds();
  /** A table's lines come grouped by source. */
  #last = "";
  #lastId = ROOT;

  add(phrase: string): number {
    if (phrase !== this.#last) {
      this.#last = phrase;
      this.#lastId = ROOT;
      for (const word of phrase.split(" ")) {
        this.#lastId = this.trie.add(this.#lastId, this.#words.add(word));
      }
    }
    return this.#lastId;
  }
}
