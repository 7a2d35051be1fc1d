import { join, relative } from "node:path";
import { documentKey } from "../edit/key.js";
import { type Survey, surveyed } from "../edit/survey/index.js";
import { type Checked, readInspection } from "../job/inspection.js";
import { failure } from "../job/job.js";
import type { DocumentResult } from "../report/index.js";
import type { Context } from "../segment.js";
import type { Found } from "./find.js";
import { sizeOf, wavesOf } from "./waves.js";
import { openWork, type WorkOptions } from "./work.js";

export interface CheckOptions extends Omit<WorkOptions, "strictness" | "beam" | "device"> {
  readonly onProgress?: (done: number, total: number) => void;
}

export interface CheckResult {
  /** Every segment, in order. */
  readonly segments: readonly Checked[];
  /** The files that could not be read. */
  readonly failures: readonly Extract<DocumentResult, { error: unknown }>[];
}

/** Files are named by their path from the working directory, where an editor can open them. */
const pathIn =
  ({ folder }: Found) =>
  (name: string) =>
    relative(".", join(folder, name));

/** Checks every translation in files, folders and zips, confirmed ones too. It writes nothing. */
export async function check(
  paths: readonly string[],
  options: CheckOptions = {},
): Promise<CheckResult> {
  const work = await openWork(paths, { ...options, checkOnly: true }, (input, reading, found) =>
    readInspection(input, reading, pathIn(found)),
  );
  const [{ editor }, total] = [work, sizeOf(work)];
  const [segments, failures]: [Checked[][], DocumentResult[]] = [[], []];
  let done = 0;
  try {
    for await (const wave of wavesOf(work)) {
      const drafts = wave.flatMap((own) => ("job" in own ? own.job.drafts : []));
      const contexts = settled(await editor.survey(drafts), options);
      const edits = await editor.edit(surveyed(drafts, contexts), (more) =>
        options.onProgress?.(done + more, total),
      );
      done += drafts.length;
      let next = 0;
      for (const own of wave) {
        if ("error" in own) failures.push(failure(pathIn(own.input)(own.input.name), own.error));
        else {
          const mine = own.job.drafts.map(() => edits[next++]);
          segments.push(own.job.finish(mine, (draft) => contexts[documentKey(draft)].languages));
          failures.push(...own.job.failures);
        }
      }
    }
    return { segments: segments.flat(), failures: failures.filter((result) => "error" in result) };
  } finally {
    await editor.close();
  }
}

/** A document that names no languages is checked in those that it is in, unless the user named some. */
function settled(contexts: Survey, { languages: named }: CheckOptions): Survey {
  const settle = ({ detected, ...context }: Context): Context =>
    detected && !named ? { ...context, languages: detected } : context;
  return Object.fromEntries(Object.entries(contexts).map(([key, own]) => [key, settle(own)]));
}
