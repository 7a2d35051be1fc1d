import { PairIds, ROOT, type WordIds } from "../lm/ids.js";
import type { Side } from "./corpus.js";

const SENTENCE_END = -1;
const SPACE = 32;
const ABSENT = -1;

/** Finds where a phrase of any length occurs in one side of a corpus, by a suffix array. */
export class Occurrences {
  readonly #vocabulary: WordIds;
  readonly #text: Int32Array;
  readonly #sentenceAt: Int32Array;
  /** Positions in the text, sorted by the words from there to the end of the sentence. */
  readonly #suffixes: Int32Array;
  /** The phrases asked for so far, each cut off where it becomes unique, and their suffixes. */
  readonly #trie = new PairIds();
  readonly #from = [0];
  readonly #to: number[];
  readonly #lists: (number[] | undefined)[] = [undefined];
  /** The node last reached at each depth. */
  readonly #recent: number[] = [];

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
    this.#to = [tokens];
  }

  /** How many times the phrase occurs. */
  frequency(phrase: string): number {
    const node = this.#find(phrase);
    return node === ABSENT ? 0 : this.#to[node] - this.#from[node];
  }

  /** The numbers of the sentences that hold the phrase, in rising order. */
  sentences(phrase: string): readonly number[] {
    const node = this.#find(phrase);
    if (node === ABSENT) return [];
    const from = this.#from[node];
    if (this.#to[node] === from + 1) return [this.#sentenceAt[this.#suffixes[from]]];
    this.#lists[node] ??= this.#list(from, this.#to[node]);
    return this.#lists[node];
  }

  #list(from: number, to: number): number[] {
    const positions = this.#suffixes.slice(from, to).sort();
    const list: number[] = [];
    for (let i = 0, last = -1; i < positions.length; i++) {
      const sentence = this.#sentenceAt[positions[i]];
      if (sentence !== last) list.push(sentence);
      last = sentence;
    }
    return list;
  }

  /**
   * Looking a word up costs more than all the rest, so it is guessed where it can be: a sorted table's
   * phrases begin like the one before, and most can go on in only one way after a few words.
   */
  #find(phrase: string): number {
    const { words } = this.#vocabulary;
    let node = ROOT;
    for (let depth = 0, at = 0, length = 0; at < phrase.length; depth++, at += length + 1) {
      if (node !== ROOT && this.#to[node] === this.#from[node] + 1) {
        const next = this.#text[this.#suffixes[this.#from[node]] + depth];
        length = next === SENTENCE_END ? 0 : matchWord(phrase, at, words[next]);
        if (length === 0) return ABSENT;
        continue;
      }
      const guess = depth < this.#recent.length ? this.#recent[depth] : ROOT;
      const follows = guess !== ROOT && this.#trie.first(guess) === node;
      length = follows ? matchWord(phrase, at, words[this.#trie.second(guess)]) : 0;
      if (length === 0) {
        const space = phrase.indexOf(" ", at);
        length = (space < 0 ? phrase.length : space) - at;
        const word = this.#vocabulary.find(phrase.slice(at, at + length));
        if (word === undefined) return ABSENT;
        this.#recent[depth] = this.#child(node, word, depth);
      }
      node = this.#recent[depth];
    }
    return node;
  }

  #child(node: number, word: number, depth: number): number {
    const child = this.#trie.add(node, word);
    if (child === this.#from.length) {
      this.#from.push(this.#firstFrom(node, word, depth));
      this.#to.push(this.#firstFrom(node, word + 1, depth));
      this.#lists.push(undefined);
    }
    return child;
  }

  /** The node's first suffix whose word at this depth is not below `word`. */
  #firstFrom(node: number, word: number, depth: number): number {
    let low = this.#from[node];
    let high = this.#to[node];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#text[this.#suffixes[middle] + depth] < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The word's length if the phrase has just this word at `at`, or else 0. */
function matchWord(phrase: string, at: number, word: string): number {
  const end = at + word.length;
  if (end > phrase.length || (end < phrase.length && phrase.charCodeAt(end) !== SPACE)) return 0;
  for (let i = 0; i < word.length; i++) {
    const code = word.charCodeAt(i);
    if (code !== phrase.charCodeAt(at + i) || code === SPACE) return 0;
  }
  return word.length;
}
