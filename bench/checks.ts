/**
 * What the checks find and how fast, beside translate-toolkit's pofilter:
 * `node dist/bench/checks.js DATA_DIR PYTHON [rules] [estimator] [speed]`.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countItems } from "../shared/collections/counts.js";
import { createEditor } from "../shared/edit/editor.js";
import { check } from "../shared/local/check.js";
import { printRow, readSet } from "./sets.js";
import { timeEmend } from "./timing.js";

const FILTERS = `
import json, sys
from translate.filters import checks
from translate.storage import po
checkers, found = {}, []
for language, src, mt in json.load(sys.stdin.buffer):
    if language not in checkers:
        config = checks.CheckerConfig(targetlanguage=language)
        checkers[language] = checks.StandardChecker(config, excludefilters=["spellcheck"])
    unit = po.pounit(src)
    unit.target = mt
    found.append(list(checkers[language].run_filters(unit)))
print(json.dumps(found))
`;
const COMMAND = `
import sys, time
from translate.filters import pofilter
sys.argv[0] = "pofilter"
try:
    pofilter.main()
finally:
    print(time.process_time())
`;

/** A filter of pofilter's is quiet if it flags at most this share of the planted set's clean lines. */
const QUIET = 0.01;

const [data, python, ...asked] = process.argv.slice(2);
const wants = (part: string): boolean => asked.length === 0 || asked.includes(part);
const work = mkdtempSync(join(tmpdir(), "emend-bench-"));

interface Line {
  readonly set: string;
  readonly language: string;
  readonly src: string;
  readonly mt: string;
  /** What is wrong with it, or `none`. */
  readonly fault: string;
}

function linesOf(set: string, name: string, language: string, extensions: string[]): Line[] {
  const faultOf = (label: string): string =>
    extensions[2] === "de" || label === "NOT" ? "none" : label;
  return readSet(data, name, extensions).map(({ src, mt, pe }) => ({
    set,
    language,
    src,
    mt,
    fault: faultOf(pe),
  }));
}

const documents = [
  ...["de", "fr", "ja", "ru"].map((tag) =>
    linesOf("planted", `planted/en-${tag}`, tag, ["src", "mt", "kind"]),
  ),
  ...["wmt22-en-de", "tagged-en-de"].map((set) =>
    linesOf(set, `${set}/dev`, "de", ["en", "de", "de"]),
  ),
  linesOf("critical-en-de", "critical-en-de/dev", "de", ["src", "mt", "label"]),
];
const lines = documents.flat();

/** For each line, the kinds of its warnings. */
async function emend(estimator: boolean): Promise<string[][]> {
  const found: string[][] = [];
  for (const own of documents) {
    for (const side of ["src", "mt"] as const)
      writeFileSync(join(work, `set.${side}`), own.map((line) => `${line[side]}\n`).join(""));
    const languages = { source: "en", target: own[0].language };
    const { segments } = await check([join(work, "set.mt")], { languages, estimator });
    found.push(...segments.map(({ warnings }) => [...new Set(warnings.map(({ kind }) => kind))]));
  }
  return found;
}

const input = JSON.stringify(lines.map(({ language, src, mt }) => [language, src, mt]));
const filtered: string[][] = JSON.parse(
  execFileSync(python, ["-c", FILTERS], { input, encoding: "utf8" }),
);
const isClean = ({ set, fault }: Line): boolean => set === "planted" && fault === "none";
const noise = countItems(filtered.filter((_, i) => isClean(lines[i])).flat());
const noisy = [...noise].flatMap(([name, count]) =>
  count > QUIET * lines.filter(isClean).length ? name : [],
);

const tools: Record<string, string[][]> = {
  ...(wants("estimator") && { Emend: await emend(true) }),
  ...(wants("rules") && { "Emend, `--no-estimator`": await emend(false) }),
  "pofilter, quiet checks": filtered.map((names) => names.filter((name) => !noisy.includes(name))),
  "pofilter, all checks": filtered,
};

