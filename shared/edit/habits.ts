import { closeQuotesEarly, QUOTE } from "../text/quotes.js";
import type { Candidate } from "./candidate.js";
import type { Sentence } from "./sentence.js";

/**
 * Keeps two habits of WMT's post-editing data out of raw text. Its editors put every name from a
 * user interface in quotes, which is one house's style. And it closes quotes after the full stop.
 */
export function withoutWmtQuotes(
  hypotheses: readonly Candidate[],
  { src, mt }: Sentence,
): Candidate[] {
  const usesQuotes = src.words.includes(QUOTE) || mt.words.includes(QUOTE);
  return hypotheses
    .filter(({ words }) => usesQuotes || !words.includes(QUOTE))
    .map((hypothesis) => ({ ...hypothesis, words: closeQuotesEarly(hypothesis.words, mt) }));
}
