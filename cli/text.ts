import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { InputError, UsageError } from "../shared/errors.js";
import { readLines } from "../shared/formats/lines.js";
import { splitWords } from "../shared/phrases/corpus.js";

export function linesOf(path: string): string[] {
  if (statSync(path).isDirectory()) throw new InputError("not-a-file", `${path} is a folder.`);
  return readLines({ name: path, bytes: readFileSync(path) });
}

/** Tokenized text, as the words of each line. */
export function readText(path: string): string[][] {
  const text = linesOf(path).map(splitWords);
  if (text.some((words) => words.length > 0)) return text;
  throw new InputError("empty", `${path} has no text.`);
}

/** A command's output may not take the place of a file that it reads. */
export function refuseOverwrite(out: string, inputs: readonly (string | undefined)[]): void {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  if (inputs.some((input) => input !== undefined && real(input) === real(out))) {
    throw new UsageError(
      "overwrite",
      `Writing ${out} would overwrite an input. Choose another --out.`,
    );
  }
}
