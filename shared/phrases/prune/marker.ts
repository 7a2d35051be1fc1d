import { aligned } from "./aligned.js";
import type { Method } from "./method.js";

const [FAILS, LOOSE, STRICT] = [0, 1, 2];

/** Sánchez-Martínez and Way 2009, after the marker hypothesis. */
export const marker: Method = {
  name: "marker",
  summary: "drops pairs with an open-class word that is not linked to one",
  defaultThreshold: "loose",
  named: { loose: () => LOOSE, strict: () => STRICT },
  isRule: true,
  prepare({ wordClasses }) {
    const isOpen = wordClasses();
    return {
      score(pair) {
        const { source, target, links } = aligned(pair);
        const open = [source.map(isOpen.source), target.map(isOpen.target)];
        const content = links.filter(([i, j]) => open[0][i] && open[1][j]);
        const matched = open.every((words, side) =>
          words.every((isOpen, at) => !isOpen || content.some((link) => link[side] === at)),
        );
        if (!matched) return FAILS;
        const edgesLinked = open.every((words, side) =>
          [0, words.length - 1].every((at) => links.some((link) => link[side] === at)),
        );
        return edgesLinked ? STRICT : LOOSE;
      },
    };
  },
};
