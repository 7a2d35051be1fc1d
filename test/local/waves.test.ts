import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, run, runBatch } from "../../shared/index.js";
import { HELD_BYTES } from "../../shared/local/work.js";
import { scratch } from "../support/environment.js";

const OPTIONS = { model: "none", estimator: false, threads: 1 };

/** The first file fills a wave with its comment alone, so the others are read twice. */
function batch() {
  const folder = scratch();
  const entry = (n) => `msgid "Hello {name}, part ${n}"\nmsgstr "Hallo { name }, Teil ${n}"\n`;
  writeFileSync(join(folder, "a.po"), `# ${"x".repeat(HELD_BYTES)}\n${entry(1)}`);
  writeFileSync(join(folder, "b.po"), "msgid nonsense");
  writeFileSync(join(folder, "c.po"), entry(2));
  return folder;
}

test("a batch of several waves keeps its order, and gives the same files with its rows on disk", async () => {
  const [folder, held, streamed] = [batch(), scratch(), scratch()];
  const { rows, ...summary } = await run([folder], { ...OPTIONS, out: held });
  expect(summary.files.map(({ name, error }) => [name, Boolean(error)])).toEqual([
    ["a.po", false],
    ["b.po", true],
    ["c.po", false],
  ]);
  expect(rows.map(({ file, edit }) => [file, edit.text])).toEqual([
    [0, "Hallo {name}, Teil 1"],
    [2, "Hallo {name}, Teil 2"],
  ]);
  expect(await runBatch([folder], { ...OPTIONS, out: streamed })).toEqual(summary);
  for (const name of ["c.po", "report.html", "report.json", "edits.csv"])
    expect(readFileSync(join(streamed, name), "utf8")).toBe(readFileSync(join(held, name), "utf8"));
});

test("check reads every wave", async () => {
  const { segments, failures } = await check([batch()], OPTIONS);
  expect(segments.map(({ warnings }) => warnings[0].kind)).toEqual(["placeholder", "placeholder"]);
  expect(failures).toHaveLength(1);
});
