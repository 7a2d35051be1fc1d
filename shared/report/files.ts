import { blocksOf } from "../io/lines.js";
import { csvLines } from "./csv.js";
import { pageParts } from "./page/page.js";
import type { Report, Rows, Summary } from "./summary.js";

export interface ReportFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The names of a report's files, which no output may take. */
export const REPORTS = ["report.json", "report.html", "edits.csv"] as const;
export const SUMMARIES = ["summary.json", "summary.html"] as const;

/** A file in pieces, to be written one after the other. */
export interface Parts {
  readonly name: string;
  readonly parts: Iterable<string>;
}

export function reportParts(summary: Summary, rows: Rows): Parts[] {
  const contents = [[json(summary)], pageParts(summary, rows), csvLines(summary, rows)];
  return REPORTS.map((name, i) => ({ name, parts: contents[i] }));
}

export function reportFiles({ rows, ...summary }: Report): ReportFile[] {
  return reportParts(summary, rows).map(encode);
}

/** The files for a combined summary, which has a row for each file and none for segments. */
export function summaryFiles(summary: Summary): ReportFile[] {
  const contents = [[json(summary)], pageParts(summary, [])];
  return SUMMARIES.map((name, i) => encode({ name, parts: contents[i] }));
}

function json(summary: Summary): string {
  // Lists of numbers stay on one line. No string can match, since JSON escapes its line breaks.
  const text = JSON.stringify(summary, null, 2).replace(/\[\n[-+\de.,\s]+\]/g, (list) =>
    list.replace(/\s/g, "").replaceAll(",", ", "),
  );
  return `${text}\n`;
}

/** Never as one string, which has a limit. */
const encode = ({ name, parts }: Parts): ReportFile => ({
  name,
  bytes: Buffer.concat([...blocksOf(parts)]),
});
