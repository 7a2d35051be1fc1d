import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { EmendError } from "../errors.js";

export const trainingFile = (name: string): string =>
  createRequire(import.meta.url).resolve(`#models/training/${name}`);

/** Makes a virtual environment with these requirements, and gives its interpreter. */
export async function setUpPython(folder: string, requirements: string): Promise<string> {
  const isWindows = process.platform === "win32";
  const python = join(folder, isWindows ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python))
    await runPython(isWindows ? "python" : "python3", ["-m", "venv", folder]);
  await runPython(python, ["-m", "pip", "install", "--quiet", "-r", requirements]);
  return python;
}

export async function runPython(
  python: string,
  args: readonly string[],
  onLine?: (line: string) => void,
): Promise<void> {
  const child = spawn(python, ["-B", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  createInterface(child.stdout).on("line", (line) => onLine?.(line));
  const [status] = await once(child, "close").catch((cause) => {
    throw new EmendError(
      "python",
      `Training needs Python 3.11 or later, but ${python} can't be started. Name another with --python.`,
      { cause },
    );
  });
  if (status !== 0)
    throw new EmendError("python", "Python failed, as it says above. Running again resumes.");
}
