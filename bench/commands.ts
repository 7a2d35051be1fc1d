/** Times each local command but `train` once: `node dist/bench/commands.js DATA_DIR`. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printRow, readSet } from "./sets.js";
import { timeEmend, usageCells } from "./timing.js";

const COMMANDS = {
  "`run`, 500 raw segments of neural MT": "run DATA/sap-en-de/dev.mt --out WORK/a",
  "`run`, 7,000 segments of neural MT": "run DATA/mlqe-pe-en-de/train.mt --tokenized --out WORK/b",
  "`learn`, 11,633 triplets":
    "learn DATA/wmt19-en-de-neural/train.mt --tokenized --out WORK/learned",
  "`run` with that model, one segment":
    "run WORK/one.mt --tokenized --model WORK/learned --out WORK/c",
  "`run` with that model, 492 segments":
    "run DATA/wmt19-en-de-neural/dev.mt --tokenized --model WORK/learned --out WORK/d",
  "`learn --base none`, 25,000 triplets":
    "learn DATA/wmt17-de-en/train.mt --base none --languages de-en --tokenized --out WORK/alone",
  "`tune`, 1,000 triplets": "tune DATA/mlqe-pe-en-de/dev.mt --tokenized --out WORK/tuned",
  "`synthesize`, from 7,000 triplets":
    "synthesize DATA/mlqe-pe-en-de/train.mt --tokenized --out WORK/artificial",
  "`score --baseline`, 25,000 segments":
    "score --hyp DATA/wmt17-de-en/train.mt --ref DATA/wmt17-de-en/train.pe --baseline DATA/wmt17-de-en/train.src",
  "`table build`, 10,000 sentence pairs":
    "table build --source DATA/aligned-fr-en/corpus.fr --target DATA/aligned-fr-en/corpus.en --out WORK/table.gz",
};

const [data] = process.argv.slice(2);
const work = mkdtempSync(join(tmpdir(), "emend-bench-"));
const [one] = readSet(data, "wmt16-en-de/dev");
for (const side of ["src", "mt"] as const) writeFileSync(join(work, `one.${side}`), one[side]);

printRow("Command", "Wall time", "CPU time", "Peak memory");
for (const [name, line] of Object.entries(COMMANDS)) {
  const args = line.split(" ").map((arg) => arg.replace(/^DATA/, data).replace(/^WORK/, work));
  printRow(name, ...usageCells(timeEmend(...args)));
}
rmSync(work, { recursive: true });
