import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { member } from "../../shared/decode/member.js";
import { rescore } from "../../shared/decode/rescore.js";
import { search } from "../../shared/decode/search.js";
import { loadEnsemble } from "../../shared/model/ensemble.js";
import { embeddedModel, readManifest } from "../../shared/model/manifest.js";

const ensemble = await loadEnsemble(embeddedModel(), await readManifest(embeddedModel()), "cpu");
afterAll(ensemble.release);

const WORDS = "Die Vorschau wird in einem"
  .split(" ")
  .flatMap((word) => ensemble.vocabulary.encode(word));
const id = fc.constantFrom(...WORDS);
const ids = fc.array(id, { maxLength: 20, size: "max" });
/** A few tokens put in the place of none or one. The output then goes on like the MT. */
const change = fc.tuple(fc.nat(20), fc.nat(1), fc.array(id, { maxLength: 2 }));
const problem = fc
  .tuple(ids, ids, fc.array(change, { maxLength: 4 }))
  .map(([src, mt, changes]) => ({
    src,
    mt,
    given: changes.map(([at, removed, added]) => mt.toSpliced(at, removed, ...added)),
  }));
const problems = fc.array(problem, { minLength: 1, maxLength: 4 });
const rescorers = ensemble.members.filter(({ rescores }) => rescores);

test.each(rescorers)("$name scores each output as it would a token at a time", async (reader) => {
  const read = (tokens) => (reader.rescores === "backward" ? tokens.toReversed() : tokens);
  await fc.assert(
    fc.asyncProperty(problems, async (batch) => {
      const found = await rescore(batch, reader);
      for (const [i, { src, mt, given }] of batch.entries()) {
        expect(found[i]).toHaveLength(given.length);
        for (const [k, output] of given.entries()) {
          const alone = { src: read(src), mt: read(mt), given: [read(output)] };
          const [[{ score }]] = await search([alone], [member(reader)], [1], { beam: 0 });
          // Sums in another order can round an activation to the next of its 256 levels.
          expect(found[i][k] / score).toBeCloseTo(1, 1);
        }
      }
    }),
    { numRuns: 10 },
  );
});

test("an output's score is the same to the last bit, whatever is scored with it", async () => {
  await fc.assert(
    fc.asyncProperty(problems, async (batch) => {
      const found = await rescore(batch, rescorers[0]);
      for (const [i, { given, ...inputs }] of batch.entries())
        for (const [k, output] of given.entries())
          expect(await rescore([{ ...inputs, given: [output] }], rescorers[0])).toEqual([
            [found[i][k]],
          ]);
    }),
    { numRuns: 10 },
  );
});

test("outputs that differ early, and then go on alike, each keep their own past", async () => {
  const mt = [...WORDS, ...WORDS, ...WORDS, ...WORDS];
  const inputs = { src: WORDS, mt };
  const other = mt.with(2, mt[0]);
  const [[, together]] = await rescore([{ ...inputs, given: [mt, other] }], rescorers[1]);
  expect(await rescore([{ ...inputs, given: [other] }], rescorers[1])).toEqual([[together]]);
});
