/**
 * Measures table size against quality for every pruning method, and writes docs/pruning.md.
 * Usage: node dist/bench/pruning.js DATA_FOLDER [--scale 0.1] [--out docs]
 * Without a data folder, it writes the page again from the last results.
 */
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeWhole } from "../shared/files.js";
import { readLines } from "../shared/formats/lines.js";
import { bleu } from "../shared/metrics/bleu.js";
import { ter } from "../shared/metrics/ter.js";
import { splitWords } from "../shared/phrases/corpus.js";
import { runExperiment, type Task } from "./pruning/experiment.js";
import { page, type Run } from "./pruning/page.js";
import { plot } from "./pruning/plot.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, out: { type: "string", default: "docs" } },
});
const scaled = (count: number): number => Math.round(count * Number(values.scale));
const cpuSeconds = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

function tasks(data: string): Task[] {
  const lines = (name: string, from: number, count: number) =>
    readLines({ name, bytes: readFileSync(join(data, name)) }).slice(from, from + scaled(count));
  const part = (source: string, target: string, from: number, count: number) => ({
    source: lines(source, from, count).map(splitWords),
    target: lines(target, from, count).map(splitWords),
  });
  const europarl = ["aligned-fr-en/corpus.fr", "aligned-fr-en/corpus.en"] as const;
  const edits = ["wmt16-en-de/train.mt", "wmt16-en-de/train.pe"] as const;
  return [
    {
      name: "aligned-fr-en",
      languages: ["fr", "en"],
      metric: bleu({ tokenized: true }),
      corrects: false,
      train: part(...europarl, 0, 9200),
      alignment: lines("aligned-fr-en/align.fr-en", 0, 9200),
      tune: part(...europarl, 9200, 300),
      test: part(...europarl, 9500, 500),
    },
    {
      name: "wmt16-en-de",
      languages: ["de", "de"],
      metric: ter({ tokenized: true }),
      corrects: true,
      train: part(...edits, 0, 10_000),
      tune: part(...edits, 10_000, 500),
      test: part("wmt16-en-de/dev.mt", "wmt16-en-de/dev.pe", 0, 1000),
    },
  ];
}

const saved = join(values.out, "pruning/results.json");
if (positionals.length > 0) {
  const results = [];
  for (const task of tasks(positionals[0])) {
    const log = (step: string) =>
      console.error(`${cpuSeconds().toFixed(0)} s, ${task.name}: ${step}`);
    results.push(await runExperiment(task, log));
  }
  const run: Run = {
    processor: cpus()[0].model,
    node: process.version,
    cpuSeconds: cpuSeconds(),
    results,
  };
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toFixed(4)) : value;
  // An interval goes on one line, as the formatter has it.
  const json = JSON.stringify(run, rounded, 2).replace(
    /\[\s+([-\d.]+),\s+([-\d.]+)\s+\]/g,
    "[$1, $2]",
  );
  await writeWhole(saved, `${json}\n`);
}

const run: Run = JSON.parse(readFileSync(saved, "utf8"));
await writeWhole(join(values.out, "pruning.md"), page(run));
for (const result of run.results)
  await writeWhole(join(values.out, `pruning/${result.name}.svg`), plot(result));
