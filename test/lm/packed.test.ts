import fc from "fast-check";
import { expect, test } from "vitest";
import { formatArpa } from "../../shared/lm/arpa.js";
import { trainLanguageModel } from "../../shared/lm/kneser-ney.js";
import { pack, unpack } from "../../shared/lm/packed.js";

const word = fc.oneof(
  fc.constantFrom("a", "b", "ü", "<s>", "\ud800", "\udc00", '"'),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const text = fc.array(fc.array(word, { maxLength: 8 }), { minLength: 1, maxLength: 12 });

test("a packed model has the same n-grams, and scores any text to the same bit", () => {
  fc.assert(
    fc.property(text, text, fc.integer({ min: 1, max: 5 }), (seen, unseen, order) => {
      const model = trainLanguageModel(seen, order);
      const copy = unpack(pack(model));
      expect([...formatArpa(copy)]).toEqual([...formatArpa(model)]);
      for (const words of [...seen, ...unseen])
        expect(copy.scoreSentence(words)).toBe(model.scoreSentence(words));
    }),
  );
});
