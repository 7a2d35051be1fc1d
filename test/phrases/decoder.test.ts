import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { trainLanguageModel } from "../../shared/lm/kneser-ney.js";
import { splitWords } from "../../shared/phrases/corpus.js";
import { PhraseDecoder } from "../../shared/phrases/decoder.js";

const model = trainLanguageModel(["x y z", "y x", "z z y x", "x y y"].map(splitWords), 3);
const pair = (source, target, p = 0.5) => ({ source, target, scores: [p] });
const phrase = (...words) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 2 }).map((w) => w.join(" "));
const number = (min, max) => fc.integer({ min: min * 20, max: max * 20 }).map((n) => n / 20);
const problem = fc.record({
  table: fc.array(
    fc.tuple(phrase("a", "b"), phrase("x", "y", "z"), number(0.05, 1)).map((p) => pair(...p)),
    { minLength: 1, maxLength: 5 },
  ),
  input: fc.array(fc.constantFrom("a", "b", "a", "b", "new"), { maxLength: 5 }),
  weights: fc.array(number(-1, 1), { minLength: 7, maxLength: 7 }),
  distortionLimit: fc.constantFrom(0, 2, 3, 30),
});
const pairFeatures = { long: ({ target }) => Number(target.includes(" ")) };

/** The best score of every output, by trying every derivation. */
function exhaustive({ table, input, weights, distortionLimit }) {
  const best = new Map();
  const extend = (done, last, words, features) => {
    const gap = done.indexOf(false);
    if (gap < 0) {
      const all = [model.scoreSentence(words), ...features];
      const score = all.reduce((sum, value, i) => sum + value * weights[i], 0);
      best.set(words.join(" "), Math.max(score, best.get(words.join(" ")) ?? -Infinity));
    }
    for (let start = 0; start < input.length; start++) {
      for (let end = start + 1; done[end - 1] === false && !done[start]; end++) {
        const jump = Math.abs(start - last);
        if (jump > distortionLimit || (start > gap && end - gap > distortionLimit)) continue;
        const known = table.filter(({ source }) => source === input.slice(start, end).join(" "));
        const unknown = known.length === 0 && end === start + 1;
        for (const used of unknown ? [pair(input[start], input[start], 1)] : known) {
          const added = splitWords(used.target);
          const own = [
            jump,
            added.length,
            1,
            Number(unknown),
            Math.log(used.scores[0]),
            pairFeatures.long(used),
          ];
          extend(
            done.toSpliced(start, end - start, ...Array(end - start).fill(true)),
            end,
            [...words, ...added],
            own.map((value, i) => value + features[i]),
          );
        }
      }
    }
  };
  extend(
    input.map(() => false),
    0,
    [],
    Array(6).fill(0),
  );
  return best;
}

const decoderFor = ({ table, distortionLimit }, beam = Infinity) =>
  new PhraseDecoder(table, model, { beam, distortionLimit, pairFeatures });

describe("the phrase decoder", () => {
  test("gives the n-best list of an exhaustive search", () => {
    fc.assert(
      fc.property(problem, (given) => {
        const best = exhaustive(given);
        const list = decoderFor(given).decode(given.input, given.weights, 12);
        const top = [...best.values()].sort((a, b) => b - a).slice(0, 12);
        expect(list.map(({ score }) => score)).toEqual(
          top.map((score) => expect.closeTo(score, 6)),
        );
        expect(new Set(list.map(({ words }) => words.join(" "))).size).toBe(list.length);
        for (const { words, score } of list)
          expect(score).toBeCloseTo(best.get(words.join(" ")), 6);
      }),
    );
  }, 30_000);

  test("scores a given output by its best derivation, or finds that it has none", () => {
    fc.assert(
      fc.property(problem, fc.nat(), (given, pick) => {
        const outputs = [...exhaustive(given)];
        const [output, score] = outputs[pick % outputs.length];
        const force = (text) =>
          decoderFor(given).force(given.input, splitWords(text), given.weights);
        expect(force(output).score).toBeCloseTo(score, 6);
        expect(force(`${output} other`)).toBeUndefined();
      }),
    );
  }, 30_000);

  test("translates every word once, even with a beam of 1 and a long input", () => {
    const input = fc.array(fc.constantFrom("a", "b", "new"), { minLength: 40, maxLength: 90 });
    fc.assert(
      fc.property(problem, input, (given, words) => {
        const [{ phrases }] = decoderFor(given, 1).decode(words, given.weights);
        const inOrder = phrases.toSorted((a, b) => a.start - b.start);
        expect(inOrder.map(({ pair }) => pair.source).join(" ")).toBe(words.join(" "));
        expect(inOrder.map(({ start }) => start)).toEqual([
          0,
          ...inOrder.slice(0, -1).map(({ end }) => end),
        ]);
      }),
    );
  });

  test("finds the second output behind exponentially many ways to the first", () => {
    const table = [pair("a", "a", 1), pair("a a", "a a", 1), pair("b", "b"), pair("b", "c", 1e-30)];
    const decoder = new PhraseDecoder(table, model, { distortionLimit: 0 });
    const list = decoder.decode(splitWords(`b ${"a ".repeat(200)}`), undefined, 5);
    expect(list.map(({ words }) => words[0])).toEqual(["b", "c"]);
  });

  test("with `keep`, can leave any input as it is", () => {
    const table = [pair("a", "x", 1), pair("b", "y", 1), pair("b", "b", 1e-9)];
    const input = ["a", "b", "a b", "|||"];
    expect(new PhraseDecoder(table, model, { tableLimit: 1 }).force(input, input)).toBeUndefined();
    const kept = new PhraseDecoder(table, model, { tableLimit: 1, keep: true }).force(input, input);
    expect(kept.words).toEqual(input);
    expect(kept.phrases[1].pair).toBe(table[2]);
  });

  test("follows a change of weights", () => {
    const decoder = new PhraseDecoder([pair("a", "x"), pair("a", "x y")], model, { tableLimit: 1 });
    const best = (words) => decoder.decode(["a"], decoder.weightsFrom({ words }))[0].words;
    expect([best(-9), best(9)]).toEqual([["x"], ["x", "y"]]);
  });

  test("refuses weights and pairs that don't match its features", () => {
    const decoder = new PhraseDecoder(
      [pair("a", "x"), { ...pair("b", "y"), scores: [1, 1] }],
      model,
    );
    expect(() => decoder.decode(["a"], [1])).toThrow(/weight for each/);
    expect(() => decoder.weightsFrom({ ml: 1 })).toThrow(/no feature "ml"/);
    expect(() => decoder.decode(["b"])).toThrow(/has 2 scores/);
  });
});
