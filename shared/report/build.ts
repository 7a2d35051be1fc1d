import { PairedSample } from "../metrics/bootstrap.js";
import { addTo, type Metric } from "../metrics/metric.js";
import { allMetrics, type ByMetric, byMetric, changeOf, signatureOf } from "../metrics/score.js";
import type { Edit, Languages, Segment } from "../segment.js";
import { analyse } from "./analysis.js";
import { type LlmUse, llmSummary } from "./llm-use.js";
import { pairCounter, pairsOf } from "./pairs.js";
import { originsOf } from "./reasons.js";
import {
  type FileSummary,
  type Report,
  type Row,
  type Summary,
  scoresOf,
  VERSION,
} from "./summary.js";
import { emptyTally, MAX_EFFECT, MAX_SIZE, RISK_BANDS, sumTallies, type Tally } from "./tally.js";
import { withoutTags, wordCount, wordEditsBetween } from "./words.js";

/** One document as it was read, with one edit for each segment; or why it failed. */
export type DocumentResult = { readonly name: string } & (
  | {
      readonly format: string;
      readonly assumedMt?: true;
      /** Set where nothing can stand beside a target. */
      readonly bare?: boolean;
      readonly notes: readonly string[];
      readonly segments: readonly Segment[];
      readonly edits: readonly Edit[];
    }
  | { readonly error: { readonly code: string; readonly message: string } }
);

export interface ReportOptions {
  readonly tokenized: boolean;
  /** The pair of the segments that declare none. */
  readonly languages: Languages;
  /** The name that the report gives the model. */
  readonly model: string;
  /** The edits were put beside the translations, and not applied. */
  readonly suggest?: boolean;
  /** The files that were passed over. */
  readonly ignored?: readonly string[];
  readonly glossary?: Report["glossary"];
  readonly llm?: LlmUse;
}

export function buildReport(results: readonly DocumentResult[], options: ReportOptions): Report {
  const reporter = startReport(options);
  const rows = results.flatMap(reporter.add);
  return { ...reporter.summary(options), rows };
}

/** Takes one document after another, and keeps none of their text. */
export function startReport({ tokenized, languages, model, suggest, glossary }: ReportOptions) {
  const byLanguage = new Map<string, ByMetric<Metric>>();
  const metricsFor = ({ target }: Languages) => {
    const metrics = byLanguage.get(target) ?? allMetrics({ tokenized, language: target });
    byLanguage.set(target, metrics);
    return metrics;
  };
  // A language decides how words are counted, and has no part in scoring the counts.
  const samples = byMetric((name) => new PairedSample(allMetrics({})[name]));
  const files: FileSummary[] = [];
  const pairs = pairCounter(languages);
  const opinions: Pick<Edit, "llm">[] = [];
  let trackRecord: Summary["trackRecord"];

  function add(result: DocumentResult): Row[] {
    const { name } = result;
    if ("error" in result) {
      files.push({ name, error: { code: result.error.code, message: result.error.message } });
      return [];
    }
    const totals = emptyTally();
    const rows = result.segments.map((read, i) => {
      const segment = delivered(read);
      const edit = result.edits[i];
      const text = edit.outcome === "edited" ? edit.text : segment.mt;
      const wordEdits = edit.outcome === "edited" ? wordEditsBetween(segment.mt, text) : 0;
      const ter = segment.pe
        ? score(segment, text, metricsFor(segment.languages ?? languages), samples, totals)
        : undefined;
      const row = { file: files.length, index: i, segment, edit, wordEdits, ter };
      count(row, totals);
      if (edit.risk !== undefined) addEffort(edit.risk, wordCount(text), totals.effort);
      pairs.add(segment);
      if (edit.llm) opinions.push({ llm: edit.llm });
      trackRecord ??= edit.unread;
      return row;
    });
    const { format, notes, assumedMt, segments } = result;
    files.push({
      name,
      format,
      pairs: pairsOf(segments, languages),
      assumedMt,
      bare: (suggest && result.bare) || undefined,
      notes,
      totals,
      scores: scoresOf(totals),
      analysis: analyse(segments, result.edits),
    });
    return rows;
  }

  function summary({ llm, ignored }: Pick<ReportOptions, "llm" | "ignored">): Summary {
    const read = files.flatMap((file) => ("totals" in file ? file : []));
    const totals = sumTallies(read.map((file) => file.totals));
    const scores =
      totals.scored > 0 ? byMetric((name) => changeOf(samples[name], totals.scored)) : undefined;
    const [commonest = languages] = pairs.pairs();
    if (byLanguage.size === 0) metricsFor(commonest);
    const settings = [...byLanguage.values()].flatMap((metrics) => signatureOf(metrics).split(" "));
    const signature = [...new Set(settings)].join(" ");
    const isAllBare = read.length > 0 && read.every(({ bare }) => bare);
    return {
      version: VERSION,
      model,
      ...(glossary && { glossary }),
      ...(llm && { llm: llmSummary(llm, opinions) }),
      languages: commonest,
      suggest: (suggest && !isAllBare) || undefined,
      signature,
      scores,
      trackRecord,
      totals,
      files,
      ...(ignored?.length ? { ignored } : {}),
    };
  }

  return { add, summary };
}

