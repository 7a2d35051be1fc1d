import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { guardFor } from "../../shared/check/guard.js";
import { revisionOf } from "../../shared/edit/choose.js";
import { createEditor, setupOf } from "../../shared/edit/editor.js";
import { subjectOf } from "../../shared/edit/path.js";
import { outputsOf } from "../../shared/learn/evaluate.js";
import { changeBlocks } from "../../shared/learn/review.js";
import { learnFiles } from "../../shared/local/learn.js";
import { loadTriplets } from "../../shared/local/triplets.js";
import { lessons } from "../../shared/propose/lessons/index.js";
import { languages, poOf, suggested, xliff1 } from "../formats/support.js";
import { scratch } from "../support/environment.js";

function folderWith(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function read(files, sent) {
  const folder = folderWith(files);
  const options = { languages, sent: sent && join(folder, sent) };
  const { triplets, rejected } = await loadTriplets([join(folder, "back")], options);
  return [triplets.map(({ mt, pe }) => [mt, pe]), rejected.map(({ text }) => text)];
}

const ROWS = [
  ["Open the door", "Öffne das Tor"],
  ["Close the door", "Schließe das Tor"],
  ["Lock the door", "Sperre das Tor"],
];
const OFFERS = ["Öffne die Tür", "Schließe die Pforte", "Sperre die Tür"];
const units = (rows) =>
  rows.map(
    ([src, mt], i) =>
      `<trans-unit id="${i}"><source>${src}</source><target>${mt}</target></trans-unit>`,
  );
const XLIFF = xliff1(units(ROWS).join(""));
const PO = poOf(ROWS.map(([src, mt]) => `msgid "${src}"\nmsgstr "${mt}"`).join("\n\n"));
const CSV = [["en", "de"], ...ROWS].join("\n");
const corrected = (file) =>
  String(file)
    .replace("Öffne das Tor", "Öffne die Tür")
    .replace("Schließe das Tor", "Schließe die Tür");

describe("what comes back", () => {
  test("from corrected suggestions, only confirmed segments count", async () => {
    const back = corrected(suggested("a.xlf", XLIFF, OFFERS)).replace(
      /id="[01]"/g,
      '$& approved="yes"',
    );
    expect(await read({ "back/a.xlf": back })).toEqual([
      [["Schließe die Pforte", "Schließe die Tür"]],
      ["Schließe die Pforte"],
    ]);
  });

  test.each([
    ["a.csv", CSV],
    ["a.po", PO],
  ])("%s has no marks, and counts once a suggestion was taken", async (name, content) => {
    const output = suggested(name, content, OFFERS);
    const [, rejected] = await read({ [`back/${name}`]: corrected(output) });
    expect(rejected).toEqual(OFFERS.slice(1));
    const learned = (file) => {
      const folder = folderWith({ [name]: file });
      return learnFiles([join(folder, name)], { out: join(folder, "model"), base: "none" });
    };
    await expect(learned(output)).rejects.toThrow("no approved translation");
    expect((await learned(corrected(output))).units).toBe(ROWS.length);
  });

  test.each([
    ["a.xlf", XLIFF, xliff1(units(ROWS).reverse().join(""))],
    ["a.po", PO, PO.replace('msgid "Open', '# Checked\nmsgid "Open')],
    ["a.csv", CSV, CSV.replace("\n", "\nNew,Neu\n")],
  ])("%s is paired with what was sent, though its segments moved", async (name, sent, back) => {
    const [triplets, rejected] = await read(
      { [`sent/${name}`]: suggested(name, sent, OFFERS), [`back/${name}`]: corrected(back) },
      "sent",
    );
    expect(triplets.sort()).toEqual([
      ["Schließe das Tor", "Schließe die Tür"],
      ["Sperre das Tor", "Sperre das Tor"],
      ["Öffne das Tor", "Öffne die Tür"],
    ]);
    expect(rejected.sort()).toEqual(OFFERS.slice(1));
  });

  describe("a file with no marks counts where its reviewer has been", () => {
    const rows = Array.from({ length: 40 }, (_, n) => [`Open door ${n}`, `Öffne Tor ${n}`]);
    const offers = rows.map((_, n) => `Öffne Tür ${n}`);
    const sent = suggested("a.csv", [["en", "de"], ...rows].join("\n"), offers);
    const cases = [
      [[1, 2, 5, 7, 9], 10, 40],
      [[0, 2, 3, 5, 6, 7, 39], 8, 39],
      [[1, 9, 17, 25, 33], 40, 40],
    ];
    const changedAt = (places) =>
      places.reduce((text, n) => text.replace(`Tor ${n},`, `Tür ${n},`), String(sent));

    test.each(cases)("beside what was sent, with changes at %j", async (places, from, to) => {
      const files = { "sent/a.csv": sent, "back/a.csv": changedAt(places) };
      const [triplets] = await read(files, "sent");
      expect(triplets.map(([mt]) => mt)).toEqual(
        rows.toSpliced(from, to - from).map(([, mt]) => mt),
      );
    });

    test.each(cases)("alone, with changes at %j", async (places, from, to) => {
      const folder = folderWith({ "a.csv": changedAt(places) });
      const options = { out: join(folder, "model"), base: "none" };
      const { units, leftOut } = await learnFiles([join(folder, "a.csv")], options);
      expect([units, leftOut.length]).toEqual([40 - (to - from), to - from]);
    });
  });

  test.each([
    ["another document", XLIFF.replaceAll("door", "gate"), "shares no segment"],
    ["a file that nobody touched", XLIFF, "a changed or confirmed segment"],
  ])("refuses to pair %s", async (_, back, why) => {
    const files = { "sent/a.xlf": XLIFF, "back/b.xlf": back };
    await expect(read(files, "sent")).rejects.toThrow(why);
  });
});

describe("what is learned", () => {
  async function learned(list) {
    const decisions = list.map((own, index) => ({
      ...{ file: "a", id: "1", index, languages, reviewed: "whole", text: own.mt },
      ...own,
    }));
    const json = JSON.stringify({ emend: "decisions", version: 1, decisions });
    const folder = folderWith({ "in/decisions (1).json": json });
    const out = join(folder, "model");
    await learnFiles([join(folder, "in")], { out, base: "none" });
    return out;
  }

  async function edits(model, drafts, glossary = []) {
    const editor = await createEditor({
      model,
      glossary,
      memory: false,
      lessons: true,
      estimator: false,
      threads: 1,
    });
    return editor.edit(drafts.map(([src, mt]) => ({ src, mt }))).finally(editor.close);
  }

  const rejection = (src, mt) => ({
    src,
    mt,
    reviewed: "partly",
    rejected: [mt.replace("Benutzer", "Anwender")],
  });
  const ADD = ["Add a user.", "Fügen Sie einen Benutzer hinzu."];
  const ASK = ["Ask a user.", "Fragen Sie einen Benutzer."];
  const CALL = ["Call a user.", "Rufen Sie einen Benutzer an."];

  test("a rejected edit is not made again to its segment, even by the glossary, and even in other MT", async () => {
    const model = await learned([rejection(...ADD), rejection(...ASK)]);
    const glossary = [{ source: "user", preferred: ["Anwender"], forbidden: ["Benutzer"] }];
    const drafts = [ADD, [ADD[0], "Einen Benutzer hinzufügen."], CALL];
    expect(await edits(model, drafts, glossary)).toMatchObject([
      { outcome: "unchanged", reason: "rejected" },
      { outcome: "unchanged", reason: "rejected" },
      { text: "Rufen Sie einen Anwender an." },
    ]);
  });

  test.each([
    ["once", [rejection(...ADD)], undefined],
    ["twice", [rejection(...ADD), rejection(...ASK)], "rejected"],
  ])("a model's edit that was rejected %s elsewhere", async (_, decisions, objection) => {
    const { check } = await lessons.load(await setupOf({ model: await learned(decisions) }));
    const context = { languages, tokenized: false, findings: {} };
    const draft = { src: CALL[0], mt: CALL[1], context };
    const revision = revisionOf(subjectOf(draft), { start: 16, end: 24, text: "Anwender" });
    expect(guardFor(draft, [check]).objectionTo(revision)).toBe(objection);
  });

  const house = ROWS.map(([src, mt]) => ({ src, mt, text: mt.replace("Tor", "Portal") }));

  test("three like corrections are made in new segments, where the source and the article fit", async () => {
    const model = await learned(house);
    const drafts = [
      ["Paint the door", "Streiche das Tor"],
      ["Paint a door", "Streiche ein Tor"],
      ["Score the goal", "Schieße das Tor"],
      ["Paint the door frame", "Streiche das Torgestell"],
    ];
    expect(await edits(model, drafts)).toMatchObject([
      { reason: "review", text: "Streiche das Portal" },
      { outcome: "unchanged", suggestions: [{ text: "Streiche ein Portal" }] },
      { reason: "no-better" },
      { reason: "no-better" },
    ]);
    // Held-back segments are scored with no memory, and must not meet what was learned from them.
    expect(
      await outputsOf([{ src: drafts[0][0], mt: drafts[0][1] }], { model, memory: false }),
    ).toEqual([drafts[0][1]]);
    await changeBlocks(model, [{ from: "Tor", to: "Portal" }], []);
    expect((await edits(model, drafts))[0].reason).toBe("no-better");
  });

  test.each([
    ["two are too few", house.slice(1), "no-better"],
    [
      "one that was left makes it a suggestion",
      [...house, { src: "A door", mt: "Ein Tor" }],
      "margin",
    ],
  ])("%s", async (_, decisions, reason) => {
    const [edit] = await edits(await learned(decisions), [["Paint the door", "Streiche das Tor"]]);
    expect(edit.reason).toBe(reason);
  });
});
