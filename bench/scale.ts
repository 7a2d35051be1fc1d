/**
 * Measures how `emend run` grows with its input, and what the formats cost:
 * `node dist/bench/scale.js DATA_DIR segments|files|neural|formats [SMALL_SIZE]`.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import type { File } from "../shared/formats/format.js";
import { readJob } from "../shared/job/job.js";
import { buildReport, readSummary, reportFiles } from "../shared/report/index.js";
import type { Edit, Triplet } from "../shared/segment.js";
import { printRow, readSet } from "./sets.js";
import { timeEmend, usageCells } from "./timing.js";

const HOUSE_TERMS = new Map(Object.entries({ Datei: "Akte", Bild: "Motiv", Ebene: "Schicht" }));
const SEGMENTS_PER_FILE = 5;
/** The CPU time of a segment in a default run. */
const RUN_MILLISECONDS = 20;

const [data, part, size] = process.argv.slice(2);
const train = readSet(data, "wmt16-en-de/train");
const work = mkdtempSync(join(tmpdir(), "emend-bench-"));

/** Real segments, each with a number of its own, so that none is decoded for another. */
function distinct(count: number, first = 0): Triplet[] {
  return Array.from({ length: count }, (_, i) => {
    const { src, mt, pe } = train[(first + i) % train.length];
    return { src: `${first + i} ${src}`, mt: `${first + i} ${mt}`, pe: `${first + i} ${pe}` };
  });
}

type Rows = readonly Triplet[];
const each = (rows: Rows, line: (row: Triplet, i: number) => string) => rows.map(line).join("\n");
const xml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const csv = (text: string) => `"${text.replaceAll('"', '""')}"`;
const sides = ({ src, mt }: Triplet) => `<source>${xml(src)}</source><target>${xml(mt)}</target>`;
const file = (name: string, text: string): File => ({ name, bytes: Buffer.from(text) });
const zip = (name: string, entries: Record<string, string>): File => ({
  name,
  bytes: zipSync(
    Object.fromEntries(Object.entries(entries).map(([path, text]) => [path, strToU8(text)])),
  ),
});

const textSet = (rows: Rows, roles: readonly ("src" | "mt" | "pe")[] = ["mt", "src"]): File[] =>
  roles.map((role) =>
    file(
      `a.${role}`,
      each(rows, (row) => row[role]),
    ),
  );
const xliff1 = (rows: Rows): string =>
  `<xliff version="1.2"><file source-language="en" target-language="de"><body>${each(rows, (row, i) => `<trans-unit id="${i}">${sides(row)}</trans-unit>`)}</body></file></xliff>`;

function workbook(rows: Rows): File {
  const all = [{ src: "source", mt: "mt", pe: "" }, ...rows];
  const cell = (column: string, row: number, string: number) =>
    `<c r="${column}${row + 1}" t="s"><v>${string}</v></c>`;
  return zip("a.xlsx", {
    "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="a" Type="worksheet" Target="a.xml"/><Relationship Id="s" Type="sharedStrings" Target="s.xml"/></Relationships>',
    "xl/s.xml": `<sst>${each(all, ({ src, mt }) => `<si><t>${xml(src)}</t></si><si><t>${xml(mt)}</t></si>`)}</sst>`,
    "xl/a.xml": `<worksheet><sheetData>${each(all, (_, i) => `<row r="${i + 1}">${cell("A", i, 2 * i)}${cell("B", i, 2 * i + 1)}</row>`)}</sheetData></worksheet>`,
  });
}

const FORMATS: Record<string, (rows: Rows) => File | File[]> = {
  "Text set": textSet,
  "Text set with references": (rows) => textSet(rows, ["mt", "src", "pe"]),
  "XLIFF 1.2": (rows) => file("a.xlf", xliff1(rows)),
  "XLIFF 2": (rows) =>
    file(
      "a.xlf",
      `<xliff version="2.0" srcLang="en" trgLang="de"><file id="f">${each(rows, (row, i) => `<unit id="u${i}"><segment>${sides(row)}</segment></unit>`)}</file></xliff>`,
    ),
  TMX: (rows) =>
    file(
      "a.tmx",
      `<tmx><header srclang="en"/><body>${each(rows, ({ src, mt }) => `<tu><tuv xml:lang="en"><seg>${xml(src)}</seg></tuv><tuv xml:lang="de"><seg>${xml(mt)}</seg></tuv></tu>`)}</body></tmx>`,
    ),
  PO: (rows) =>
    file(
      "a.po",
      each(rows, ({ src, mt }) => `msgid ${JSON.stringify(src)}\nmsgstr ${JSON.stringify(mt)}\n`),
    ),
  CSV: (rows) =>
    file("a.csv", `source,mt\n${each(rows, ({ src, mt }) => `${csv(src)},${csv(mt)}`)}`),
  XLSX: workbook,
  "JSON Lines": (rows) =>
    file(
      "a.jsonl",
      each(rows, ({ src, mt }) => JSON.stringify({ src, mt })),
    ),
  "Zip of XLIFF": (rows) => zip("a.zip", { "a.xlf": xliff1(rows) }),
};

