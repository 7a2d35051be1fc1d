import { explain, originsOf, outcomeName } from "./reasons.js";
import type { Rows, Summary } from "./summary.js";

const HEADER =
  "file,segment,outcome,reason,source,mt,edit,dropped_proposal,reference,explanation,warnings,ter_edits_before,ter_edits_after,reference_words,risk,doubtful_words,could_go_unread,origins,suggestions";

/** Excel spills a cell of over 32,767 characters into the rows below. */
const MAX_CELL = 32_000;

/**
 * Where a spreadsheet would start a formula: at the start of a cell, or, in the locales where
 * Excel splits at semicolons and so ignores our quotes, after a semicolon or line break.
 */
const FORMULA = /(^\s*|[;\r\n]"*)(?=[=+\-@＝＋－＠])/g;

/** Text that a spreadsheet would turn into a date or another number, such as `1-2` or `007`. */
const NUMERIC = /^(?!(?:0|[1-9]\d{0,10})$)\d[\d.,:/%eE+-]*$/;

/** A line for every segment but those that Emend had nothing to say about. */
export function* csvLines({ files, suggest }: Summary, rows: Rows): Generator<string> {
  // Excel takes a file for UTF-8 only if it has the byte order mark.
  yield `\ufeff${HEADER}\r\n`;
  for (const { file, segment, edit, ter } of rows) {
    const { outcome, reason, warnings = [], risk, doubtful = [] } = edit;
    if (reason === "no-better" && warnings.length === 0 && risk === undefined) continue;
    const text = "text" in edit ? edit.text : segment.mt;
    const doubts = textCell(doubtful.map((span) => text.slice(...span)).join(" | "));
    const origins = originsOf(edit);
    const suggestions = (edit.suggestions ?? []).map((offer) => offer.text);
    const cells = [
      files[file].name,
      segment.id,
      outcomeName(outcome, suggest),
      outcome === "failed" ? "" : reason,
      segment.src,
      segment.mt,
      "text" in edit ? edit.text : "",
      "proposal" in edit ? edit.proposal : "",
      segment.pe ?? "",
      (origins.length > 0 ? origins : [reason]).map((own) => explain(outcome, own)[1]).join(" "),
      warnings.map((warning) => warning.message).join(" "),
    ];
    const measures = [ter?.before, ter?.after, ter?.words, risk, doubts, edit.unread && "yes"];
    const lists = [origins.join(" "), suggestions.join("\n")].map(textCell);
    yield `${[...cells.map(textCell), ...measures, ...lists].join(",")}\r\n`;
  }
}

function textCell(text: string): string {
  if (text === "") return "";
  const safe = NUMERIC.test(text) ? `'${text}` : text.replace(FORMULA, "$1'");
  const cell = safe.length > MAX_CELL ? `${safe.slice(0, MAX_CELL)}…` : safe;
  return `"${cell.replaceAll('"', '""')}"`;
}
