import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readLines } from "../shared/formats/lines.js";
import { corpusScore } from "../shared/metrics/metric.js";
import { allMetrics, LABELS, METRICS } from "../shared/metrics/score.js";

interface Run {
  readonly score: number;
  /** User and system CPU time, without starting up or reading the files. */
  readonly seconds: number;
}

export interface MetricTiming {
  readonly metric: string;
  readonly segments: number;
  readonly emend: Run;
  readonly sacrebleu: Run;
  readonly speedup: number;
}

const SACREBLEU = `
import json, sys, time
from sacrebleu.metrics import BLEU, CHRF, TER
name, hyps, refs = json.load(sys.stdin.buffer)
metric = {"ter": TER(normalized=True, case_sensitive=True), "bleu": BLEU(force=True), "chrf": CHRF()}[name]
start = time.process_time()
score = metric.corpus_score(hyps, [refs]).score
print(json.dumps({"score": score, "seconds": time.process_time() - start}))
`;

/** The median of `runs` for each metric, with the settings for raw text. */
export function benchMetrics(hyp: string, ref: string, python: string, runs = 3): MetricTiming[] {
  const [hyps, refs] = [hyp, ref].map((name) => readLines({ name, bytes: readFileSync(name) }));
  const metrics = allMetrics({});
  const median = (run: () => Run) =>
    Array.from({ length: runs }, run).sort((a, b) => a.seconds - b.seconds)[runs >> 1];

  return METRICS.map((name) => {
    const emend = median(() => {
      const start = process.cpuUsage();
      const score = corpusScore(metrics[name], hyps, refs);
      const { user, system } = process.cpuUsage(start);
      return { score, seconds: (user + system) / 1e6 };
    });
    // A new process each time, or sacreBLEU's tokenizers would answer from their caches.
    const options = { input: JSON.stringify([name, hyps, refs]), encoding: "utf8" } as const;
    const sacrebleu = median(() => JSON.parse(execFileSync(python, ["-c", SACREBLEU], options)));
    const speedup = sacrebleu.seconds / emend.seconds;
    return { metric: LABELS[name], segments: hyps.length, emend, sacrebleu, speedup };
  });
}
