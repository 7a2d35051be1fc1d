import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { MEMBERS } from "../../shared/learn/recipes.js";
import { splitTriplets } from "../../shared/learn/split.js";
import { checksums, readManifest, writeManifest } from "../../shared/model/manifest.js";
import { Spelling } from "../../shared/model/spelling.js";
import { Vocabulary } from "../../shared/model/vocabulary.js";
import { houseStyle, writeSet } from "../support/customer.js";
import { emend, python, readLines, root, scratch } from "../support/environment.js";

const all = houseStyle(840);
const [unseen, feedback] = [all.slice(0, 40), all.slice(40)];
const tiny = join(root, "test/model/fixtures/format-1");

test.skipIf(!python)(
  "one command takes post-edits to a model that makes their corrections",
  () => {
    const model = join(scratch(), "acme");
    const { status, stdout, stderr } = emend([
      "train",
      writeSet(scratch(), feedback),
      "--out",
      model,
      "--python",
      python,
    ]);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/for the raw MT → .*\(−/);
    expect(JSON.parse(readFileSync(join(model, "model.json"), "utf8")).languages).toEqual({
      source: "en",
      target: "de",
    });

    const out = scratch();
    emend(["run", writeSet(scratch(), unseen), "--model", model, "--out", out]);
    expect(readLines(join(out, "set.ape"))).toEqual(unseen.map(({ pe }) => pe));
  },
  600_000,
);

test.skipIf(!python)(
  "a model of format 1 is a start for both networks, and a base to learn on afterwards",
  async () => {
    const [model, learned, out] = ["acme", "learned", "out"].map((name) => join(scratch(), name));
    const set = writeSet(scratch(), feedback);
    const trained = emend(["train", set, "--from", tiny, "--out", model, "--python", python]);
    expect(trained).toMatchObject({ status: 0, stderr: "" });
    expect(trained.stdout).toContain("for the starting model →");
    expect(readdirSync(model).sort()).toEqual([
      "backward",
      "forward",
      "model.json",
      "vocabulary.json",
    ]);
    expect((await readManifest(model)).members).toEqual(MEMBERS);

    expect(emend(["learn", set, "--base", model, "--out", learned]).status).toBe(0);
    emend(["run", writeSet(scratch(), unseen), "--model", learned, "--out", out]);
    expect(readLines(join(out, "set.ape"))).toEqual(unseen.map(({ pe }) => pe));
  },
  600_000,
);

describe.skipIf(process.platform === "win32")("up to gradient descent", () => {
  /** Arguments for a run whose Python does this in place of training. */
  function standIn(folder, script = "exit 1") {
    const path = join(folder, "python");
    writeFileSync(path, `#!/bin/sh\ncase "$2" in *train.py) ${script};; esac`, { mode: 0o755 });
    const set = writeSet(join(folder, "real"), feedback);
    return ["train", set, "--languages", "en-de", "--out", join(folder, "m"), "--python", path];
  }

  test("no side of a held-back sentence is trained on", () => {
    const folder = scratch();
    const { tune, test: held, train } = splitTriplets(feedback, 1000);
    const spaced = (text) => text.replace(".", " .");
    const artificial = [held[0], tune[0], train[0]].flatMap(({ src, pe }) => [
      { src, mt: "Gleich .", pe: "Anders ." },
      { src: "Round trip .", mt: "Rund .", pe: spaced(pe) },
    ]);
    emend([...standIn(folder), "--from", tiny, "--artificial", writeSet(scratch(), artificial)]);

    const [run] = readdirSync(join(folder, "m.work"));
    const spelling = new Spelling(new Vocabulary([]), []);
    const found = gunzipSync(readFileSync(join(folder, "m.work", run, "artificial.jsonl.gz")))
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).map((ids) => spelling.decode(ids).join(" ")));
    expect(found.filter(([, mt]) => ["Gleich .", "Rund ."].includes(mt))).toEqual([
      [train[0].src, "Gleich .", "Anders ."],
      ["Round trip .", "Rund .", spaced(train[0].pe)],
    ]);
  });

  test("only the same data, time and starting weights resume a run", async () => {
    const folder = scratch();
    const base = join(folder, "base");
    cpSync(tiny, base, { recursive: true });
    const runsAfter = (...more) => {
      expect(emend([...standIn(folder), "--from", base, ...more]).stderr).toContain("resumes");
      return readdirSync(join(folder, "m.work")).length;
    };
    expect([runsAfter(), runsAfter(), runsAfter("--minutes", "1")]).toEqual([1, 1, 2]);

    const [manifest, name] = [await readManifest(base), "network/weights.safetensors"];
    const weights = readFileSync(join(base, name));
    weights[weights.length - 1] ^= 1;
    writeFileSync(join(base, name), weights);
    const files = await checksums(base, Object.keys(manifest.files));
    await writeManifest(base, { ...manifest, files });
    expect(runsAfter()).toBe(3);
  }, 60_000);

  test("a model with no clear gain says so, and gets margins that only bold can beat", async () => {
    const folder = scratch();
    // These weights know nothing of the customer's corrections.
    const untrained = `mkdir -p "$5"; cp ${join(tiny, "network")}/* "$5"`;
    expect(emend([...standIn(folder, untrained), "--from", tiny])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("no clear gain"),
    });
    const { margins } = await readManifest(join(folder, "m"));
    expect(margins).toMatchObject({ careful: 10_000, normal: 10_000 });
    expect(margins.bold).toBeLessThan(1000);
  }, 120_000);

  test("a signal ends Python too, and leaves no model", async () => {
    const folder = scratch();
    const script =
      "trap 'touch ended; exit' TERM; touch began; for i in $(seq 99); do sleep 0.1; done";
    const args = [join(root, "dist/cli/main.js"), ...standIn(folder, script)];
    const child = spawn(process.execPath, args, { cwd: folder });
    const appears = (name) =>
      vi.waitUntil(() => existsSync(join(folder, name)), { timeout: 20_000 });
    await appears("began");
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
    await appears("ended");
    expect(readdirSync(folder).sort()).toEqual(["began", "ended", "m.work", "python", "real"]);
  }, 60_000);

  test("artificial triplets among the real ones are refused", () => {
    const folder = scratch();
    const [command, set, ...rest] = standIn(folder);
    const artificial = writeSet(join(folder, "made"), unseen);
    expect(emend([command, set, folder, ...rest, "--artificial", artificial])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is artificial"),
    });
  });
});

test.each([
  [feedback.slice(0, 50), [], "Try emend learn"],
  [feedback, ["--python", "no-such-python"], "can't be started"],
])("says what is lacking (%#)", (triplets, options, message) => {
  const { status, stderr } = emend([
    "train",
    writeSet(scratch(), triplets),
    "--out",
    join(scratch(), "m"),
    ...options,
  ]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(message) });
});
