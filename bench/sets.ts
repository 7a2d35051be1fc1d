import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../shared/formats/lines.js";
import { scoreLines } from "../shared/metrics/score.js";
import type { Triplet } from "../shared/segment.js";

/** The files `NAME.src`, `NAME.mt` and `NAME.pe` of a data folder, or three other extensions. */
export function readSet(data: string, name: string, extensions = ["src", "mt", "pe"]): Triplet[] {
  const [src, mt, pe] = extensions.map((extension) => {
    const path = join(data, `${name}.${extension}`);
    return readLines({ name: path, bytes: readFileSync(path) });
  });
  return src.map((text, i) => ({ src: text, mt: mt[i], pe: pe[i] }));
}

/** Table cells: TER before and after, BLEU before and after, segments edited, better : worse. */
export function qualityCells(
  set: readonly Triplet[],
  outputs: readonly string[],
  tokenized: boolean,
): string[] {
  const references = set.map(({ pe }) => pe);
  const [before, after] = [set.map(({ mt }) => mt), outputs].map((lines) =>
    scoreLines(lines, references, { tokenized, sentences: true }),
  );
  const changes = set.map(
    (_, i) => (after.sentences?.[i].ter ?? 0) - (before.sentences?.[i].ter ?? 0),
  );
  return [
    `${before.ter.toFixed(2)} → ${after.ter.toFixed(2)}`,
    `${before.bleu.toFixed(2)} → ${after.bleu.toFixed(2)}`,
    `${set.filter(({ mt }, i) => mt !== outputs[i]).length} of ${set.length}`,
    `${changes.filter((change) => change < 0).length} : ${changes.filter((change) => change > 0).length}`,
  ];
}

export function printRow(...cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Two translations from `llm-en-de`, such as `nllb.mt` and `nllb.alt`, with both references. */
export function readPairing(data: string, mt: string, alternative: string) {
  const [set, second] = [mt, alternative].map((file) => {
    const [system, side] = file.split(".");
    return readSet(data, `llm-en-de/${system}`, ["src", side, side]);
  });
  const human = readSet(data, "llm-en-de/nllb", ["src", "pe", "pe2"]);
  return set.map(({ src, mt }, i) => ({
    src,
    mt,
    alternative: second[i].mt,
    references: [human[i].mt, human[i].pe],
  }));
}
