import { InputError } from "../errors.js";
import { WordIds } from "../lm/ids.js";

export type Words = readonly string[];

/** One language of a parallel text, as word ids. */
export interface Side {
  readonly vocabulary: WordIds;
  readonly sentences: readonly (readonly number[])[];
}

export interface Corpus {
  readonly source: Side;
  readonly target: Side;
}

/** Splits at spaces only, as Moses does: a no-break space is part of its word. */
export function splitWords(line: string): string[] {
  return line.match(/[^ ]+/g) ?? [];
}

/** Whether Moses's format can hold this word. */
export function fitsTable(word: string): boolean {
  return word !== "" && !/[ \n]|\|\|\|/.test(word);
}

export function createCorpus(source: readonly Words[], target: readonly Words[]): Corpus {
  requireParallel({ source, target });
  return { source: createSide(source), target: createSide(target) };
}

export function createSide(sentences: readonly Words[]): Side {
  const vocabulary = new WordIds();
  return { vocabulary, sentences: sentences.map((words) => words.map((w) => vocabulary.add(w))) };
}

/** Refuses texts, given by name, that differ in their number of lines. */
export function requireParallel(texts: Record<string, readonly unknown[]>): void {
  const [[name, lines], ...others] = Object.entries(texts);
  for (const [otherName, otherLines] of others) {
    if (lines.length === otherLines.length) continue;
    throw new InputError(
      "line-counts",
      `The ${name} has ${lines.length} lines and the ${otherName} has ${otherLines.length}. They must match line for line.`,
    );
  }
}

/** Refuses a text that a table, or alignment, would have to leave part of out. */
export function requireTableText(
  text: readonly Words[],
  name: string,
  longest = Infinity,
): readonly Words[] {
  text.forEach((words, n) => {
    const fault = (problem: string) =>
      new InputError("table-text", `${name}, line ${n + 1}: ${problem}`);
    if (!words.every(fitsTable)) {
      throw fault(`"|||" separates the fields of Moses's format. Write each "|" as "&#124;".`);
    }
    if (words.length > longest) {
      throw fault(
        `${words.length} words are more than the ${longest} that can be aligned. Split the line into sentences.`,
      );
    }
  });
  return text;
}
