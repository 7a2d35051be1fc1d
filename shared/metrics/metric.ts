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
