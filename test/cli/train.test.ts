import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { houseStyle, writeSet } from "../support/customer.js";
import { emend, python, readLines, scratch } from "../support/environment.js";

const all = houseStyle(840);
const [unseen, feedback] = [all.slice(0, 40), all.slice(40)];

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
