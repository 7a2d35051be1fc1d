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

const BASE = {
  vocabulary: 32_000,
  width: 512,
  hidden: 2048,
  heads: 8,
  encoder_layers: 6,
  decoder_layers: 6,
};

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
const lengths = dev.map(({ src, mt }) => [
  vocabulary.lengthOf(src) + vocabulary.lengthOf(mt) + 2,
  vocabulary.lengthOf(mt) + 1,
]);

/** Translation alone, without starting up or loading. */
const peer = (shape: object, beam: number): Timing =>
  JSON.parse(
    execFileSync(python, ["bench/ctranslate.py"], {
      input: JSON.stringify({ shape, beam, lengths }),
      encoding: "utf8",
    }),
  );

/** Like the peer's time, this leaves out starting up and loading. */
const editing = (model: string): Timing =>
  JSON.parse(
    execFileSync(process.execPath, ["dist/bench/editing.js", data, model], { encoding: "utf8" }),
  );

const single = await oneMember(join(work, "single"));
for (const side of ["src", "mt"] as const) writeFileSync(join(work, `one.${side}`), dev[0][side]);

const { shape } = await readHeader(join(embeddedModel(), manifest.members[0].network));
const [whole, base, member, small, first] = medians(
  () => emend(join(data, "wmt16-en-de/dev.mt")),
  () => peer(BASE, 4),
  () => editing(single),
  () => peer(shape, 12),
  () => emend(join(work, "one.mt")),
);

const show = ({ seconds, kilobytes, ter }: Timing): string =>
  `${seconds.toFixed(2)} s, ${Math.round(kilobytes / 1024)} MB${ter ? `, TER ${ter.toFixed(2)}` : ""}`;
const compare = (name: string, ours: Timing, theirs: Timing): void =>
  printRow(name, show(ours), show(theirs), `${(theirs.seconds / ours.seconds).toFixed(1)}×`);
compare("The default job; transformer-base at beam 4", whole, base);
compare("One member; transformer-base at beam 4", member, base);
compare("One member; a model of its size at beam 12", member, small);
printRow("One segment, from start to report", show(first), "", "");

const train = join(data, "wmt16-en-de/train");
for (const { metric, segments, emend: ours, sacrebleu, speedup } of benchMetrics(
  `${train}.mt`,
  `${train}.pe`,
  python,
  Number(runs),
)) {
  printRow(
    `${metric} of ${segments} segments; sacreBLEU`,
    `${ours.seconds.toFixed(2)} s`,
    `${sacrebleu.seconds.toFixed(2)} s`,
    `${speedup.toFixed(0)}×`,
  );
}
rmSync(work, { recursive: true });
