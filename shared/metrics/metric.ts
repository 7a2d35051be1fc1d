import { UsageError } from "../errors.js";

/** Counts for one segment, or the sum of several segments' counts. */
export type Statistics = readonly number[];

/** A metric counts each segment apart, and scores the sum, so shards and samples just add up. */
export interface Metric {
  readonly name: "ter" | "bleu" | "chrf";
  /** The settings that the score depends on, in sacreBLEU's notation. */
  readonly signature: string;
  readonly lowerIsBetter: boolean;
  statistics(hypothesis: string, reference: string): Statistics;
  /** The corpus score, from 0 to 100. TER can pass 100. */
  score(total: Statistics): number;
  sentenceScore(statistics: Statistics): number;
}

export interface TextOptions {
  /** The text is already split at spaces. Default: false. */
  readonly tokenized?: boolean;
  /** The BCP 47 tag of raw text. Chinese and Japanese are split into characters. */
  readonly language?: string;
}

/** Adds one segment's counts to a running total, which may start empty. */
export function addTo(total: number[], statistics: Statistics): void {
  for (let i = 0; i < statistics.length; i++) total[i] = (total[i] ?? 0) + statistics[i];
}

/** The sum of no statistics is empty, and every metric scores that as 0. */
export function sum(statistics: readonly Statistics[]): Statistics {
  const total: number[] = [];
  for (const counts of statistics) addTo(total, counts);
  return total;
}

export function corpusScore(
  metric: Metric,
  hypotheses: readonly string[],
  references: readonly string[],
): number {
  if (hypotheses.length !== references.length) {
    throw new UsageError(
      "line-count",
      `Each hypothesis needs one reference, but there are ${hypotheses.length} and ${references.length}.`,
    );
  }
  const total: number[] = [];
  for (const [i, hypothesis] of hypotheses.entries()) {
    addTo(total, metric.statistics(hypothesis, references[i]));
  }
  return metric.score(total);
}
