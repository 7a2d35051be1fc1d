/** Times Emend beside its peers: `npm run bench -- DATA_DIR [RUNS]`. Run nothing else meanwhile. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setUpPython } from "../shared/learn/python.js";
import { embeddedModel, readManifest } from "../shared/model/manifest.js";
import { readHeader } from "../shared/model/network.js";
import { Vocabulary } from "../shared/model/vocabulary.js";
import { benchMetrics } from "./metrics.js";
import { oneMember } from "./one-member.js";
import { printRow, readSet } from "./sets.js";
import { timeEmend } from "./timing.js";

interface Timing {
  readonly seconds: number;
  readonly kilobytes: number;
  readonly ter?: number;
}

/** A rescoring member reads the MT and four others. */
const HYPOTHESES = 5;

const [data, runs = "3"] = process.argv.slice(2);
const python = await setUpPython("node_modules/.cache/bench", "bench/requirements.txt");
const work = mkdtempSync(join(tmpdir(), "emend-bench-"));

/** The median of each. They take turns, so that a slow spell of the machine hits all alike. */
function medians(...timers: (() => Timing)[]): Timing[] {
  const rounds = Array.from({ length: Number(runs) }, () => timers.map((time) => time()));
  return timers.map(
    (_, i) =>
      rounds.map((round) => round[i]).sort((a, b) => a.seconds - b.seconds)[rounds.length >> 1],
  );
}

/** The whole command, from its start to its report. */
function emend(input: string): Timing {
  const out = mkdtempSync(join(work, "out"));
  const { wall, megabytes } = timeEmend("run", input, "--tokenized", "--out", out);
  const { scores } = JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
  return { seconds: wall, kilobytes: 1024 * megabytes, ter: scores?.ter.system };
}

const manifest = await readManifest(embeddedModel());
const vocabulary = new Vocabulary(
  JSON.parse(readFileSync(join(embeddedModel(), manifest.vocabulary ?? ""), "utf8")),
);
const dev = readSet(data, "wmt16-en-de/dev");
const lengthsFor = (input: string) =>
  dev.map(({ src, mt }) => [
    vocabulary.lengthOf(src) + (input === "src" ? 0 : vocabulary.lengthOf(mt)) + 2,
    vocabulary.lengthOf(mt) + 1,
  ]);
const { shape } = await readHeader(join(embeddedModel(), manifest.members[0].network));

/** The work of these members, without starting up or loading. */
function peer(members: typeof manifest.members): Timing {
  const [lengths, ...rescorings] = members.map(({ input }) => lengthsFor(input));
  const input = JSON.stringify({ shape, beam: 12, lengths, rescorings, hypotheses: HYPOTHESES });
  return JSON.parse(execFileSync(python, ["bench/ctranslate.py"], { input, encoding: "utf8" }));
}

/** Like the peer's time, this leaves out starting up and loading. */
const editing = (model: string): Timing =>
  JSON.parse(
    execFileSync(process.execPath, ["dist/bench/editing.js", data, model], { encoding: "utf8" }),
  );

const single = await oneMember(join(work, "single"));
for (const side of ["src", "mt"] as const) writeFileSync(join(work, `one.${side}`), dev[0][side]);

const [ours, theirs, member, small, whole, first] = medians(
  () => editing(embeddedModel()),
  () => peer(manifest.members),
  () => editing(single),
  () => peer(manifest.members.slice(0, 1)),
  () => emend(join(data, "wmt16-en-de/dev.mt")),
  () => emend(join(work, "one.mt")),
);

const show = ({ seconds, kilobytes, ter }: Timing): string =>
  `${seconds.toFixed(2)} s, ${Math.round(kilobytes / 1024)} MB${ter ? `, TER ${ter.toFixed(2)}` : ""}`;
const compare = (name: string, own: Timing, other: Timing): void =>
  printRow(name, show(own), show(other), `${(other.seconds / own.seconds).toFixed(1)}×`);
compare("The same work", ours, theirs);
compare("One member", member, small);
printRow("The default job, from start to report", show(whole), "", "");
printRow("One segment, from start to report", show(first), "", "");

const train = join(data, "wmt16-en-de/train");
for (const { metric, segments, emend: own, sacrebleu, speedup } of benchMetrics(
  `${train}.mt`,
  `${train}.pe`,
  python,
  Number(runs),
)) {
  printRow(
    `${metric} of ${segments} segments; sacreBLEU`,
    `${own.seconds.toFixed(2)} s`,
    `${sacrebleu.seconds.toFixed(2)} s`,
    `${speedup.toFixed(0)}×`,
  );
}
rmSync(work, { recursive: true });
