/**
 * Fits the gate's weights and margins to second translations of two engines' output, and writes
 * gate.json: `node dist/models/opinion/tune.js DATA_DIR [CACHE_FILE]`.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { readPairing } from "../../bench/sets.js";
import { sizeOf } from "../../shared/check/scan.js";
import { range } from "../../shared/collections/lists.js";
import { dot, gainOf, inOrder, named } from "../../shared/decode/weights.js";
import { readCard } from "../../shared/estimate/card.js";
import { type Estimate, type Estimator, loadEstimator } from "../../shared/estimate/estimator.js";
import { trialsOf } from "../../shared/learn/opinion.js";
import { chrf } from "../../shared/metrics/chrf.js";
import { checksum } from "../../shared/model/manifest.js";
import { FULLER } from "../../shared/propose/opinion/fuller.js";
import type { Gate } from "../../shared/propose/opinion/gate.js";
import type { Context } from "../../shared/segment.js";

/** An MT, and what is offered as its second translation. */
type Pairing = readonly [mt: string, alternative: string];

/** This LLM is no better than either engine, so a margin that is safe here leaves the most to one that is. */
const USUAL: Pairing[] = [
  ["nllb.mt", "nllb.alt"],
  ["gpt4.mt", "gpt4.alt"],
];
/** GPT-4 is fuller than NLLB. The rewrites are not, and stand for a survey that erred. */
const FULL: Pairing[] = [["nllb.mt", "gpt4.mt"], USUAL[0]];
const FEATURES = ["change", "removed", "risk", "length", "coverage", "growth", "fullness"];
/** How many letters gained make up for one that is lost. */
const AVERSION = { careful: 5, normal: 2, bold: 1 };
/** In letters. A hallucination's mend gains hundreds, and would set every weight alone. */
const MOST = 20;
const MARGINS = range(0, 4 * MOST).map((step) => step / 4);

interface Example {
  readonly features: Readonly<Record<string, number>>;
  /** The change in chrF against both references, times the text's letters. */
  readonly gained: number;
}

const [data, cache] = process.argv.slice(2);
const estimator = cache ? await cached(await loadEstimator(), cache) : await loadEstimator();
const [usual, fuller]: Example[][][] = [[], []];
for (const pairing of USUAL) usual.push(await examplesOf(pairing, {}));
for (const pairing of FULL) fuller.push(await examplesOf(pairing, { [FULLER]: true }));
const examples = [...usual, ...fuller].flat();

const mends = examples.filter(({ features }) => features.cleared);
const others = examples.filter(({ features }) => !features.cleared);
const weights = {
  cleared: rounded(
    total(mends.map(({ gained }) => gained)) / total(mends.map(({ features }) => features.cleared)),
  ),
  ...named(FEATURES, fitted(others).map(rounded)),
};
const byStrictness = (marginFor: (aversion: number) => number) => ({
  careful: marginFor(AVERSION.careful),
  normal: marginFor(AVERSION.normal),
  bold: marginFor(AVERSION.bold),
});
// Where the second translation is no better, the margin that gains most is no stable figure.
const margins = byStrictness(
  (aversion) =>
    MARGINS.find((own) => usual.every((set) => worthOf(set, own, aversion) >= 0)) ?? MOST,
);
const fullerMargins = byStrictness((aversion) => {
  const worths = MARGINS.map((own) => worthOf(fuller.flat(), own, aversion));
  return MARGINS[worths.indexOf(Math.max(...worths))];
});
const json = `${JSON.stringify({ weights, margins, fullerMargins } satisfies Gate, null, 2)}\n`;
writeFileSync(new URL("../../../models/opinion/gate.json", import.meta.url), json);
console.log(`${others.length} differences, and ${mends.length} that clear a warning:\n${json}`);

async function examplesOf(pairing: Pairing, findings: Context["findings"]): Promise<Example[]> {
  const set = readPairing(data, ...pairing);
  const conventions = { languages: { source: "en", target: "de" }, tokenized: false };
  const metric = chrf();
  return (await trialsOf(set, conventions, estimator, findings)).flatMap((trials, i) => {
    const { mt, references } = set[i];
    const scoreOf = (text: string) =>
      total(references.map((one) => metric.score(metric.statistics(text, one)))) / 2;
    return trials.map(({ features, text }) => ({
      features,
      gained: ((scoreOf(text) - scoreOf(mt)) / 100) * sizeOf(mt),
    }));
  });
}

/** Least squares by coordinate descent. No weight may be negative: each feature is named for what speaks for a change. */
function fitted(all: readonly Example[]): number[] {
  const rows = all.map(({ features }) => inOrder(FEATURES, features));
  const targets = all.map(({ gained }) => Math.max(-MOST, Math.min(MOST, gained)));
  const found = FEATURES.map(() => 0);
  for (let round = 0; round < 200; round++) {
    for (const k of found.keys()) {
      const slope = total(rows.map((row, i) => row[k] * (targets[i] - dot(found, row))));
      found[k] = Math.max(0, found[k] + slope / total(rows.map((row) => row[k] ** 2)));
    }
  }
  return found;
}

function worthOf(set: readonly Example[], margin: number, aversion: number): number {
  const taken = set.filter(
    ({ features }) => !features.cleared && gainOf(weights, features) > margin,
  );
  return total(taken.map(({ gained }) => gained * (gained < 0 ? aversion : 1)));
}

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** The estimator takes nearly all the time, so a file can keep what it said. */
async function cached(own: Estimator, path: string): Promise<Estimator> {
  const known: Record<string, Estimate> = existsSync(path)
    ? JSON.parse(readFileSync(path, "utf8"))
    : {};
  const card = await readCard();
  return {
    async estimate(pairs) {
      const keys = pairs.map((pair) => checksum(JSON.stringify([card, pair])));
      const missing = [...keys.keys()].filter((i) => !known[keys[i]]);
      const fresh = await own.estimate(missing.map((i) => pairs[i]));
      for (const [k, i] of missing.entries()) known[keys[i]] = fresh[k];
      writeFileSync(path, JSON.stringify(known));
      return keys.map((key) => known[key]);
    },
  };
}
