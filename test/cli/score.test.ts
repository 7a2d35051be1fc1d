import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emend, scratch } from "../support/environment.js";

/** Each key of `files` is both an option and its file's name. */
function score(files, ...flags) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const options = Object.keys(files).flatMap((name) => [`--${name}`, name]);
  return emend(["score", ...options, ...flags], { cwd });
}

const json = (files, ...flags) => JSON.parse(score(files, "--json", ...flags).stdout);

const hyp = "morgen liefern wir die Ware\nDas Gerät jetzt ausschalten\n";
const ref = "liefern wir die Ware morgen\nAusschalten\n";

test("prints each score and its settings", () => {
  const { stdout, status } = score({ hyp, ref });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^TER +83\.33\nBLEU +\d+\.\d\d\nchrF +\d+\.\d\d\n/);
  expect(stdout).toContain("BLEU|nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp");
});

test("--json has the three scores and the signature", () => {
  expect(Object.keys(json({ hyp, ref }))).toEqual(["ter", "bleu", "chrf", "signature"]);
});

test("--sentences scores each line, and --ignore-case folds case for TER", () => {
  const ters = (...flags) =>
    json({ hyp, ref }, "--sentences", ...flags).sentences.map((s) => s.ter);
  expect(ters()).toEqual([20, 400]);
  expect(ters("--ignore-case")).toEqual([20, 300]);
  expect(score({ hyp, ref }, "--sentences").stdout).toMatch(/^line\tTER\tBLEU\tchrF\n1\t20\.00\t/);
});

test("--tokenized splits at spaces alone", () => {
  expect(json({ hyp: "ja, gut", ref: "ja , gut" }).ter).toBe(0);
  expect(json({ hyp: "ja, gut", ref: "ja , gut" }, "--tokenized").ter).toBeCloseTo(66.67, 2);
});

test("a blank reference line is scored, as sacreBLEU does", () => {
  expect(json({ hyp: "a b c d\nx y\n", ref: "a b c d\n\n" }).ter).toBe(50);
});

test("raw Chinese is scored by character", () => {
  const scores = json({ hyp: "我喜欢猫。", ref: "我喜欢狗。" });
  expect(scores.ter).toBe(20);
  expect(scores.signature).toMatch(/asian:yes .*tok:zh/);
});

test("a byte order mark, UTF-16 and CRLF change nothing", () => {
  const saved = {
    hyp: `\ufeff${hyp.trim()}`,
    ref: Buffer.from(`\ufeff${ref.replaceAll("\n", "\r\n")}`, "utf16le"),
  };
  expect(json(saved)).toEqual(json({ hyp, ref }));
});

test("a BLEU of 0 on short lines is explained", () => {
  const { stdout } = score({ hyp: "Jetzt speichern", ref: "Jetzt speichern" });
  expect(stdout).toContain("BLEU is 0 by definition");
});

test("--baseline gives the change, with an interval where there are enough lines", () => {
  const files = (times) => ({
    hyp: ref.repeat(times),
    ref: ref.repeat(times),
    baseline: hyp.repeat(times),
  });
  const { ter } = json(files(15)).comparison;
  expect(ter.baseline).toBeCloseTo(83.33, 2);
  expect(ter.interval[0]).toBeLessThan(ter.difference);
  expect(ter.interval[1]).toBeLessThan(0);
  expect(score(files(15)).stdout).toMatch(/change −83\.33 +\(95% interval .*, p = 0\.002\)/);
  expect(score(files(1)).stdout).toContain("an interval needs 20 lines");
});

test.each([
  [{ hyp: "eins\n", ref }, [], 1, "1 in hyp, 2 in ref"],
  [{ hyp, ref, baseline: "a\nb\nc\n" }, [], 1, "3 in baseline, 2 in ref"],
  [{ hyp: "", ref: "" }, [], 1, "hyp is empty"],
  [{ ref }, ["--hyp", "absent.txt"], 1, "absent.txt"],
  [{ ref }, ["--hyp", "."], 1, "is a folder"],
  [{ hyp }, [], 2, "--ref"],
])("bad input %# gets one line that names the cause", (files, flags, status, cause) => {
  const result = score(files, ...flags);
  expect(result).toMatchObject({ status, stdout: "" });
  expect(result.stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
});