/** Every segment gets its human post-edit, which changes more than Emend does. */
function formats(count: number): void {
  const rows = distinct(count);
  const edits = rows.map(
    ({ mt, pe }): Edit =>
      mt === pe
        ? { outcome: "unchanged", reason: "no-better" }
        : { outcome: "edited", reason: "model", text: pe, gain: 1 },
  );
  const languages = { source: "en", target: "de" };
  printRow("Format", "Reading", "Writing", "Reporting", `Share of ${RUN_MILLISECONDS} ms`);
  for (const [name, make] of Object.entries(FORMATS)) {
    const files = [make(rows)].flat();
    const times: number[] = [];
    const timed = <T>(step: () => T): T => {
      const before = process.cpuUsage();
      const result = step();
      const { user, system } = process.cpuUsage(before);
      times.push((user + system) / 1000 / count);
      return result;
    };
    const job = timed(() => readJob({ name: files[0].name, files }, { languages }));
    const { results } = timed(() => job.finish(edits));
    timed(() => reportFiles(buildReport(results, { tokenized: false, languages, model: "" })));
    const share = (100 * times.reduce((sum, time) => sum + time)) / RUN_MILLISECONDS;
    printRow(name, ...times.map((time) => `${time.toFixed(3)} ms`), `${share.toFixed(1)}%`);
  }
}

/** The estimator takes the same time for every segment, and would hide how the rest grows. */
const emend = (...args: string[]) => timeEmend(...args, "--tokenized", "--no-estimator");

/** Runs the whole command on an input and on one ten times as large. */
function tenfold(unit: string, small: number, make: (count: number) => File[], model: string[]) {
  printRow("Input", "Segments edited", "Wall time", "CPU time", "Peak memory");
  const [one, ten] = [small, 10 * small].map((count) => {
    const folder = mkdtempSync(join(work, "in"));
    for (const { name, bytes } of make(count)) writeFileSync(join(folder, name), bytes);
    const cost = emend("run", folder, "--out", `${folder}-out`, ...model);
    const { totals } = readSummary(readFileSync(join(`${folder}-out`, "report.json")));
    printRow(`${count} ${unit}`, String(totals.edited), ...usageCells(cost));
    return cost;
  });
  const ratios = [ten.wall / one.wall, ten.cpu / one.cpu];
  printRow("Ratio", "", ...ratios.map((ratio) => `${ratio.toFixed(1)}×`), "");
}

/** A model with no neural member, of a customer whose editors replace a few terms. */
function learned(): string[] {
  const model = join(work, "model");
  const set = readSet(data, "wmt16-en-de/dev").map(({ src, mt }) => ({
    src,
    mt,
    pe: mt.replace(/\S+/g, (word) => HOUSE_TERMS.get(word) ?? word),
  }));
  for (const { name, bytes } of textSet(set, ["src", "mt", "pe"]))
    writeFileSync(join(work, name), bytes);
  emend("learn", join(work, "a.mt"), "--base", "none", "--out", model);
  return ["--model", model];
}

const oneSet = (count: number): File[] => textSet(distinct(count));
const smallFiles = (count: number): File[] =>
  Array.from({ length: count }, (_, i) =>
    file(`${i}.xlf`, xliff1(distinct(SEGMENTS_PER_FILE, i * SEGMENTS_PER_FILE))),
  );

const PARTS: Record<string, (count?: number) => void> = {
  segments: (count = 10_000) => tenfold("segments", count, oneSet, learned()),
  files: (count = 500) => tenfold("files", count, smallFiles, learned()),
  neural: (count = 500) => tenfold("segments", count, oneSet, []),
  formats: (count = 10_000) => formats(count),
};

try {
  if (!Object.hasOwn(PARTS, part)) throw new Error(`Name one of ${Object.keys(PARTS).join(", ")}.`);
  PARTS[part](size ? Number(size) : undefined);
} finally {
  rmSync(work, { recursive: true });
}
