import type { Method } from "./method.js";

/** Eck et al. 2007b: a pair is worth its uses in n-best lists, the more so near the top. */
function overLists(name: string, summary: string, sum: "byRank" | "bySquaredRank"): Method {
  return {
    name,
    summary,
    defaultThreshold: "used",
    named: { used: () => Number.MIN_VALUE },
    async prepare(evidence) {
      const scores = (await evidence.usage(true))[sum];
      return { score: (_, index) => scores[index] };
    },
  };
}

export const nbest = overLists("nbest", "uses in n-best lists, over their rank", "byRank");
export const nbestSquared = overLists(
  "nbest-squared",
  "uses in n-best lists, over the square of their rank",
  "bySquaredRank",
);
