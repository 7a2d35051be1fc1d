import { InputError } from "../errors.js";
import type { Document, File, Input, ReadOptions, Replacements, WriteOptions } from "./format.js";
import { membersOf, textSet } from "./text-set.js";

export { readLines } from "./lines.js";

/** The names that make up one input. A text set lists the partners that it still needs. */
export interface Group {
  readonly name: string;
  readonly files: readonly string[];
  readonly missing: readonly string[];
}

/** One document of an input, or why it could not be read. Only a zip has several. */
export type Part = { readonly name: string } & (
  | { readonly format: string; readonly document: Document }
  | { readonly error: InputError }
);

export interface Opened {
  readonly parts: readonly Part[];
  /** Takes one set of replacements for each part. A zip comes back as a zip. */
  write(replacements: readonly Replacements[], options?: WriteOptions): File;
}

/** Sorts file names into inputs. */
export function groupFiles(names: readonly string[]): Group[] {
  const present = new Set(names);
  const groups = new Map<string, Group>();
  for (const name of present) {
    const members = membersOf(name);
    const group = {
      name: members?.[1] ?? name,
      files: members?.filter((member) => present.has(member)) ?? [name],
      missing: members?.slice(0, 2).filter((member) => !present.has(member)) ?? [],
    };
    groups.set(group.name, group);
  }
  return [...groups.values()];
}

/** Every name that could belong to the same input as this one, itself included. */
export function partnersOf(name: string): string[] {
  return membersOf(name) ?? [name];
}

/** Whether a file met in a folder, zip or bucket is worth opening, going by its name alone. */
export function isCandidate(name: string): boolean {
  return membersOf(name) !== undefined;
}

/** Throws `InputError` when nothing of the input can be read. */
export function openInput(input: Input, options: ReadOptions): Opened {
  const format = [textSet].find((candidate) => candidate.accepts(input));
  if (!format) throw new InputError("format", `${input.name} is in no format that Emend reads.`);
  const document = format.read(input, options);
  return {
    parts: [{ name: input.name, format: format.name, document }],
    write: ([replacements], writeOptions) => document.write(replacements, writeOptions),
  };
}
