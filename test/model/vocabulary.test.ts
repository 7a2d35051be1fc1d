import fc from "fast-check";
import { expect, test } from "vitest";
import { learnVocabulary } from "../../shared/learn/bpe.js";
import { Spelling } from "../../shared/model/spelling.js";
import { FIRST_ATOM, FIRST_MERGE } from "../../shared/model/vocabulary.js";

const corpus = Object.entries({ low: 5, lower: 2, newest: 6, widest: 3, schön: 4 }).flatMap(
  ([word, count]) => Array(count).fill(word),
);

test("the most frequent pairs are merged first", () => {
  const vocabulary = learnVocabulary(corpus, FIRST_MERGE + 2);
  expect([FIRST_MERGE, FIRST_MERGE + 1].map((id) => vocabulary.decode([id]))).toEqual([
    "es",
    "est",
  ]);
});

test("common words become one subword, and only common characters count as spelled", () => {
  const vocabulary = learnVocabulary(corpus, 1000);
  expect(corpus.map((word) => vocabulary.encode(word).length)).toEqual(corpus.map(() => 1));
  expect(["schön", "xyz", "µm"].map((word) => vocabulary.spells(word))).toEqual([
    true,
    true,
    false,
  ]);
});

test("any words, and any number of atoms, are spelled and read back", () => {
  const vocabulary = learnVocabulary(corpus, 1000);
  const word = fc.oneof(
    fc.constantFrom(...corpus),
    fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => !/\s/.test(text)),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40, size: "max" }), fc.nat(40), (words, atoms) => {
      const spelling = new Spelling(vocabulary, words.slice(0, atoms));
      expect(spelling.decode(spelling.encode(words))).toEqual(words);
    }),
  );
});

test("an atom that the segment lacks is read as a broken character", () => {
  expect(new Spelling(learnVocabulary(corpus, 1000), []).decode([FIRST_ATOM])).toEqual(["\uFFFD"]);
});
