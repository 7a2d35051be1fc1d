/** What the default does to human translations, and every change that it makes: `node dist/bench/harm.js DATA_DIR`. */
import { seeded, shuffled } from "../shared/collections/random.js";
import { createEditor } from "../shared/edit/editor.js";
import { surveyed } from "../shared/edit/survey/index.js";
import type { Draft } from "../shared/segment.js";
import { spliceWords } from "../shared/text/splice.js";
import { printRow, readSet } from "./sets.js";

const [data] = process.argv.slice(2);
const SHORT_FILE = 5;

const human = (name: string): Draft[] => readSet(data, name, ["en", "de", "de"]);
const NOTHING = { text: "", tokens: [], words: [] };
const detokenized = (line: string): string =>
  spliceWords(NOTHING, line.split(" "), NOTHING, ['"', '"']).text;

const sets = {
  Salesforce: human("tagged-en-de/dev"),
  WMT22: human("wmt22-en-de/dev"),
  "Debian's catalogues": readSet(data, "planted/en-de").filter(({ mt, pe }) => mt === pe),
};
const manuals = readSet(data, "wmt16-en-de/dev");
const rough = manuals.map(({ src, mt }) => ({
  src: detokenized(src),
  mt: detokenized(mt),
}));

const editor = await createEditor({ estimator: false });
const changes = new Set<string>();

/** The share of `lines` that comes back unchanged from among `drafts`. */
async function unchanged(drafts: readonly Draft[], lines = drafts): Promise<string> {
  const edits = await editor.edit(drafts);
  const counted = new Set(lines);
  const changed = edits.flatMap((edit, i) =>
    edit.outcome === "edited" && counted.has(drafts[i])
      ? `${drafts[i].src}\n- ${drafts[i].mt}\n+ ${edit.text}`
      : [],
  );
  for (const change of changed) changes.add(change);
  return `${(100 * (1 - changed.length / lines.length)).toFixed(2)}% (${changed.length} of ${lines.length})`;
}

printRow("Human text", "As one file", `In files of ${SHORT_FILE} lines`);
for (const [name, set] of Object.entries(sets)) {
  const short = set.map((draft, i) => ({ ...draft, document: String(Math.floor(i / SHORT_FILE)) }));
  printRow(name, await unchanged(set), await unchanged(short));
}
const mixed = shuffled([...rough, ...sets.Salesforce], seeded(1));
printRow("Salesforce, shuffled into as much rough MT", await unchanged(mixed, sets.Salesforce), "");
await editor.close();

const postEdits = manuals.map(({ src, pe }) => ({ src, mt: pe }));
for (const strictness of ["normal", "bold"] as const) {
  const own = await createEditor({ estimator: false, tokenized: true, strictness });
  const edits = await own.edit(surveyed(postEdits, await own.survey(manuals)));
  const kept = edits.filter(({ outcome }) => outcome !== "edited").length;
  const share = `${((100 * kept) / edits.length).toFixed(2)}%`;
  printRow(`WMT16's post-edits, surveyed as rough MT, ${strictness}`, share, "");
  await own.close();
}
console.log(`\n${[...changes].join("\n\n")}`);
