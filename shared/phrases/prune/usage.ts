import type { Method } from "./method.js";

/** Eck et al. 2007a: ln(c + 1) (u + 1), for a pair considered c times and used u times. */
export const usage: Method = {
  name: "usage",
  summary: "how often a decoder considers the pair, and uses it",
  defaultThreshold: "1",
  async prepare(evidence) {
    const { considered, used } = await evidence.usage(false);
    return { score: (_, index) => Math.log(considered[index] + 1) * (used[index] + 1) };
  },
};
