import { createHash } from "node:crypto";
import { SCRIPT, STYLE } from "#page";
import { counted } from "../figures.js";
import { allPairs, pairsText } from "../pairs.js";
import type { Rows, Summary } from "../summary.js";
import { verdictOf } from "../verdict.js";
import { analysisTable } from "./analysis-table.js";
import { charts } from "./charts.js";
import { fileTable } from "./file-table.js";
import { html } from "./html.js";
import { overview } from "./overview.js";
import { segmentSection } from "./segments.js";

const hash = (source: string) => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** The page in pieces, to be written one after the other. */
export function* pageParts(summary: Summary, rows: Rows): Generator<string> {
  const { model, files, totals, scores, signature } = summary;
  const terms = (summary.glossary ?? []).map(
    ({ languages, terms }) => `${counted(terms, "term")} for ${pairsText([languages])}`,
  );
  const verdict = verdictOf(summary);
  const list = rows.length > 0 ? segmentSection(summary, rows) : undefined;
  const policy = `default-src 'none'; style-src ${hash(STYLE)}; script-src ${hash(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  const top = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Emend report: ${verdict.headline}</title>
<style>${{ markup: STYLE }}</style>
<header>
<b>Emend report</b>
<span>${pairsText(allPairs(summary))}</span>
<span>${counted(files.length, "file")}</span>
<span>Model: ${model}</span>
${terms.length > 0 && html`<span>Glossary: ${terms.join(", ")}</span>`}
${list && html`<a href="#segments">Review the segments</a>`}
</header>
<main>
${overview(summary, verdict)}
${totals.segments > 0 && charts(summary)}
${files.length > 0 && fileTable(summary, list !== undefined)}
${analysisTable(summary)}
${list?.section}
</main>
${
  scores &&
  html`<footer>
<p>The scores cover every segment that has a reference, skipped ones included, without inline tags.
${scores.ter.interval && "An interval is the range in which the change would probably lie on more text of this kind (paired bootstrap)."}
<p>Settings, in sacreBLEU's notation:${signature.split(" ").map((part) => html`<br><code>${part}</code>`)}
</footer>`
}
`;
  yield top.markup;
  if (!list) return;
  yield '<script type="application/json" id="data">';
  yield* list.data;
  yield `</script>\n<script>${SCRIPT}</script>\n`;
}
