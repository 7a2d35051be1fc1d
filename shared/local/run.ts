import { join } from "node:path";
import pMap from "p-map";
import { type InputError, inputError } from "../errors.js";
import type { WriteOptions } from "../formats/format.js";
import { outputOf } from "../formats/index.js";
import { failure, type Job, readJob } from "../job/job.js";
import { openLlm } from "../llm/index.js";
import { type DocumentResult, startReport } from "../report/build.js";
import { REPORTS, reportParts } from "../report/files.js";
import { destinationText } from "../report/llm.js";
import type { FileSummary, Report, Row, Rows, Summary } from "../report/summary.js";
import { adoptOutput, adoptReport } from "./adopt.js";
import { editingOnce, FILES_AT_ONCE } from "./editing.js";
import { type Found, pathsOf } from "./find.js";
import type { OpinionOptions } from "./opinions.js";
import { modeOf, type OutputOptions, Outputs, OWN_FOLDER } from "./outputs.js";
import { keptReplies, pruneReplies } from "./replies.js";
import { type Checkpoint, checkpointsFor, pruneCheckpoints } from "./resume.js";
import { RowFile } from "./rows.js";
import { sizeOf, wavesOf } from "./waves.js";
import { openWork, type WorkOptions } from "./work.js";

export interface RunOptions extends WorkOptions, WriteOptions, OpinionOptions, OutputOptions {
  /** The folder for the outputs and the report. */
  readonly out: string;
  readonly onProgress?: (done: number, total: number) => void;
}

type Pending = { readonly input: Found } & (
  | { readonly job: Job; readonly checkpoints: readonly Checkpoint[] }
  | { readonly error: InputError }
);

/** Post-edits files, folders and zips into `out`, and writes the report there. One bad input fails alone. */
export async function run(paths: readonly string[], options: RunOptions): Promise<Report> {
  const rows: Row[] = [];
  return { ...(await runWith(paths, options, () => rows)), rows };
}

/** As `run`, but gives no rows, so that its memory follows the largest file and not the batch. */
export async function runBatch(paths: readonly string[], options: RunOptions): Promise<Summary> {
  let rows: RowFile | undefined;
  const open = () => {
    rows = new RowFile(join(options.out, OWN_FOLDER));
    return rows;
  };
  return runWith(paths, options, open).finally(() => rows?.close());
}

async function runWith(
  paths: readonly string[],
  options: RunOptions,
  openRows: () => Rows & { push(row: Row): void },
): Promise<Summary> {
  const work = await openWork(paths, options, (input, reading) =>
    readJob(input, { ...reading, hasLlm: Boolean(options.llm) }),
  );
  const { inputs, resources, terms } = work;
  try {
    const llm = options.llm && (await openLlm(options.llm, keptReplies(options.out, inputs)));
    if (llm) options.onSend?.(destinationText(llm.use()));
    const editor = llm?.advise(work.editor, terms, work.style) ?? work.editor;
    const read = [...inputs.flatMap(pathsOf), ...resources];
    const outputs = await Outputs.open(options.out, read, options);
    await adoptReport(outputs, REPORTS);
    const writeReport = await outputs.reserve(REPORTS);
    const reporter = startReport({
      tokenized: options.tokenized ?? false,
      languages: editor.languages,
      model: editor.name,
      suggest: options.suggest,
      glossary: work.counts,
    });
    const [rows, edit, total] = [openRows(), editingOnce(editor), sizeOf(work)];
    const [ignored, saved] = [[work.ignored as readonly string[]], new Set<string>()];
    let done = 0;

    async function prepare(input: Found, job: Job): Promise<Pending> {
      await adoptOutput(outputs, input.name, job);
      const checkpoints = await checkpointsFor(options.out, input, job.drafts, editor.fingerprint);
      return { input, job, checkpoints };
    }

    async function write(own: Pending): Promise<readonly DocumentResult[]> {
      if ("error" in own) throw own.error;
      const edits = own.checkpoints.flatMap((checkpoint) => checkpoint.edits ?? []);
      const { output, results } = own.job.finish(edits, options);
      await outputs.write(output, await modeOf(pathsOf(own.input)));
      return results;
    }

    for await (const wave of wavesOf(work)) {
      const pending = await pMap(
        wave,
        (own) =>
          "error" in own
            ? own
            : prepare(own.input, own.job).catch((error) => ({
                input: own.input,
                error: inputError(error),
              })),
        FILES_AT_ONCE,
      );
      const ready = pending.filter((own) => "job" in own);
      const checkpoints = ready.flatMap((own) => own.checkpoints);
      for (const { path } of checkpoints) saved.add(path);
      for (const { job } of ready) ignored.push(job.ignored);
      await edit(checkpoints, (more) => options.onProgress?.(done + more, total));
      done += wave.reduce((sum, { input }) => sum + (work.jobs.get(input)?.size ?? 0), 0);
      const results = await pMap(
        pending,
        (own) => write(own).catch((error) => [failure(own.input.name, inputError(error))]),
        FILES_AT_ONCE,
      );
      for (const row of results.flat().flatMap(reporter.add)) rows.push(row);
    }

    const all = reporter.summary({ llm: llm?.use(), ignored: ignored.flat() });
    const names = new Set(inputs.map(({ name }) => name));
    const files = await pMap(
      all.files,
      (file) => (names.has(file.name) ? retracted(file, outputs) : file),
      { concurrency: 1 },
    );
    await pruneReplies(options.out);
    await pruneCheckpoints(options.out, inputs, saved);
    const summary = { ...all, files };
    await writeReport(reportParts(summary, rows), await modeOf(read));
    return summary;
  } finally {
    await work.editor.close();
  }
}

/** An input that failed leaves no old output standing as if it were new. */
async function retracted(file: FileSummary, outputs: Outputs): Promise<FileSummary> {
  if (!("error" in file)) return file;
  const warning = await outputs.retract(outputOf(file.name));
  return warning
    ? { ...file, error: { ...file.error, message: `${file.error.message} ${warning}` } }
    : file;
}
