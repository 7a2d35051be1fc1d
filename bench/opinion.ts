/**
 * The gate on an LLM's rewrites and on planted errors, with no model:
 * `node dist/bench/opinion.js DATA_DIR [rewrites|planted] [EVERY_NTH_LINE]`.
 */
import { groupBy } from "../shared/collections/lists.js";
import { createEditor } from "../shared/edit/editor.js";
import { chrf } from "../shared/metrics/chrf.js";
import { sum } from "../shared/metrics/metric.js";
import type { Draft } from "../shared/segment.js";
import { hunks } from "../shared/text/diff.js";
import { printRow, readPairing, readSet } from "./sets.js";

const [data, only, every = "1"] = process.argv.slice(2);
const editor = await createEditor({ model: "none" });
const metric = chrf();

const PAIRINGS = [
  ["nllb.mt", "nllb.alt"],
  ["gpt4.mt", "gpt4.alt"],
  ["nllb.mt", "gpt4.mt"],
  ["gpt4.mt", "nllb.mt"],
] as const;

const isPicked = (_: unknown, i: number): boolean => i % Number(every) === 0;
const read = (name: string, extensions: string[]) =>
  readSet(data, name, extensions).filter(isPicked);

async function delivered(drafts: readonly Draft[]): Promise<string[]> {
  const edits = await editor.edit(drafts);
  return edits.map((edit, i) => (edit.outcome === "edited" ? edit.text : drafts[i].mt));
}

/** As sacreBLEU does, each line counts against the reference that suits it best. */
const statisticsOf = (text: string, references: readonly string[]) =>
  references
    .map((reference) => metric.statistics(text, reference))
    .reduce((a, b) => (metric.score(b) > metric.score(a) ? b : a));

async function rewrites(): Promise<void> {
  printRow(
    "MT",
    "Second",
    "chrF",
    "All of the second",
    "Gate",
    "Segments changed",
    "Better : worse",
    "Their mean gain",
    "Changes taken",
  );
  for (const [mt, second] of PAIRINGS) {
    const set = readPairing(data, mt, second).filter(isPicked);
    const versions = [
      set.map((own) => own.mt),
      set.map((own) => own.alternative),
      await delivered(set),
    ];
    const statistics = versions.map((lines) =>
      lines.map((line, i) => statisticsOf(line, set[i].references)),
    );
    const totals = statistics.map((all) => metric.score(sum(all)).toFixed(2));
    const [raw, , gated] = versions;
    const gains = [...raw.keys()]
      .filter((i) => gated[i] !== raw[i])
      .map((i) => metric.score(statistics[2][i]) - metric.score(statistics[0][i]));
    const [, offered, taken] = versions.map((lines) =>
      lines.reduce((total, line, i) => total + hunks(raw[i].split(" "), line.split(" ")).length, 0),
    );
    printRow(
      mt,
      second,
      ...totals,
      `${gains.length} of ${set.length}`,
      `${gains.filter((gain) => gain > 0).length} : ${gains.filter((gain) => gain < 0).length}`,
      (gains.reduce((total, gain) => total + gain, 0) / gains.length).toFixed(1),
      `${taken} of ${offered}`,
    );
  }
}

async function planted(): Promise<void> {
  const rows = [];
  for (const target of ["de", "fr", "ja", "ru"]) {
    const kinds = read(`planted/en-${target}`, ["kind", "mt", "pe"]).map(({ src }) => src);
    const set = read(`planted/en-${target}`, ["src", "mt", "pe"]);
    const languages = { source: "en", target };
    // Sound lines have no alternative, and only give the survey its document.
    const [mended, spoiled] = [
      await delivered(set.map(({ src, mt, pe }) => ({ src, mt, alternative: pe, languages }))),
      await delivered(set.map(({ src, mt, pe }) => ({ src, mt: pe, alternative: mt, languages }))),
    ];
    for (const [i, { pe }] of set.entries()) {
      if (kinds[i] !== "none")
        rows.push({ kind: kinds[i], target, isMended: mended[i] === pe, gotIn: spoiled[i] !== pe });
    }
  }
  printRow("Errors", "Planted", "Mended", "Got in");
  const groups = [
    ...groupBy(rows, ({ kind }) => kind),
    ...groupBy(rows, ({ target }) => `en-${target}`),
    ["All", rows] as const,
  ];
  for (const [name, own] of groups) {
    const counts = [own, own.filter(({ isMended }) => isMended), own.filter(({ gotIn }) => gotIn)];
    printRow(name, ...counts.map(({ length }) => String(length)));
  }
}

if (only !== "planted") await rewrites();
if (only !== "rewrites") await planted();
await editor.close();
