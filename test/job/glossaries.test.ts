import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readGlossaries } from "../../shared/job/glossaries.js";
import { parseLanguages } from "../../shared/language/tags.js";
import { run } from "../../shared/local/run.js";
import { termsFor } from "../../shared/propose/glossary/terms.js";
import { summaryText } from "../../shared/report/index.js";
import { fileOf } from "../formats/support.js";
import { scratch } from "../support/environment.js";

const [de, ch, fr, br] = ["en-de", "en-de-CH", "en-fr", "en-pt-BR"].map(parseLanguages);

const read = (contents, pairs, named) =>
  readGlossaries(
    contents.map((content) => fileOf("g.csv", content)),
    pairs,
    named,
  );
const wordsFor = ({ terms }, pair) =>
  termsFor(terms, de, pair).map(({ preferred, forbidden }) => [preferred, forbidden]);

test("each pair gets its own column, and a count", async () => {
  const found = await read(
    ["en,de,pt-PT,pt-BR\nscreen,Schirm,ecrã,tela\ncup,Tasse,,"],
    [de, br, fr],
  );
  expect(wordsFor(found, br)).toEqual([[["tela"], []]]);
  expect(found.counts).toEqual([
    { languages: de, terms: 2 },
    { languages: br, terms: 1 },
    { languages: fr, terms: 0 },
  ]);
});

test("several glossaries add up, also for one source", async () => {
  const found = await read(["cup,Tasse\npen,Stift", "en,de,forbidden\ncup,Becher,Pokal"], [de]);
  expect(wordsFor(found, de)).toEqual([
    [["Tasse", "Becher"], ["Pokal"]],
    [["Stift"], []],
  ]);
});

test("a region's term overrules the language's", async () => {
  const found = await read(
    ["en,de\nbike,Fahrrad", "en,de-CH,forbidden\nbike,Velo,Fahrrad"],
    [de, ch],
  );
  expect(wordsFor(found, ch)).toEqual([[["Velo"], ["Fahrrad"]]]);
  expect(wordsFor(found, de)[0][0][0]).toBe("Fahrrad");
});

test("a glossary that names no languages serves one pair, and is refused where that is in doubt", async () => {
  expect((await read(["cup,tasse"], [fr])).counts).toEqual([{ languages: fr, terms: 1 }]);
  expect(wordsFor(await read(["cup,tasse"], [de, fr], fr), de)).toEqual([]);
  await expect(read(["cup,tasse"], [de, fr])).rejects.toThrow("g.csv names no languages");
});

test("a glossary that yields no term is an error, though another has some", async () => {
  await expect(read(["en,de\ncup,Tasse", "en,it\ncup,tazza"], [de, fr])).rejects.toThrow(
    "no terms for en → de, en → fr",
  );
});

test("a run applies each glossary to each of its pairs, and says how many terms it read", async () => {
  const folder = scratch();
  const [german, french, ...glossary] = Object.entries({
    "de.csv": "en,de\nTake the cup.,Nehmen Sie die Tasse.\n",
    "fr.csv": "en,fr\nTake the cup.,Prenez la tasse.\n",
    "g1.csv": "cup,Becher,EN,DE\npen,Stift,EN,DE\n",
    "g2.csv": "en,fr,forbidden\ncup,gobelet,tasse\n",
  }).map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
  const out = join(folder, "out");
  const report = await run([german, french], { out, glossary, model: "none", threads: 1 });
  expect(report.rows.map(({ edit }) => edit.text)).toEqual([
    "Nehmen Sie den Becher.",
    "Prenez le gobelet.",
  ]);
  expect(summaryText(report)).toContain("Glossary: 2 terms for en → de, 1 term for en → fr");
  expect(JSON.parse(readFileSync(join(out, "report.json"), "utf8")).glossary).toEqual([
    { languages: de, terms: 2 },
    { languages: fr, terms: 1 },
  ]);
});

async function runWith(terms, rows) {
  const folder = scratch();
  const [input, glossary] = [join(folder, "a.csv"), join(folder, "g.csv")];
  writeFileSync(input, `en,de\n${rows.join("\n")}\n`);
  writeFileSync(glossary, terms);
  const options = { glossary: [glossary], model: "none", estimator: false, threads: 1 };
  const report = await run([input], { out: join(folder, "out"), ...options });
  return report.rows.map(({ edit }) => edit);
}

test("a list with no header is refused if its columns are the wrong way round", async () => {
  const pairs = [
    ["folder", "Ordner"],
    ["printer", "Drucker"],
    ["window", "Fenster"],
  ];
  const rows = ["Open the folder.,Öffnen Sie den Ordner."];
  await expect(runWith(pairs.join("\n"), rows)).resolves.toBeDefined();
  const swapped = pairs.map((pair) => pair.toReversed()).join("\n");
  await expect(runWith(swapped, rows)).rejects.toThrow("seems to go from de to en");
  await expect(runWith(`de,en\n${swapped}`, rows)).resolves.toBeDefined();
});

test("a new gender comes with a warning where the next sentence may refer to the noun", async () => {
  const edits = await runWith("en,de,forbidden\nfolder,Mappe,Ordner\ncup,Becher,Tasse", [
    "Open the folder. It is empty.,Öffnen Sie den Ordner. Er ist leer.",
    "Take the cup. It is empty.,Nehmen Sie die Tasse. Sie ist leer.",
    "Take the cup. You can drink now.,Nehmen Sie die Tasse. Sie können jetzt trinken.",
  ]);
  expect(edits.map(({ outcome, warnings = [] }) => [outcome, warnings.length])).toEqual([
    ["edited", 1],
    ["edited", 1],
    ["edited", 0],
  ]);
});

test("a verb whose object takes another case is only suggested", async () => {
  const [edit] = await runWith("en,de,forbidden\nhelp,unterstützen,helfen", [
    "We help the customer.,Wir helfen dem Kunden.",
  ]);
  expect(edit.outcome).toBe("unchanged");
  expect(edit.suggestions[0].text).toContain("unterstützen");
});
