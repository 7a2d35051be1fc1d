/**
 * What a memory gains, and what harm it does: `node dist/bench/memory/quality.js DATA_DIR FIT_DIR [SEED]`.
 * FIT_DIR is from fit.js, so each set is judged by trees and weights that never saw it. A hundred
 * edited lines are drawn into FIT_DIR/sample.json, to be read.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../shared/collections/lists.js";
import { seeded, shuffled } from "../../shared/collections/random.js";
import { harmOf } from "../../shared/learn/memory/cases.js";
import { ter } from "../../shared/metrics/ter.js";
import type { Judgement } from "../../shared/propose/memory/repair/judgement.js";
import { buildMemory, type Memory } from "../../shared/propose/memory/store/index.js";
import { BANDS, bandOf } from "../../shared/report/analysis.js";
import { printRow } from "../sets.js";
import { editWith } from "./edit.js";
import { FIELDS, fieldSet, type MemorySet, postEditedSet } from "./sets.js";

const [data, fitted, seed = "1"] = process.argv.slice(2);
const EXACT = 99;
const share = (part: readonly unknown[], whole: readonly unknown[]): string =>
  `${((100 * part.length) / Math.max(1, whole.length)).toFixed(1)}%`;

/** Prints a row, and gives the lines. */
async function measure(name: string, set: MemorySet, memory: Memory, judgement?: Judgement) {
  const { edits, outputs, trust } = await editWith(set.lines, memory, set, judgement);
  const metric = ter({ tokenized: set.tokenized, language: set.languages.target });
  const words = set.lines.reduce((sum, { pe }) => sum + metric.statistics(pe, pe)[1], 0);
  const lines = set.lines.map((line, i) => {
    const [edit, output] = [edits[i], outputs[i]];
    const editsOf = (text: string) => metric.statistics(text, line.pe)[0];
    const gain = output === line.mt ? 0 : (100 * (editsOf(line.mt) - editsOf(output))) / words;
    return { ...line, ...harmOf(line, output), edit, output, gain };
  });
  const inexact = lines.filter(({ edit }) => (edit.match?.percent ?? 0) < EXACT);
  const edited = inexact.filter(({ mt, output }) => mt !== output);
  printRow(
    name,
    String(trust),
    gainOf(lines),
    share(edited, inexact),
    `${edited.filter(({ gain }) => gain > 0).length} : ${edited.filter(({ gain }) => gain < 0).length}`,
    share(
      edited.filter(({ isStale }) => isStale),
      edited,
    ),
    share(
      edited.filter(({ isLost }) => isLost),
      edited,
    ),
    String(lines.filter(({ edit }) => edit.suggestions).length),
  );
  return lines;
}

const gainOf = (lines: readonly { gain: number }[] = []): string =>
  lines.reduce((sum, { gain }) => sum + gain, 0).toFixed(2);

printRow("Set", "Trust", "TER gained", "Edited", "Better : worse", "Stale", "Lost", "Suggestions");
const fields = FIELDS.map((field) => {
  const set = fieldSet(data, field);
  const judgement: Judgement = JSON.parse(readFileSync(join(fitted, `${field}.json`), "utf8"));
  return { field, set, judgement, memory: buildMemory(set.units, set) };
});
const results = [];
for (const { field, set, memory, judgement } of fields)
  results.push(await measure(field, set, memory, judgement));
const drawn = shuffled(
  results.flat().filter(({ mt, output }) => mt !== output),
  seeded(Number(seed)),
);
writeFileSync(join(fitted, "sample.json"), JSON.stringify(drawn.slice(0, 100), null, 1));

const byBand = results.map((lines) => groupBy(lines, ({ edit }) => bandOf(edit.match?.percent)));
for (const band of BANDS.filter((own) => byBand[0].has(own)))
  printRow(band, ...byBand.map((bands) => gainOf(bands.get(band))));
printRow(
  "House wording first",
  ...results.map((lines) => gainOf(lines.filter(({ edit }) => edit.reason === "wording"))),
);

for (const { field, set, memory, judgement } of fields) {
  const lines = set.lines.map((line) => ({ ...line, mt: line.pe }));
  await measure(`${field}, human text as MT`, { ...set, lines }, memory, judgement);
}
const [software, , medical] = fields;
await measure("software with the medical memory", software.set, medical.memory, software.judgement);
await measure("medical with the software memory", medical.set, software.memory, medical.judgement);
for (const [name, pair] of [
  ["wmt19-en-de-neural", "en-de"],
  ["mlqe-pe-en-zh", "en-zh"],
]) {
  const set = postEditedSet(data, name, pair);
  await measure(`${name} with its training set`, set, buildMemory(set.units, set));
}