/** A confirmed segment may keep its raw MT to learn from, but it is delivered as it was confirmed. */
function delivered(segment: Segment): Segment {
  const { skip, pe } = segment;
  return skip === "confirmed" && pe ? { ...segment, mt: pe, pe: undefined } : segment;
}

/** Adds the segment's statistics to the samples and the tally, if it has a reference. */
function score(
  { mt, pe = "" }: Segment,
  text: string,
  metrics: ByMetric<Metric>,
  samples: ByMetric<PairedSample>,
  tally: Tally,
): Row["ter"] {
  const reference = withoutTags(pe);
  if (reference.trim() === "") return undefined;
  const original = withoutTags(mt);
  const edited = text === mt ? original : withoutTags(text);
  const { ter } = byMetric((name) => {
    const before = metrics[name].statistics(original, reference);
    const after = edited === original ? before : metrics[name].statistics(edited, reference);
    samples[name].add(before, after);
    addTo(tally.statistics[name].before, before);
    addTo(tally.statistics[name].after, after);
    return { before, after };
  });
  return { before: ter.before[0], after: ter.after[0], words: ter.before[1] };
}

function count({ edit, wordEdits, ter }: Row, tally: Tally): void {
  tally.segments++;
  tally[edit.outcome]++;
  if (edit.outcome !== "failed") increment(tally.reasons[edit.outcome], edit.reason);
  if (edit.warnings?.length) tally.flagged++;
  if (edit.unread) tally.unread++;
  if (edit.suggestions?.length) tally.doubted++;
  if (edit.outcome === "failed" || edit.warnings?.length || edit.suggestions?.length)
    tally.marked++;
  for (const { kind, severity } of edit.warnings ?? []) {
    increment(tally.warnings, kind);
    // A shard that 0.3.0 edited has none.
    if (severity) increment(tally.severities, severity);
  }
  for (const origin of originsOf(edit)) increment(tally.origins, origin);
  if (ter) tally.scored++;
  if (edit.outcome !== "edited") return;

  tally.wordEdits += wordEdits;
  tally.sizes[Math.min(wordEdits, MAX_SIZE) - 1]++;
  if (!ter) return;
  const saved = ter.before - ter.after;
  if (saved > 0) tally.better++;
  if (saved < 0) tally.worse++;
  tally.effects[MAX_EFFECT + Math.max(-MAX_EFFECT, Math.min(saved, MAX_EFFECT))]++;
}

function addEffort(risk: number, words: number, effort: Tally["effort"]): void {
  const band = Math.min(Math.floor(risk * RISK_BANDS), RISK_BANDS - 1);
  effort.segments[band]++;
  effort.words[band] += words;
  effort.expected[band] += Math.round(1000 * risk) * words;
}

function increment(counts: Record<string, number>, key: string): void {
  counts[key] = (counts[key] ?? 0) + 1;
}
