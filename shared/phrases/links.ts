import { InputError } from "../errors.js";
import { type Corpus, parallelLines, splitWords } from "./corpus.js";

/** A source position and a target position, both from 0. */
export type Link = readonly [source: number, target: number];
export type Alignment = readonly Link[];

/** Reads `0-0 1-2`. Gives undefined if a link is malformed or lies outside the two lengths. */
export function parseLinks(text: string, sources: number, targets: number): Alignment | undefined {
  const links: Link[] = [];
  for (const link of new Set(splitWords(text.trim()))) {
    const match = /^(\d+)-(\d+)$/.exec(link);
    if (!match || Number(match[1]) >= sources || Number(match[2]) >= targets) return undefined;
    links.push([Number(match[1]), Number(match[2])]);
  }
  return links;
}

/** Reads an alignment file that has a line for each sentence pair of the corpus. */
export function parseAlignments(lines: readonly string[], corpus: Corpus): Alignment[] {
  const count = parallelLines({ source: corpus.source.sentences, alignment: lines });
  return lines.slice(0, count).map((line, n) => {
    const sources = corpus.source.sentences[n].length;
    const targets = corpus.target.sentences[n].length;
    const links = parseLinks(line, sources, targets);
    if (links) return links;
    throw new InputError(
      "alignment",
      `Line ${n + 1} of the alignment does not fit its ${sources} source and ${targets} target words. Write links like "0-0 1-2": the source position first, counted from 0.`,
    );
  });
}

const NEIGHBOURS = [-1, 0, 1]
  .flatMap((di) => [-1, 0, 1].map((dj) => [di, dj]))
  .sort(([a, b], [c, d]) => Math.abs(a) + Math.abs(b) - Math.abs(c) - Math.abs(d))
  .slice(1);

/**
 * Koehn's grow-diag-final-and. `targetOf` gives each source word's link in one direction, and
 * `sourceOf` each target word's in the other. -1 is none.
 */
export function growDiagFinalAnd(
  targetOf: readonly number[],
  sourceOf: readonly number[],
): Alignment {
  const links: Link[] = [];
  const sourceFree = targetOf.map(() => true);
  const targetFree = sourceOf.map(() => true);
  const add = (i: number, j: number): void => {
    links.push([i, j]);
    sourceFree[i] = targetFree[j] = false;
  };

  for (const [i, j] of targetOf.entries()) if (sourceOf[j] === i) add(i, j);
  // The loop also visits the links that it adds.
  for (const link of links) {
    for (const step of NEIGHBOURS) {
      const i = link[0] + step[0];
      const j = link[1] + step[1];
      if (i < 0 || j < 0 || (targetOf[i] !== j && sourceOf[j] !== i)) continue;
      if (sourceFree[i] || targetFree[j]) add(i, j);
    }
  }
  for (const [i, j] of targetOf.entries()) if (sourceFree[i] && targetFree[j]) add(i, j);
  for (const [j, i] of sourceOf.entries()) if (sourceFree[i] && targetFree[j]) add(i, j);
  return links.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}
