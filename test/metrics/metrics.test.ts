import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bleu } from "../../shared/metrics/bleu.js";
import { chrf } from "../../shared/metrics/chrf.js";
import { corpusScore, sum } from "../../shared/metrics/metric.js";
import { ter } from "../../shared/metrics/ter.js";
import { terEdits } from "../../shared/metrics/tercom.js";
import { unspacedLanguage } from "../../shared/metrics/tokenizers.js";

const words = fc.array(fc.constantFrom(..."abcdef"), { maxLength: 20 });

describe("TER", () => {
  test.each([
    ["", "Bitte kurz warten", {}, 100],
    ["", "", {}, 0],
    ["Bitte kurz warten", "", {}, 100],
    ["Das Gerät jetzt ausschalten", "Ausschalten", {}, 400],
    ["Das Gerät jetzt ausschalten", "Ausschalten", { ignoreCase: true }, 300],
    ["morgen liefern wir die Ware", "liefern wir die Ware morgen", {}, 20],
    ["Es wiegt 5 kg.", "Es wiegt 5\u00a0kg.", {}, 0],
    ["Gut, danke", "Gut , danke", {}, 0],
    ["Gut, danke", "Gut , danke", { tokenized: true }, 200 / 3],
    ["我喜欢猫。", "我喜欢狗。", { language: "zh-CN" }, 20],
  ])("%j against %j with %j is %d", (hypothesis, reference, options, score) => {
    expect(corpusScore(ter(options), [hypothesis], [reference])).toBeCloseTo(score, 10);
  });

  test("lies between the difference in length and the longer length", () => {
    fc.assert(
      fc.property(words, words, (a, b) => {
        const edits = terEdits(a, b);
        expect(edits).toBeGreaterThanOrEqual(Math.abs(a.length - b.length));
        expect(edits).toBeLessThanOrEqual(Math.max(a.length, b.length));
        expect(edits === 0).toBe(a.join() === b.join());
      }),
    );
  });

  test("finds the shifts in a 2,000-word segment", () => {
    const reference = Array.from({ length: 2000 }, (_, i) => `w${i}`);
    const hypothesis = [...reference];
    for (const at of [10, 1000, 1980]) hypothesis.splice(at + 8, 0, ...hypothesis.splice(at, 3));
    expect(terEdits(hypothesis, reference)).toBe(3);
  });

  test("ends the search on a long segment in which everything could shift", () => {
    const repeat = (phrase) => phrase.repeat(500).split("");
    expect(terEdits(repeat("aabb"), repeat("abab"))).toBeLessThanOrEqual(1000);
  });
});

test("corpus BLEU is 0 without four-word segments, and sentence BLEU isn't", () => {
  const metric = bleu();
  const statistics = metric.statistics("Jetzt speichern", "Jetzt speichern");
  expect(metric.score(statistics)).toBe(0);
  expect(metric.sentenceScore(statistics)).toBe(100);
});

test("chrF counts an emoji as one character", () => {
  expect(chrf().statistics("a🎉", "a🎊").slice(0, 6)).toEqual([2, 2, 1, 1, 1, 0]);
});

describe.each([ter(), bleu(), chrf()])("$name", (metric) => {
  test("scores the sum of shards as it scores the whole", () => {
    const line = words.map((tokens) => tokens.join(" "));
    fc.assert(
      fc.property(fc.array(fc.tuple(line, line)), fc.nat(10), (pairs, cut) => {
        const all = pairs.map(([hyp, ref]) => metric.statistics(hyp, ref));
        const shards = [sum(all.slice(0, cut)), sum(all.slice(cut))];
        const [hyps, refs] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
        expect(metric.score(sum(shards))).toBe(corpusScore(metric, hyps, refs));
      }),
    );
  });

  test("scores nothing as 0, and refuses unequal lists", () => {
    expect(corpusScore(metric, [], [])).toBe(0);
    expect(() => corpusScore(metric, ["a"], [])).toThrow("1 and 0");
  });
});

test.each([
  ["请在 Photoshop 中打开文件。", "zh"],
  ["ファイルを保存してください。", "ja"],
  ["Die Hauptstadt heißt Peking (北京).", undefined],
  ["파일을 저장하세요.", undefined],
  ["", undefined],
])("the script of %j says %s", (line, language) => {
  expect(unspacedLanguage([line])).toBe(language);
});
