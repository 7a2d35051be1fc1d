import fc from "fast-check";
import { expect, test } from "vitest";
import { listAt } from "../../shared/collections/arrays.js";
import { createDistances } from "../../shared/propose/memory/distance.js";
import { createSearch, SURE } from "../../shared/propose/memory/search.js";
import {
  buildMemory,
  checkUnits,
  MOST_UNITS,
  storeOf,
} from "../../shared/propose/memory/store/index.js";
import { indexSources } from "../../shared/propose/memory/store/sources.js";
import { unitAt } from "../../shared/propose/memory/store/units.js";
import { FRENCH } from "./support.js";

function similarity(a, b) {
  let row = [...b.keys(), b.length];
  for (const [i, x] of a.entries()) {
    const next = [i + 1];
    for (const [j, y] of b.entries())
      next.push(Math.min(row[j] + Number(x !== y), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return 1 - row.at(-1) / Math.max(a.length, b.length);
}

test("the search finds the best match that comparing with every source finds", () => {
  const text = (words) => fc.array(fc.nat(words), { minLength: 1, maxLength: 9 });
  let matched = 0;
  const property = fc.property(
    fc
      .constantFrom(3, 8, 200)
      .chain((words) =>
        fc.tuple(
          fc.array(text(words), { minLength: 1, maxLength: 4000, size: "max" }),
          text(words),
        ),
      ),
    fc.nat(),
    ([sources, noise], pick) => {
      const query = sources[pick % sources.length].toSpliced(
        pick % 3,
        pick % 2,
        ...noise.slice(0, 2),
      );
      const index = indexSources(sources.length, (n) => sources[n]);
      const hits = createSearch(index)(query, 3);
      for (const hit of hits)
        expect(hit.similarity).toBeCloseTo(
          similarity(query, sources[listAt(index.units, hit.source)[0]]),
        );
      const best = Math.max(...sources.map((source) => similarity(query, source)));
      if (best < SURE) return;
      matched++;
      expect(hits[0].similarity).toBeCloseTo(best);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 60 });
  expect(matched).toBeGreaterThan(30);
});

test("the distance by bits is that of the plain table, also past 32 and 64 words", () => {
  const text = (min) =>
    fc.array(fc.integer({ min, max: 4 }), { minLength: 1, maxLength: 100, size: "max" });
  const distancesFrom = createDistances(5);
  const property = fc.property(text(-1), text(0), (a, b) => {
    const distance = distancesFrom(a)(Uint32Array.from(b), 0, b.length);
    expect(1 - distance / Math.max(a.length, b.length)).toBeCloseTo(similarity(a, b), 9);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a memory's bytes give its units back, and are shared by a structured clone", () => {
  const units = [
    {
      src: "Où?",
      target: "何処 🙂",
      key: "k",
      mt: "Wo?",
      changed: 1_700_000_000,
      neighbours: [1, 2 ** 32 - 1],
    },
    { src: "b", target: "c", neighbours: [0, 0] },
  ];
  const memory = buildMemory(units, { languages: FRENCH, tokenized: false });
  const copy = structuredClone(memory);
  expect(units.map((_, n) => unitAt(storeOf(copy).units, n))).toEqual(units);
  memory.bytes[0]++;
  expect(copy.bytes[0]).toBe(memory.bytes[0]);
});

test("a memory past the limit is refused", () => {
  expect(() => checkUnits(MOST_UNITS)).not.toThrow();
  expect(() => buildMemory(new Array(MOST_UNITS + 1), {})).toThrow("more than 2,000,000 units");
});
