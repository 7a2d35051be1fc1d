import { PairIds, ROOT, WordIds } from "./ids.js";

export const UNKNOWN = 0;
export const BEGIN = 1;
export const END = 2;

/** A vocabulary and a trie that hold only the three marks. */
export function emptyNgrams(): { vocabulary: WordIds; ngrams: PairIds } {
  const vocabulary = new WordIds();
  const ngrams = new PairIds();
  for (const mark of ["<unk>", "<s>", "</s>"]) ngrams.add(ROOT, vocabulary.add(mark));
  return { vocabulary, ngrams };
}

/**
 * A back-off n-gram model. A state is an integer that stands for as much of the history as can
 * still matter, so a search may merge hypotheses whose states are equal.
 */
export class LanguageModel {
  /** The state at the start of a sentence. */
  readonly start: number;
  /** The state with no history, for scoring a phrase out of context. */
  readonly blank = ROOT;
  /** The state after the word that `score` was last given. */
  reached = ROOT;
  /** Each n-gram's longest proper suffix in the model. */
  readonly #shorter: Int32Array;
  readonly #states: Int32Array;

  /** `logProbs` and `backoffs` are indexed by n-gram, in base 10 as in an ARPA file. */
  constructor(
    readonly vocabulary: WordIds,
    readonly ngrams: PairIds,
    readonly logProbs: Float32Array,
    readonly backoffs: Float32Array,
  ) {
    const shorter = new Int32Array(ngrams.size);
    const states = new Int32Array(ngrams.size);
    for (let id = 1; id < ngrams.size; id++) states[ngrams.first(id)] = ngrams.first(id);
    // An n-gram's context and suffixes have lower ids than itself.
    for (let id = 1; id < ngrams.size; id++) {
      for (let context = ngrams.first(id); context !== ROOT && !shorter[id]; ) {
        context = shorter[context];
        shorter[id] = ngrams.find(context, ngrams.second(id));
      }
      states[id] ||= backoffs[id] === 0 ? states[shorter[id]] : id;
    }
    this.#shorter = shorter;
    this.#states = states;
    this.start = states[ngrams.find(ROOT, BEGIN)];
  }

  /** Text that spells a sentence mark, such as the HTML tag `<s>`, is an unknown word. */
  id(word: string): number {
    const id = this.vocabulary.find(word) ?? UNKNOWN;
    return id > END ? id : UNKNOWN;
  }

  /** ln p(word | state), for a word from `id`. Leaves the next state in `reached`. */
  score(state: number, word: number): number {
    let penalty = 0;
    for (let context = state; ; context = this.#shorter[context]) {
      const ngram = this.ngrams.find(context, word);
      if (ngram) {
        this.reached = this.#states[ngram];
        return (penalty + this.logProbs[ngram]) * Math.LN10;
      }
      if (context === ROOT) throw new RangeError(`${word} is not a word id of this model.`);
      penalty += this.backoffs[context];
    }
  }

  /** The sum of `score` over several words. */
  scoreAll(state: number, words: readonly number[]): number {
    let sum = 0;
    this.reached = state;
    for (let i = 0; i < words.length; i++) sum += this.score(this.reached, words[i]);
    return sum;
  }

  /** ln p(the sentence ends | state). */
  scoreEnd(state: number): number {
    return this.score(state, END);
  }

  /** ln p of a whole sentence, its end included. */
  scoreSentence(words: readonly string[]): number {
    return this.scoreAll(this.start, [...words.map((word) => this.id(word)), END]);
  }
}
