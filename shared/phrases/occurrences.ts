import { PairIds, type WordIds } from "../lm/ids.js";
import type { Side } from "./corpus.js";

const SENTENCE_END = -1;
/** The sentences of a phrase that occurs more often than this are listed once, and kept. */
const FREQUENT = 8;

/** Finds where a phrase of any length occurs in one side of a corpus, by a suffix array. */
export class Occurrences {
  readonly #vocabulary: WordIds;
  readonly #text: Int32Array;
  readonly #sentenceAt: Int32Array;
  /** Positions in the text, sorted by the words from there to the end of the sentence. */
  readonly #suffixes: Int32Array;
  /** Where the suffixes that begin with each word start. */
  readonly #starts: Int32Array;
  readonly #ranges = new PairIds();
  readonly #lists: number[][] = [[]];
  /** The range of suffixes that begin with the phrase last found. */
  #from = 0;
  #to = 0;

  constructor({ vocabulary, sentences }: Side) {
    const tokens = sentences.reduce((sum, words) => sum + words.length, 0);
    const text = new Int32Array(tokens + sentences.length).fill(SENTENCE_END);
    const starts = new Int32Array(vocabulary.words.length + 1);
    this.#sentenceAt = new Int32Array(text.length);
    let at = 0;
    sentences.forEach((words, n) => {
      text.set(words, at);
      this.#sentenceAt.fill(n, at, at + words.length);
      at += words.length + 1;
      for (const word of words) starts[word + 1]++;
    });
    for (let word = 1; word < starts.length; word++) starts[word] += starts[word - 1];

    const suffixes = new Int32Array(tokens);
    const free = starts.slice();
    text.forEach((word, position) => {
      if (word !== SENTENCE_END) suffixes[free[word]++] = position;
    });
    const compare = (a: number, b: number): number => {
      let depth = 1;
      while (text[a + depth] === text[b + depth] && text[a + depth] !== SENTENCE_END) depth++;
      return text[a + depth] - text[b + depth];
    };
    for (let word = 1; word < starts.length; word++) {
      suffixes.subarray(starts[word - 1], starts[word]).sort(compare);
    }
    this.#vocabulary = vocabulary;
    this.#text = text;
    this.#suffixes = suffixes;
    this.#starts = starts;
  }

  /** How many times the phrase occurs. */
  frequency(phrase: string): number {
    this.#find(phrase);
    return this.#to - this.#from;
  }

  /** The numbers of the sentences that hold the phrase, in rising order. */
  sentences(phrase: string): readonly number[] {
    const frequency = this.frequency(phrase);
    if (frequency === 1) return [this.#sentenceAt[this.#suffixes[this.#from]]];
    if (frequency <= FREQUENT) return this.#list();
    const id = this.#ranges.add(this.#from, this.#to);
    this.#lists[id] ??= this.#list();
    return this.#lists[id];
  }

  #list(): number[] {
    const all: number[] = [];
    for (let i = this.#from; i < this.#to; i++) all.push(this.#sentenceAt[this.#suffixes[i]]);
    return all.sort((a, b) => a - b).filter((sentence, i) => i === 0 || sentence !== all[i - 1]);
  }

  #find(phrase: string): void {
    for (let depth = 0, at = 0; at < phrase.length; depth++) {
      const space = phrase.indexOf(" ", at);
      const end = space < 0 ? phrase.length : space;
      const word = this.#vocabulary.find(phrase.slice(at, end));
      if (word === undefined) {
        this.#to = this.#from;
        return;
      }
      this.#from = depth === 0 ? this.#starts[word] : this.#firstFrom(word, depth);
      this.#to = depth === 0 ? this.#starts[word + 1] : this.#firstFrom(word + 1, depth);
      at = end + 1;
    }
  }

  /** The first suffix in the range whose word at this depth is not below `word`. */
  #firstFrom(word: number, depth: number): number {
    let low = this.#from;
    let high = this.#to;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#text[this.#suffixes[middle] + depth] < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
