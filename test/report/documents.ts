import { buildReport, reportFiles } from "../../shared/report/index.js";

export const options = {
  tokenized: false,
  languages: { source: "en", target: "de" },
  model: "en-de",
};

export const kept = { outcome: "unchanged", reason: "no-better" };
export const edited = (text) => ({ outcome: "edited", reason: "model", text, gain: 1 });

/** From rows of [segment fields, edit]. */
export function documentOf(name, rows) {
  const segments = rows.map(([fields], i) => ({ id: `u${i + 1}`, src: "Source", ...fields }));
  return { name, format: "xliff", notes: [], segments, edits: rows.map(([, edit]) => edit) };
}

export const reportOf = (rows) => buildReport([documentOf("a.xlf", rows)], options);

export const fileText = (report, name) =>
  Buffer.from(reportFiles(report).find((file) => file.name === name).bytes).toString();

const right = "Klicken Sie auf das Symbol";
const wrong = "Klicken Sie auf den Symbol";
export const better = [{ mt: wrong, pe: right }, edited(right)];
export const worse = [{ mt: right, pe: right }, edited(wrong)];
export const same = [{ mt: wrong, pe: right }, kept];

/** One segment of every kind. */
export const mixed = [
  [
    { mt: "Seite <1/> aus <2>zehn</2>", pe: "Seite <1/> von <2>zehn</2>" },
    edited("Seite <1/> von <2>zehn</2>"),
  ],
  worse,
  same,
  [
    { mt: "Ventil nicht öffnen" },
    { outcome: "unchanged", reason: "negation", proposal: "Ventil öffnen" },
  ],
  [
    { mt: wrong, pe: right },
    { outcome: "skipped", reason: "locked" },
  ],
  [
    { mt: "Es kostet 148 €", pe: " " },
    { ...kept, warnings: [{ kind: "number", message: "1,448 is missing." }] },
  ],
  [{ mt: "Kaputt" }, { outcome: "failed", reason: "out of memory" }],
];

export const broken = {
  name: "b.xlf",
  error: { code: "xml", message: "Line 3 isn't well-formed." },
};
