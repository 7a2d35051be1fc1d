import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Public corpora and files from real tools, which are not ours to ship. Their tests are optional. */
export const external = process.env.EMEND_TEST_DATA ?? join(root, "../shared");
export const hasExternal = existsSync(join(external, "data"));

/** The Python that holds the independent references, as test/requirements.txt lists them. */
export const python = process.env.EMEND_TEST_PYTHON;

export const readLines = (path) => readFileSync(path, "utf8").replace(/\n$/, "").split("\n");

/** Runs a Python script that finds `input` as JSON on stdin, and prints JSON. */
export function askPython(script, input) {
  const options = { input: JSON.stringify(input), encoding: "utf8", maxBuffer: 2 ** 30 };
  const { status, stdout, stderr } = spawnSync(python, ["-c", script], options);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** An empty folder that lasts as long as the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "emend-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the built command. */
export function emend(args, options = {}) {
  const main = join(root, "dist/cli/main.js");
  return spawnSync(process.execPath, [main, ...args], { encoding: "utf8", ...options });
}
