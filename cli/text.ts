import { readFileSync, statSync } from "node:fs";
import { InputError } from "../shared/errors.js";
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