function printShare(label: string, belongs: (line: Line) => boolean): void {
  const own = [...lines.keys()].filter((i) => belongs(lines[i]));
  const share = (found: string[][]) =>
    (100 * own.filter((i) => found[i].length > 0).length) / own.length;
  printRow(
    label,
    String(own.length),
    ...Object.values(tools).map((found) => `${share(found).toFixed(1)}%`),
  );
}

printRow("Lines with a warning", "Lines", ...Object.keys(tools));
printShare("`planted`, errors", (line) => line.set === "planted" && !isClean(line));
for (const kind of new Set(documents[0].map(({ fault }) => fault).sort()))
  if (kind !== "none")
    printShare(`of them ${kind}`, ({ set, fault }) => set === "planted" && fault === kind);
printShare("`planted`, clean", isClean);
for (const name of ["wmt22-en-de", "tagged-en-de"])
  printShare(`\`${name}\``, ({ set }) => set === name);
printShare("`critical-en-de`, critical", ({ fault }) => fault === "ERR");
printShare(
  "`critical-en-de`, others",
  ({ set, fault }) => set === "critical-en-de" && fault === "none",
);
console.log(`\npofilter's quiet checks are all but ${noisy.sort().join(", ")}.\n`);

const human = [...lines.keys()].filter(
  (i) => lines[i].fault === "none" && lines[i].set !== "critical-en-de",
);
for (const [name, found] of Object.entries(tools).filter(([own]) => own.startsWith("Emend"))) {
  const counts = [...countItems(human.flatMap((i) => found[i]))].sort((a, b) => b[1] - a[1]);
  console.log(
    `${name}, on ${human.length} human lines: ${counts.map((pair) => pair.join(" ")).join(", ")}.`,
  );
}

const editor = await createEditor({ model: "none", estimator: false, threads: 1 });
const edits = await editor.edit(
  human.map((i) => ({ ...lines[i], languages: { source: "en", target: lines[i].language } })),
);
await editor.close();
console.log(
  `The rules change ${edits.filter(({ outcome }) => outcome === "edited").length} of them.`,
);
for (const [k, edit] of edits.entries())
  if (edit.outcome === "edited") console.log(`  ${lines[human[k]].mt}\n  → ${edit.text}`);

if (wants("speed")) {
  const entries = readSet(data, "help-en-de/train", ["en", "de", "de"]).map(
    ({ src, mt }, i) =>
      `msgctxt "${i}"\nmsgid ${JSON.stringify(src)}\nmsgstr ${JSON.stringify(mt)}\n`,
  );
  const path = join(work, "de.po");
  const header =
    'msgid ""\nmsgstr ""\n"Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n';
  writeFileSync(path, [header, ...entries].join("\n"));
  const { wall, cpu } = timeEmend(
    "check",
    path,
    "--no-estimator",
    "--threads",
    "1",
    "--fail-on",
    "never",
  );
  console.log();
  printRow(`${entries.length} PO entries`, "Time", "Ratio", "CPU time", "Ratio");
  printRow("`emend check --no-estimator`", `${wall.toFixed(1)} s`, "1", `${cpu.toFixed(1)} s`, "1");
  for (const [name, left] of Object.entries({ "quiet checks": noisy, "all checks": [] })) {
    const excluded = [...left, "spellcheck"].map((filter) => `--excludefilter=${filter}`);
    const args = [
      "-c",
      COMMAND,
      "--progress=none",
      "--language=de",
      ...excluded,
      path,
      join(work, "out.po"),
    ];
    const began = performance.now();
    const busy = Number(execFileSync(python, args, { encoding: "utf8" }));
    const beside = (seconds: number, ours: number) => [
      `${seconds.toFixed(1)} s`,
      (seconds / ours).toFixed(1),
    ];
    printRow(
      `pofilter, ${name}`,
      ...beside((performance.now() - began) / 1000, wall),
      ...beside(busy, cpu),
    );
  }
}
rmSync(work, { recursive: true });
