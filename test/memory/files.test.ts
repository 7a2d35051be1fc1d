import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readUnits } from "../../shared/job/memory.js";
import { learnFiles } from "../../shared/local/learn.js";
import { run } from "../../shared/local/run.js";
import { emend, readLines, scratch } from "../support/environment.js";
import { FRENCH, PRODUCT, tmxOf } from "./support.js";

const unitsIn = (name, text) =>
  readUnits({ name, files: [{ name, bytes: Buffer.from(text) }] }, { languages: FRENCH });
const po = (entries) => `msgid ""\nmsgstr ""\n"Language: fr\\n"\n\n${entries.join("\n\n")}\n`;

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return (name) => join(folder, name);
}

describe("only approved translations are memory", () => {
  const unit = (state, text, more = "") =>
    `<trans-unit id="${text}" ${more}><source>${text}</source><target ${state}>${text}</target></trans-unit>`;
  test.each([
    [
      "a.tmx",
      tmxOf([
        ["x", "oui"],
        ["x", "non", 'creationid="MT!"'],
        ["x", "revu", 'creationid="MT!" changeid="ana"'],
      ]),
      ["oui", "revu"],
    ],
    [
      "a.po",
      po(['msgid "a"\nmsgstr "oui"', '#, fuzzy\nmsgid "b"\nmsgstr "non"', 'msgid "c"\nmsgstr ""']),
      ["oui"],
    ],
    [
      "a.xlf",
      `<xliff version="1.2"><file source-language="en" target-language="fr"><body>${unit('state="final"', "oui")}${unit('state="new"', "non")}${unit("", "peut")}${unit('state="signed-off"', "clos", 'translate="no"')}</body></file></xliff>`,
      ["oui", "clos"],
    ],
    ["a.csv", "English,French\nyes,oui\n", ["oui"]],
    ["a.csv", "source,MT\nno,non\n", []],
    ["a.csv", "source,MT,post-edit\nyes,si,oui\nno,non,\n", ["oui"]],
  ])("in %s", (name, text, targets) => {
    expect(unitsIn(name, text).map(({ target }) => target)).toEqual(targets);
  });
});

test("several memories serve a text set in their pair, and the newest unit wins", () => {
  const at = folderWith({
    "old.tmx": tmxOf([
      ["Empty the blue bin.", "Videz la poubelle bleue.", 'changedate="20240101T000000Z"'],
    ]),
    "new.tmx": tmxOf([
      ["Empty the blue bin.", "Videz le bac bleu.", 'creationdate="20250101T000000Z"'],
    ]),
    "more.csv": "source,target\nLock the back gate.,Verrouillez le portail arrière.\n",
    "set.src": "Empty the blue bin.\nLock the back gate.\n",
    "set.mt": "Vider la corbeille bleue.\nFermer la porte de derrière.\n",
  });
  const memories = ["new.tmx", "old.tmx", "more.csv"].flatMap((name) => ["--memory", at(name)]);
  expect(emend(["run", at("set.mt"), ...memories, "--out", at("out")])).toMatchObject({
    status: 0,
  });
  expect(readLines(at("out/set.ape"))).toEqual([
    "Videz le bac bleu.",
    "Verrouillez le portail arrière.",
  ]);
});

test("a memory with no header is refused if it goes the other way, also beside a sound one", async () => {
  const rows = [
    ["Empty the blue bin.", "Videz le bac bleu."],
    ["Lock the back gate.", "Verrouillez le portail arrière."],
    ["The shop is closed on Sundays.", "Le magasin est fermé le dimanche."],
  ];
  const at = folderWith({
    "sound.csv": rows.join("\n"),
    "swapped.csv": rows.map((row) => row.toReversed()).join("\n"),
    "in.csv": "en,fr\nEmpty the blue bin.,Vider la corbeille bleue.\n",
  });
  const runWith = (...names) =>
    run([at("in.csv")], { memory: names.map(at), out: at("out"), threads: 1, estimator: false });
  expect((await runWith("sound.csv")).totals.edited).toBe(1);
  await expect(runWith("sound.csv", "swapped.csv")).rejects.toThrow(
    "swapped.csv seems to go from fr to en",
  );
  await expect(
    learnFiles([at("sound.csv"), at("swapped.csv")], { languages: FRENCH, out: at("model") }),
  ).rejects.toThrow("swapped.csv seems to go from fr to en");
});

test("neighbours in a file decide between translations, and an empty entry gets a suggestion", async () => {
  const [door, shop] = ["Check the door first.", "Visit the shop today."];
  const fuzzy = (src, mt, context) =>
    `#, fuzzy\nmsgctxt "${context}"\nmsgid "${src}"\nmsgstr "${mt}"`;
  const at = folderWith({
    "tm.tmx": tmxOf([
      [door, "Vérifiez d'abord la porte."],
      ["It is closed now.", "Elle est fermée maintenant."],
      [shop, "Passez au magasin aujourd'hui."],
      ["It is closed now.", "Il est fermé maintenant."],
    ]),
    "in.po": po([
      fuzzy(shop, "", "a"),
      fuzzy("It is closed now.", "C'est clos maintenant.", "b"),
      fuzzy(door, "Vérifiez d'abord la porte.", "c"),
      fuzzy("It is closed now.", "C'est clos maintenant.", "d"),
    ]),
  });
  const { rows, files } = await run([at("in.po")], {
    memory: at("tm.tmx"),
    out: at("out"),
    threads: 1,
    estimator: false,
  });
  expect(
    readFileSync(at("out/in.po"), "utf8")
      .match(/(?<=msgstr ").*(?=")/g)
      .slice(1),
  ).toEqual([
    "",
    "Il est fermé maintenant.",
    "Vérifiez d'abord la porte.",
    "Elle est fermée maintenant.",
  ]);
  expect(rows[0].edit.suggestions[0].text).toBe("Passez au magasin aujourd'hui.");
  expect(files[0].analysis).toContainEqual({ band: "100%", segments: 4, words: 16 });
});

test("threads make the same edits as one does", () => {
  const lines = Array.from({ length: 600 }, (_, n) => [
    `Enter a name for the new report ${n}.`,
    `Entrez un nom pour le nouveau rapport ${n}.`,
  ]);
  const at = folderWith({
    "tm.tmx": tmxOf(PRODUCT),
    "set.src": lines.map(([src]) => `${src}\n`).join(""),
    "set.mt": lines.map(([, mt]) => `${mt}\n`).join(""),
  });
  const [one, two] = ["1", "2"].map((threads) => {
    emend([
      "run",
      at("set.mt"),
      "--memory",
      at("tm.tmx"),
      "--no-estimator",
      "--threads",
      threads,
      "--out",
      at(threads),
    ]);
    return readLines(at(`${threads}/set.ape`));
  });
  expect(one[7]).toBe("Saisissez un nom pour le nouveau rapport 7.");
  expect(two).toEqual(one);
});

test.each([
  [
    "has nothing approved",
    { "tm.tmx": tmxOf([["a", "b", 'creationid="MT!"']]) },
    "no approved translation",
  ],
  [
    "is of another pair",
    { "tm.tmx": tmxOf([["a", "b"]], "it") },
    "The memory is en-it, but the job is en-fr",
  ],
])("a memory that %s is refused", async (_, files, message) => {
  const at = folderWith({ ...files, "in.po": po(['msgid "Open"\nmsgstr "Ouvert"']) });
  await expect(run([at("in.po")], { memory: at("tm.tmx"), out: at("out") })).rejects.toThrow(
    message,
  );
});
