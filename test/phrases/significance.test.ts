import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createCorpus } from "../../shared/phrases/corpus.js";
import { barnardTest } from "../../shared/phrases/prune/barnard.js";
import { contingencies, logAdd, logBinomials } from "../../shared/phrases/prune/contingency.js";
import { fisherTest } from "../../shared/phrases/prune/fisher.js";
import { askPython, python } from "../support/environment.js";

/** [N, counts] that some corpus could have. */
const tables = (largest) =>
  fc
    .tuple(...Array(4).fill(fc.nat(largest / 4)))
    .map(([a, b, c, d]) => [
      a + 1 + b + c + d,
      { source: a + 1 + b, target: a + 1 + c, both: a + 1 },
    ]);
const counts = (source, target, both) => ({ source, target, both });
const cells = ([total, { source, target, both }]) => [
  [both, target - both],
  [source - both, total - source - target + both],
];

/** Barnard's test by its definition: every table, at every rate of a fine grid. */
function plainBarnard(total, { source, target, both }) {
  const z = (x, t) =>
    t % total === 0 ? 0 : (x - (source * t) / total) / Math.sqrt(t * (total - t));
  const choose = logBinomials(total);
  const ways = Array(total + 1).fill(-Infinity);
  for (let x = 0; x <= source; x++) {
    for (let y = 0; y <= total - source; y++) {
      if (z(x, x + y) < z(both, target) - 1e-12) continue;
      ways[x + y] = logAdd(ways[x + y], choose(source, x) + choose(total - source, y));
    }
  }
  const logs = Array.from({ length: 800 }, (_, k) => {
    const rate = Math.sin(((k + 0.01) * Math.PI) / 1600) ** 2;
    const [hit, miss] = [Math.log(rate), Math.log1p(-rate)];
    return ways.reduce((sum, way, t) => logAdd(sum, way + t * hit + (total - t) * miss), -Infinity);
  });
  return -Math.max(...logs);
}

describe("contingency counts", () => {
  const words = (maxLength) =>
    fc.array(fc.constantFrom("a", "b", "ab"), { minLength: 1, maxLength });
  test("are of sentence pairs, not of occurrences", () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(words(8), words(8)), { minLength: 1, maxLength: 60, size: "max" }),
        fc.array(fc.tuple(words(3), words(3))),
        (text, pairs) => {
          const count = contingencies(
            createCorpus(
              text.map(([s]) => s),
              text.map(([, t]) => t),
            ),
          );
          for (const phrases of pairs) {
            const [source, target] = phrases.map((phrase) => phrase.join(" "));
            const holding = (...sides) =>
              text.filter((line) =>
                sides.every((k) => ` ${line[k].join(" ")} `.includes(` ${[source, target][k]} `)),
              ).length;
            if (holding(0, 1) === 0) expect(() => count({ source, target })).toThrow(/built from/);
            else
              expect(count({ source, target })).toEqual(
                counts(holding(0), holding(1), holding(0, 1)),
              );
          }
        },
      ),
    );
  });
});

describe("Fisher's test", () => {
  test("gives ln N to a pair seen once, and does not underflow", () => {
    expect(fisherTest(5000)(counts(1, 1, 1))).toBeCloseTo(Math.log(5000), 8);
    expect(fisherTest(1e5)(counts(900, 900, 900))).toBeCloseTo(logBinomials(1e5)(1e5, 900), 6);
  });

  test.skipIf(!python)(
    "agrees with SciPy",
    () => {
      const cases = [
        ...fc.sample(tables(40), 100),
        ...fc.sample(tables(800), 100),
        [1e6, counts(300, 5000, 9)],
      ];
      const expected = askPython(
        `import json, math, sys
from scipy.stats import fisher_exact
print(json.dumps([-math.log(fisher_exact(t, alternative="greater").pvalue) for t in json.load(sys.stdin)]))`,
        cases.map(cells),
      );
      expect(cases.map(([total, c]) => fisherTest(total)(c))).toEqual(
        expected.map((score) => expect.closeTo(score, 5)),
      );
    },
    30_000,
  );
});

describe("Barnard's test", () => {
  test("finds the maximum at the rate 1/N for a pair seen once", () => {
    expect(barnardTest(1e6)(counts(1, 1, 1))).toBeCloseTo(Math.log(1e6) + 1, 3);
  });

  test("follows its definition", () => {
    fc.assert(
      fc.property(tables(120), ([total, c]) => {
        expect(Math.abs(barnardTest(total)(c) - plainBarnard(total, c))).toBeLessThan(0.03);
      }),
    );
  }, 30_000);

  test("follows it on the lopsided counts of a corpus, also below the smallest double", () => {
    const score = barnardTest(2000);
    for (const c of [
      counts(1, 900, 1),
      counts(2, 2, 2),
      counts(3, 150, 2),
      counts(40, 7, 3),
      counts(700, 2, 2),
      counts(900, 800, 400),
      counts(500, 520, 490),
      counts(1900, 30, 30),
    ]) {
      expect(Math.abs(score(c) - plainBarnard(2000, c))).toBeLessThan(0.03);
    }
  }, 30_000);

  test.skipIf(!python)(
    "agrees with SciPy",
    () => {
      const cases = [
        [20, counts(1, 1, 1)],
        [30, counts(12, 9, 7)],
        [60, counts(5, 8, 4)],
        [100, counts(50, 45, 30)],
        [200, counts(3, 3, 3)],
        [200, counts(2, 60, 2)],
        [300, counts(20, 15, 6)],
        [40, counts(30, 12, 11)],
      ];
      const expected = askPython(
        `import json, math, sys
from scipy.stats import barnard_exact
print(json.dumps([-math.log(barnard_exact(t, alternative="greater", n=128).pvalue) for t in json.load(sys.stdin)]))`,
        cases.map(cells),
      );
      expect(cases.map(([total, c]) => barnardTest(total)(c))).toEqual(
        expected.map((score) => expect.closeTo(score, 2)),
      );
    },
    30_000,
  );
});
