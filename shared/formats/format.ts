import type { Languages, Segment } from "../segment.js";
import type { Budget } from "./limits.js";

/** `name` is a relative path with forward slashes. */
export interface File {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** One file, or the files of one text set, whose `name` is that of its `.mt`. */
export interface Input {
  readonly name: string;
  readonly files: readonly File[];
}

export interface ReadOptions {
  /** The pair to look for where a file holds several, or names its columns by language. */
  readonly languages: Languages;
  /** A table's source, MT and optional post-edit columns, by header or by number from 1. */
  readonly columns?: readonly string[];
}

/** New translations, by index into `Document.segments`. */
export type Replacements = ReadonlyMap<number, string>;

export interface WriteOptions {
  /** Leave every target alone, and put the new translation beside it. */
  readonly suggest?: boolean;
}

export interface Document {
  readonly segments: readonly Segment[];
  /** The languages that the file declares, if it does. */
  readonly languages?: Partial<Languages>;
  /** What the reader assumed, in sentences for the report. */
  readonly notes: readonly string[];
  /**
   * False for a translation that would damage the file, such as one that makes a formula of a cell
   * or swaps codes whose order is fixed. `write` keeps the MT in its place.
   */
  allows(index: number, translation: string): boolean;
  /** Splices the replacements into the original, so that all other bytes stay as they were. */
  write(replacements: Replacements, options?: WriteOptions): File;
}

export interface Format {
  readonly name: string;
  /** In lower case. They decide which files of a folder are opened, and what no format accepts. */
  readonly extensions: readonly string[];
  /** Whether the input is surely in this format, whatever its extension says. */
  accepts?(input: Input): boolean;
  /** Throws `InputError` when the input is damaged or ambiguous. */
  read(input: Input, options: ReadOptions, budget: Budget): Document;
}
