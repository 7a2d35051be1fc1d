import { isDeepStrictEqual } from "node:util";
import { distinctBy } from "../collections/distinct.js";
import { InputError, UsageError } from "../errors.js";
import { pairName } from "../language/tags.js";
import { allMetrics, type ByMetric, byMetric, type Change } from "../metrics/score.js";
import type { Edit, Languages, Segment, TrackRecord } from "../segment.js";
import type { Analysis } from "./analysis.js";
import { combineLlm, type LlmSummary } from "./llm-use.js";
import { completed, sumTallies, type Tally } from "./tally.js";

export const VERSION = 1;

export type FileSummary = { readonly name: string } & (
  | {
      readonly format: string;
      /** Those of its segments, the commonest first. Reports of 0.3.0 have none. */
      readonly pairs?: readonly Languages[];
      /** Set where the file marks no origins, so that all of it was taken for MT. */
      readonly assumedMt?: true;
      /** Set where suggestions were asked for, but have no place, so that the edits were applied. */
      readonly bare?: true;
      readonly notes: readonly string[];
      readonly totals: Tally;
      readonly scores?: ByMetric<Change>;
      /** Its source words by repetition and match. Reports of 0.3.0 have none. */
      readonly analysis?: Analysis;
    }
  | { readonly error: { readonly code: string; readonly message: string } }
);

/** What report.json holds. It has no segments and no clock, so it is small and reproducible. */
export interface Summary {
  readonly version: typeof VERSION;
  readonly model: string;
  /** The commonest pair. Each file lists its own. */
  readonly languages: Languages;
  /** Set where the segments that count as `edited` only got a suggestion. */
  readonly suggest?: true;
  /** The metrics' settings. Scores compare and add up only under the same signature. */
  readonly signature: string;
  /** The MT as `baseline` and Emend's output as `system`, over the segments that have a reference. */
  readonly scores?: ByMetric<Change>;
  /** The evidence for `totals.unread`. */
  readonly trackRecord?: TrackRecord;
  readonly totals: Tally;
  readonly files: readonly FileSummary[];
  /** What a folder or zip holds beside its documents. */
  readonly ignored?: readonly string[];
  /** Set where a glossary was given: one count for each pair among the documents. */
  readonly glossary?: readonly TermCount[];
  /** Set where an LLM was asked for. */
  readonly llm?: LlmSummary;
}

export interface TermCount {
  readonly languages: Languages;
  readonly terms: number;
}

/** One segment of the report. */
export interface Row {
  /** An index into `files`. */
  readonly file: number;
  /** Among the segments of that file. */
  readonly index: number;
  readonly segment: Segment;
  readonly edit: Edit;
  readonly wordEdits: number;
  /** TER's edits before and after, and the reference's length, where there is a reference. */
  readonly ter?: { readonly before: number; readonly after: number; readonly words: number };
}

/** A report's rows, wherever they are kept. */
export interface Rows extends Iterable<Row> {
  readonly length: number;
  at(index: number): Row | undefined;
}

export interface Report extends Summary {
  readonly rows: readonly Row[];
}

// A metric's settings decide what it counts, and have no part in scoring the counts.
const scorers = allMetrics({});

/** Scores from summed statistics, which can't give an interval. */
export function scoresOf({ scored, statistics }: Tally): ByMetric<Change> | undefined {
  if (scored === 0) return undefined;
  return byMetric((name) => {
    const baseline = scorers[name].score(statistics[name].before);
    const system = scorers[name].score(statistics[name].after);
    return { baseline, system, difference: system - baseline };
  });
}

/** Reads a report.json or summary.json. */
export function readSummary(bytes: Uint8Array): Summary {
  let summary: Summary | null;
  try {
    summary = JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new InputError("report-damaged", "The report is damaged: it isn't JSON.", { cause });
  }
  if (summary?.version === VERSION) {
    const files = summary.files.map((file) =>
      "totals" in file ? { ...file, totals: completed(file.totals) } : file,
    );
    return { ...summary, totals: completed(summary.totals), files };
  }
  throw new InputError(
    "report-version",
    `The report has format version ${summary?.version}, and this Emend reads version ${VERSION}.`,
  );
}

/** One summary of several runs, with the scores that a single run of all their files would give. */
export function combineReports(parts: readonly Summary[]): Summary {
  if (parts.length === 0) throw new UsageError("no-reports", "There are no reports to combine.");
  const totals = sumTallies(parts.map((part) => part.totals));
  const scored = parts.filter((part) => part.totals.scored > 0);
  const { languages, signature } = scored[0] ?? parts[0];
  const comparable = scored.every((part) => part.scores && part.signature === signature);
  const editing = totals.edited > 0 ? parts.filter((part) => part.totals.edited > 0) : parts;
  const ignored = parts.flatMap((part) => part.ignored ?? []);
  const counts = parts.flatMap((part) => part.glossary ?? []);
  const glossary = distinctBy(counts, (count) => pairName(count.languages)).distinct;
  const records = parts.flatMap((part) => part.trackRecord ?? []);
  const llm = combineLlm(parts.flatMap((part) => part.llm ?? []));
  const summed = comparable ? scoresOf(totals) : undefined;
  return {
    version: VERSION,
    model: [...new Set(parts.map((part) => part.model))].join(", "),
    languages,
    suggest: editing.every((part) => part.suggest) ? true : undefined,
    signature,
    // Where one run has all the references, its interval holds for the whole.
    scores: scored.length === 1 ? scored[0].scores : summed,
    // One model's error rate says nothing of another's segments.
    trackRecord: records.every((one) => isDeepStrictEqual(one, records[0]))
      ? records[0]
      : undefined,
    totals,
    files: parts.flatMap((part) => part.files),
    ...(ignored.length > 0 ? { ignored } : {}),
    ...(glossary.length > 0 ? { glossary } : {}),
    ...(llm && { llm }),
  };
}
