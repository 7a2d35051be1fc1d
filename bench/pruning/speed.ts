/**
 * Times significance pruning against reading and rewriting the same table.
 * Usage: node dist/bench/pruning/speed.js TABLE SOURCE TARGET
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { timeEmend, timeNode, type Usage } from "../timing.js";

const [table, source, target] = process.argv.slice(2);
if (!target) throw new Error("Usage: node dist/bench/pruning/speed.js TABLE SOURCE TARGET");
const folder = mkdtempSync(join(tmpdir(), "emend-"));
const out = join(folder, basename(table));

// The lines are not parsed, so no program that reads the table as text could do much less.
const COPY = `
  import { readLineBatches, writeLineBatches } from "${new URL("../../shared/io/lines.js", import.meta.url)}";
  await writeLineBatches(process.argv[2], readLineBatches(process.argv[1]));`;
const LINE_BY_LINE = `
  import { createReadStream, createWriteStream } from "node:fs";
  import { once } from "node:events";
  import { createInterface } from "node:readline";
  const out = createWriteStream(process.argv[2]);
  for await (const line of createInterface({ input: createReadStream(process.argv[1]) })) {
    if (!out.write(line + "\\n")) await once(out, "drain");
  }
  out.end();`;

const row = (task: string, { cpu, megabytes }: Usage) => ({
  task,
  "CPU seconds": Number(cpu.toFixed(2)),
  "peak MB": megabytes,
});

const rewrite = (task: string, script: string) =>
  row(task, timeNode("--input-type=module", "--eval", script, table, out));
const prune = ["table", "prune", table, "--source", source, "--target", target, "--out", out];
try {
  console.table([
    rewrite("rewrite in blocks", COPY),
    ...(table.endsWith(".gz") ? [] : [rewrite("rewrite line by line", LINE_BY_LINE)]),
    ...["fisher", "barnard"].map((method) => row(method, timeEmend(...prune, "--method", method))),
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
