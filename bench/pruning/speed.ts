/**
 * Times significance pruning against reading and rewriting the same table.
 * Usage: node dist/bench/pruning/speed.js TABLE SOURCE TARGET
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const [table, source, target] = process.argv.slice(2);
if (!target) throw new Error("Usage: node dist/bench/pruning/speed.js TABLE SOURCE TARGET");
const folder = mkdtempSync(join(tmpdir(), "emend-"));
const out = join(folder, basename(table));

const REPORT = 'process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))';
// The lines are not parsed, so no program that reads the table as text could do much less.
const COPY = `
  import { readLineBatches, writeLineBatches } from "${new URL("../../shared/phrases/streams.js", import.meta.url)}";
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

function measure(task: string, args: string[]) {
  const report = ["--import", `data:text/javascript,${REPORT}`];
  const output = execFileSync(process.execPath, [...report, ...args], { encoding: "utf8" });
  const usage: NodeJS.ResourceUsage = JSON.parse(output.slice(output.lastIndexOf("{")));
  const seconds = Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e4) / 100;
  return { task, "CPU seconds": seconds, "peak MB": Math.round(usage.maxRSS / 1024) };
}

const rewrite = (task: string, script: string) =>
  measure(task, ["--input-type=module", "--eval", script, table, out]);
const main = fileURLToPath(new URL("../../cli/main.js", import.meta.url));
const prune = [main, "table", "prune", table, "--source", source, "--target", target, "--out", out];
try {
  console.table([
    rewrite("rewrite in blocks", COPY),
    ...(table.endsWith(".gz") ? [] : [rewrite("rewrite line by line", LINE_BY_LINE)]),
    ...["fisher", "barnard"].map((method) => measure(method, [...prune, "--method", method])),
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
