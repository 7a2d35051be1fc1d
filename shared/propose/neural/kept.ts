/** Keeps the candidates that a survey found until their sentences are edited, which is most of a short document. */
import type { Sentence } from "../../language/sentence.js";
import type { Candidate } from "./candidate.js";

type Search = (sentences: readonly Sentence[]) => Promise<Candidate[][]>;

/** In sentences. Those that another thread or host edits are never asked for. */
const MOST_KEPT = 2000;

/** All that a sentence's candidates depend on. */
const keyOf = ({ src, mt }: Sentence): string => JSON.stringify([src, mt]);

export function keeping(search: Search): Record<"forSurvey" | "forEditing", Search> {
  const kept = new Map<string, Candidate[]>();
  return {
    async forSurvey(sentences) {
      const lists = await search(sentences);
      if (kept.size > MOST_KEPT) kept.clear();
      for (const [i, sentence] of sentences.entries()) kept.set(keyOf(sentence), lists[i]);
      return lists;
    },
    async forEditing(sentences) {
      const known = sentences.map((sentence) => kept.get(keyOf(sentence)));
      const fresh = (await search(sentences.filter((_, i) => !known[i]))).reverse();
      return known.map((list) => list ?? fresh.pop() ?? []);
    },
  };
}
