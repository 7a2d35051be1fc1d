import { basename, dirname } from "node:path";
import { groupBy } from "../collections/lists.js";
import { NO_MODEL } from "../edit/editor.js";
import { inputError } from "../errors.js";
import type { Input, ReadOptions } from "../formats/format.js";
import { type Opened, openInput } from "../formats/index.js";
import { type Remark, type Settled, settle } from "../job/apply.js";
import { type Decision, readDecisions } from "../review/decisions.js";
import { type Found, loadFile, pathsOf } from "./find.js";
import { modeOf, type OutputOptions, Outputs } from "./outputs.js";
import { partnerOf } from "./partner.js";
import { openWork, type WorkOptions } from "./work.js";

type AsInTheRun = "languages" | "columns" | "encoding" | "tokenized" | "glossary" | "style";

export interface ApplyOptions extends Pick<WorkOptions, AsInTheRun>, OutputOptions {
  readonly out: string;
  /** The file that the report's page saved. */
  readonly decisions?: string;
  /** Take out every suggestion and note of Emend's, and not only those of the decided segments. */
  readonly clean?: boolean;
}

export interface Applied extends Pick<Settled, "applied" | "refused" | "warnings"> {
  readonly written: readonly string[];
}

/** Writes each input into `out` with the decisions that are for it. One that is refused, or a bad input, fails alone. */
export async function apply(paths: readonly string[], options: ApplyOptions): Promise<Applied> {
  const decisions = options.decisions ? await loadDecisions(options.decisions) : [];
  const settings = { ...options, model: NO_MODEL, checkOnly: true, estimator: false, threads: 1 };
  const documents = new Set<string>();
  const { jobs, errors, editor } = await openWork(paths, settings, (input, reading) => {
    const job = read(input, reading);
    for (const { name } of job.parts) documents.add(name);
    return job;
  });
  const waiting = groupBy(decisions, ({ file }) => file);
  const decided = [...waiting.keys()];
  const names = [...documents];
  const written: string[] = [];
  const results: Settled[] = [];

  function decisionsFor(document: string): Decision[] {
    const name = partnerOf(document, decided, names) ?? "";
    const own = waiting.get(name) ?? [];
    waiting.delete(name);
    return own;
  }

  async function deliver(input: Found, opened: Opened, outputs: Outputs): Promise<void> {
    const parts: Settled[] = [];
    for (const part of opened.parts) {
      const own = decisionsFor(part.name);
      if ("error" in part) parts.push(refusal({ file: part.name, message: part.error.message }));
      else {
        const settled = await settle(part.name, part.document, own, editor);
        parts.push(
          options.clean ? { ...settled, closed: [...part.document.segments.keys()] } : settled,
        );
      }
    }
    const output = opened.write(
      parts.map(({ replacements }) => replacements),
      {},
      parts.map(({ closed }) => new Map(closed.map((i) => [i, null]))),
    );
    await outputs.write(output, await modeOf(pathsOf(input)));
    written.push(output.name);
    results.push(...parts);
  }

  try {
    const resources = [options.decisions ?? [], options.glossary ?? [], options.style ?? []].flat();
    const inputs = [...jobs.keys(), ...errors.keys()].flatMap(pathsOf);
    const outputs = await Outputs.open(options.out, [...inputs, ...resources], options);
    for (const [input, { take }] of jobs) {
      await take()
        .then((opened) => deliver(input, opened, outputs))
        .catch((error) => errors.set(input, inputError(error)));
    }
  } finally {
    await editor.close();
  }

  for (const [{ name }, { message }] of errors) {
    waiting.delete(name);
    results.push(refusal({ file: name, message }));
  }
  for (const [file, own] of waiting) {
    const hint = /\.mt$/i.test(file) ? " For a text set, give its .src and .mt files." : "";
    if (own.some(({ reviewed }) => reviewed !== "no"))
      results.push(
        refusal({ file, message: `It has decisions, but is not among the inputs.${hint}` }),
      );
  }
  return {
    written,
    applied: results.reduce((sum, { applied }) => sum + applied, 0),
    refused: results.flatMap(({ refused }) => refused),
    warnings: results.flatMap(({ warnings }) => warnings),
  };
}

function read(input: Input, options: ReadOptions) {
  const opened = openInput(input, options);
  const drafts = opened.parts.flatMap((part) => ("document" in part ? part.document.segments : []));
  return { ...opened, drafts };
}

function refusal(remark: Remark): Settled {
  return { replacements: new Map(), closed: [], applied: 0, refused: [remark], warnings: [] };
}

async function loadDecisions(path: string): Promise<Decision[]> {
  return readDecisions(path, (await loadFile(dirname(path), basename(path))).bytes);
}
