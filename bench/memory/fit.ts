/**
 * Fits what judges a repair: `node dist/bench/memory/fit.js DATA_DIR OUT_DIR`. It writes the judgement
 * that ships, and into OUT_DIR one for each set that was fitted without that set.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../../shared/collections/lists.js";
import { pick, seeded } from "../../shared/collections/random.js";
import { type Case, casesOf } from "../../shared/learn/memory/cases.js";
import { climb, outcomeOf, STEPS, scoredOf, worthOf } from "../../shared/learn/memory/weights.js";
import { createConsultant } from "../../shared/propose/memory/consult.js";
import type { Forests, Judgement } from "../../shared/propose/memory/repair/judgement.js";
import { buildMemory } from "../../shared/propose/memory/store/index.js";
import { type Agreement, agreementOf } from "../../shared/propose/memory/trust.js";
import { boost } from "./boost.js";
import { FIELDS, fieldSet } from "./sets.js";

const [data, out] = process.argv.slice(2);
const START = { saving: 1, stale: -2, lost: -4, words: -0.1, offer: -0.2 };
/** The words of one rewording are much alike, so a long one counts for less than their number. */
const ROW_WEIGHT = 3;
/** A few lines decide whether a limit is kept, so one climb ends by chance. The weights are the mean of so many. */
const RESAMPLES = 12;

const sets = FIELDS.map((field) => {
  const { languages, tokenized, units, lines } = fieldSet(data, field);
  const context = { languages, tokenized, findings: {} };
  const consultant = createConsultant([buildMemory(units, context)]);
  const lackOf = (side: "mt" | "pe") =>
    shareLacking(
      lines.map((line) => agreementOf(consultant.consult({ ...line, context }).near(line[side]))),
    );
  return {
    field,
    cases: casesOf(lines, consultant, context),
    size: lines.reduce((sum, { pe }) => sum + pe.split(" ").length, 0),
    lacks: { human: lackOf("pe"), machine: lackOf("mt") },
  };
});
type Sets = typeof sets;

function shareLacking(all: readonly Agreement[]): number {
  const total = (name: keyof Agreement) => all.reduce((sum, own) => sum + own[name], 0);
  return total("lacking") / total("words");
}

const rowsOf = (cases: readonly Case[], side: keyof Forests) =>
  cases.flatMap(({ rewordings }) =>
    rewordings.flatMap(({ evidence, labels }) => {
      const rows = evidence.flatMap((own, k) =>
        own[side].map((values, j) => ({ values, label: labels[k][side][j] })),
      );
      return rows.map((row) => ({ ...row, weight: ROW_WEIGHT / Math.sqrt(rows.length) }));
    }),
  );

const grown = new Map<string, Forests>();

function forestsOf(some: Sets): Forests {
  const key = some.map(({ field }) => field).join();
  const cases = some.flatMap((set) => set.cases);
  const forests = grown.get(key) ?? {
    removed: boost(rowsOf(cases, "removed")),
    added: boost(rowsOf(cases, "added")),
  };
  grown.set(key, forests);
  return forests;
}

/** The weights see each set as new text would look: through trees that were grown without it. */
function fit(some: Sets): Judgement {
  const scored = some.map((set) => {
    const forests = forestsOf(some.filter((other) => other !== set));
    return set.cases.map((own) => scoredOf(own, forests, 1));
  });
  const random = seeded(1);
  const tries = range(0, RESAMPLES).map(() => {
    const drawn = scored.map((lines) => lines.map(() => pick(lines, random)));
    return climb(START, STEPS, (tried) =>
      drawn.reduce((sum, lines, i) => sum + worthOf(outcomeOf(lines, tried)) / some[i].size, 0),
    );
  });
  const meanOf = (name: string) =>
    tries.reduce((sum, one) => sum + (one[name] ?? 0), 0) / RESAMPLES;
  const weights = Object.fromEntries(
    Object.keys({ ...START, ...STEPS }).map((name) => [name, Number(meanOf(name).toFixed(3))]),
  );
  const [human, machine] = (["human", "machine"] as const).map((name) =>
    Number((some.reduce((sum, { lacks }) => sum + lacks[name], 0) / some.length).toFixed(3)),
  );
  console.log(`${some.map(({ field }) => field).join(", ")}: ${JSON.stringify(weights)}`);
  return { weights, lacks: { human, machine }, forests: forestsOf(some) };
}

mkdirSync(out, { recursive: true });
for (const set of sets) {
  const judgement = fit(sets.filter((other) => other !== set));
  writeFileSync(join(out, `${set.field}.json`), JSON.stringify(judgement));
}
writeFileSync("models/memory/judgement.json", `${JSON.stringify(fit(sets))}\n`);
