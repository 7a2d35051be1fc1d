import { pairName } from "../language/tags.js";
import type { Languages, Segment } from "../segment.js";
import type { Summary } from "./summary.js";

/** Counts segments by their pair, however many come. */
export function pairCounter(usual: Languages) {
  const counts = new Map<string, { pair: Languages; all: number; translated: number }>();
  let by: "all" | "translated" = "all";
  return {
    add({ languages: pair = usual, skip }: Segment): void {
      if (skip !== "empty") by = "translated";
      if (skip === "other-language") return;
      const own = counts.get(pairName(pair)) ?? { pair, all: 0, translated: 0 };
      own.all++;
      own.translated += Number(skip !== "empty");
      counts.set(pairName(pair), own);
    },
    /** The commonest first. Pairs that the user didn't pick, or that have no translation, are left out. */
    pairs: (): Languages[] =>
      [...counts.values()]
        .filter((own) => own[by] > 0)
        .sort((a, b) => b[by] - a[by])
        .map(({ pair }) => pair),
  };
}

export function pairsOf(segments: readonly Segment[], usual: Languages): Languages[] {
  const counter = pairCounter(usual);
  for (const segment of segments) counter.add(segment);
  return counter.pairs();
}

export function allPairs({ languages, files }: Summary): Languages[] {
  const pairs = files.flatMap((file) => ("error" in file ? [] : (file.pairs ?? [])));
  return [...new Map([languages, ...pairs].map((pair) => [pairName(pair), pair])).values()];
}

export function pairsText(pairs: readonly Languages[]): string {
  return pairs.map(({ source, target }) => `${source} → ${target}`).join(", ");
}
