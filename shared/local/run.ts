import { basename, dirname, join } from "node:path";
import { createEditor, type Editor, type EditorOptions } from "../edit/editor.js";
import { InputError, ModelError } from "../errors.js";
import { writeWhole } from "../files.js";
import { readGlossary } from "../formats/index.js";
import { embeddedModel, readManifest } from "../model/manifest.js";
import { failure, type Job, readJob } from "../pipeline/job.js";
import { buildReport, type DocumentResult, type Report, reportFiles } from "../report/index.js";
import type { Languages } from "../segment.js";
import { samePair } from "../text/language.js";
import { type Found, findInputs, loadFile, loadInput } from "./find.js";
import { Outputs } from "./outputs.js";
import { type Checkpoint, checkpointFor } from "./resume.js";

export interface RunOptions extends Omit<EditorOptions, "glossary"> {
  /** The folder for the outputs and the report. */
  readonly out: string;
  /** A glossary file. */
  readonly glossary?: string;
  /** The inputs' languages, which the model must cover. */
  readonly languages?: Languages;
  /** A table's source, MT and optional post-edit columns, by header or by number from 1. */
  readonly columns?: readonly string[];
  /** Leave every target alone, and put each edit beside it. */
  readonly suggest?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Small documents are decoded together until they fill the threads. Then they are written. */
const WAVE = 2000;

interface Pending {
  readonly input: Found;
  readonly job: Job;
  readonly checkpoint: Checkpoint;
}

/** Post-edits files, folders and zips into `out`, and writes the report there. One bad input fails alone. */
export async function run(paths: readonly string[], options: RunOptions): Promise<Report> {
  const inputs = await findInputs(paths, options.out);
  const editor = await editorFor(options);
  try {
    const outputs = await Outputs.open(options.out, [
      ...inputs.flatMap(({ folder, files }) => files.map((name) => join(folder, name))),
      ...(options.glossary ? [options.glossary] : []),
    ]);
    const results = new Map<Found, readonly DocumentResult[]>();
    const alone = (input: Found) => (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      results.set(input, [failure(input.name, error)]);
    };

    const pending: Pending[] = [];
    for (const input of inputs) {
      await loadInput(input)
        .then(async (loaded) => {
          const job = readJob(loaded, {
            languages: options.languages ?? editor.languages,
            columns: options.columns,
          });
          pending.push({
            input,
            job,
            checkpoint: await checkpointFor(
              options.out,
              input.name,
              job.drafts,
              editor.fingerprint,
            ),
          });
        })
        .catch(alone(input));
    }

    const total = pending.reduce((sum, entry) => sum + draftsLeft(entry).length, 0);
    let done = 0;
    for (const wave of waves(pending)) {
      const edits = await editor.edit(wave.flatMap(draftsLeft), (more) =>
        options.onProgress?.(done + more, total),
      );
      const first = done;
      for (const entry of wave) {
        const own = edits.slice(done - first, done - first + draftsLeft(entry).length);
        done += own.length;
        if (own.length > 0) await entry.checkpoint.save(own);
        try {
          const finished = entry.job.finish(entry.checkpoint.edits ?? own, options);
          await outputs.write(finished.output);
          results.set(entry.input, finished.results);
        } catch (error) {
          alone(entry.input)(error);
        }
      }
    }

    const report = buildReport(
      inputs.flatMap((input) => results.get(input) ?? []),
      {
        tokenized: options.tokenized ?? false,
        languages: editor.languages,
        model: editor.name,
        suggest: options.suggest,
      },
    );
    for (const { name, bytes } of reportFiles(report))
      await writeWhole(join(options.out, name), bytes);
    return report;
  } finally {
    await editor.close();
  }
}

async function editorFor(options: RunOptions): Promise<Editor> {
  const covered = (await readManifest(options.model ?? embeddedModel())).languages;
  const { languages = covered, glossary } = options;
  if (!samePair(languages, covered)) {
    const message = `The model covers ${covered.source}-${covered.target}, not ${languages.source}-${languages.target}. Name another with --model.`;
    throw new ModelError("languages", message);
  }
  const terms = glossary
    ? readGlossary(await loadFile(dirname(glossary), basename(glossary)), languages)
    : [];
  return createEditor({ ...options, glossary: terms });
}

const draftsLeft = ({ job, checkpoint }: Pending): Job["drafts"] =>
  checkpoint.edits ? [] : job.drafts;

function* waves(pending: readonly Pending[]): Generator<Pending[]> {
  let wave: Pending[] = [];
  let size = 0;
  for (const entry of pending) {
    wave.push(entry);
    size += draftsLeft(entry).length;
    if (size < WAVE) continue;
    yield wave;
    [wave, size] = [[], 0];
  }
  yield wave;
}
