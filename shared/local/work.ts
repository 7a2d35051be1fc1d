/** What `run` and `check` both begin with: the documents, and an editor that has the customer's files. */

import { basename, dirname } from "node:path";
import pMap from "p-map";
import { type StyleSheet, tagsFor } from "../check/style/sheet.js";
import {
  createEditor,
  defaultLanguages,
  type Editor,
  type EditorOptions,
  NO_MODEL,
} from "../edit/editor.js";
import { InputError, inputError, ModelError } from "../errors.js";
import type { Input, ReadOptions } from "../formats/format.js";
import { readStyleSheet } from "../formats/style.js";
import { pairsAmong, readGlossaries } from "../job/glossaries.js";
import type { JobOptions } from "../job/job.js";
import { pairsDeclared } from "../job/memory.js";
import { pairName, serves } from "../language/tags.js";
import { readManifest } from "../model/manifest.js";
import type { Draft, Languages } from "../segment.js";
import { type Findings, type Found, findFiles, loadFile, loadInput } from "./find.js";
import { loadUnits, memoriesIn } from "./memories.js";

export interface WorkOptions
  extends Omit<EditorOptions, "glossary" | "memory" | "memories" | "style" | "checkOnly">,
    Pick<ReadOptions, "columns" | "encoding"> {
  /** One glossary file, or several. */
  readonly glossary?: string | readonly string[];
  /** One translation memory file or several, or else whether the model's own memory is used. */
  readonly memory?: boolean | string | readonly string[];
  /** A style file. */
  readonly style?: string;
}

/** An input that has been read once. A large batch is not held, so it may have to be read again. */
export interface Waiting<Job> {
  /** How many drafts it has. */
  readonly size: number;
  readonly bytes: number;
  take(): Promise<Job>;
}

type Drafts = { readonly drafts: readonly Draft[] };

/** Until inputs of so many bytes are held, they need no second reading. */
export const HELD_BYTES = 4e6;

export interface Work<Job> extends Findings, Awaited<ReturnType<typeof readGlossaries>> {
  /** The paths of the customer's own files. */
  readonly resources: readonly string[];
  readonly jobs: ReadonlyMap<Found, Waiting<Job>>;
  /** Of the inputs that could not be read. */
  readonly errors: Map<Found, InputError>;
  readonly style?: StyleSheet;
  /** The caller closes it. */
  readonly editor: Editor;
}

/** `read` makes a job of one input. Nothing is taken from the folder `out`. */
export async function openWork<Job extends Drafts>(
  paths: readonly string[],
  options: WorkOptions & Pick<EditorOptions, "checkOnly"> & { readonly out?: string },
  read: (input: Input, options: JobOptions, found: Found) => Job,
): Promise<Work<Job>> {
  const memoryFiles = typeof options.memory === "boolean" ? [] : [options.memory ?? []].flat();
  // The customer's own files may lie among the documents, and are none.
  const resources = [options.glossary ?? [], memoryFiles, options.style ?? []].flat();
  const found = await findFiles(paths, [options.out ?? [], resources].flat());
  let remembered = await loadUnits(memoryFiles, options);
  const languages = await languagesFor(
    options,
    pairsDeclared(remembered.flatMap(({ units }) => units)),
  );
  const memory = options.memory !== false;
  const hasMemory =
    remembered.length > 0 || (memory && (await manifestOf(options))?.learned !== undefined);
  const glossaries = await pMap([options.glossary ?? []].flat(), async (path) => ({
    ...(await loadFile(dirname(path), basename(path))),
    encoding: options.encoding,
  }));

  // The documents come first, since their pairs decide what is read of the customer's files.
  const [jobs, errors] = [new Map<Found, Waiting<Job>>(), new Map<Found, InputError>()];
  const only = options.languages && [options.languages];
  const jobOf = (input: Input, own: Found) =>
    read(input, { ...options, languages, only, hasMemory }, own);
  const declared: Pick<Draft, "languages">[] = [];
  let held = 0;
  for (const input of found.inputs) {
    try {
      const loaded = await loadInput(input);
      const job = jobOf(loaded, input);
      const bytes = loaded.files.reduce((sum, file) => sum + file.bytes.length, 0);
      const take = taking(held < HELD_BYTES ? [job] : [], input, jobOf);
      jobs.set(input, { size: job.drafts.length, bytes, take });
      declared.push(...pairsAmong(job.drafts, languages).map((pair) => ({ languages: pair })));
      held += bytes;
    } catch (error) {
      errors.set(input, inputError(error));
    }
  }
  const pairs = pairsAmong(declared, languages);
  const { terms, counts } = await readGlossaries(glossaries, pairs, options.languages);
  const style = await loadStyle(options.style, pairs);
  const memories = await memoriesIn(remembered, pairs, options);
  // The memories have their own copy of this text.
  remembered = [];
  const editor = await createEditor({
    ...options,
    languages,
    glossary: terms,
    style,
    memory,
    memories,
  });
  return { ...found, resources, jobs, errors, terms, counts, style, editor };
}

const taking =
  <Job>(held: Job[], found: Found, jobOf: (input: Input, found: Found) => Job) =>
  async (): Promise<Job> =>
    held.pop() ?? jobOf(await loadInput(found), found);

/** A style that holds for none of the documents is a mistake. */
async function loadStyle(
  path: string | undefined,
  pairs: readonly Languages[],
): Promise<StyleSheet | undefined> {
  if (path === undefined) return undefined;
  const sheet = readStyleSheet(await loadFile(dirname(path), basename(path)));
  if (pairs.length === 0 || pairs.some(({ target }) => tagsFor(sheet, target).length > 0))
    return sheet;
  const targets = [...new Set(pairs.map(({ target }) => target))].join(" or ");
  throw new InputError(
    "style",
    `${basename(path)} has no style for ${targets}, which the documents are in.`,
  );
}

const manifestOf = async ({ model }: WorkOptions) =>
  model && model !== NO_MODEL ? readManifest(model) : undefined;

/** The pair of documents that declare none, which a model that the user named must cover. */
async function languagesFor(
  options: WorkOptions,
  remembered: readonly Languages[],
): Promise<Languages> {
  const languages = await defaultLanguages(options, remembered);
  const covered = (await manifestOf(options))?.languages;
  if (covered && !serves(covered, languages)) {
    const message = `The model covers ${pairName(covered)}, not ${pairName(languages)}. Name another with --model, or none.`;
    throw new ModelError("languages", message);
  }
  return languages;
}
