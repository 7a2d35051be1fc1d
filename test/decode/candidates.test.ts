import { afterAll, expect, test } from "vitest";
import { createDecoder } from "../../shared/decode/candidates.js";
import { rescore } from "../../shared/decode/rescore.js";
import { loadEnsemble } from "../../shared/model/ensemble.js";
import { embeddedModel, readManifest } from "../../shared/model/manifest.js";

const ensemble = await loadEnsemble(embeddedModel(), await readManifest(embeddedModel()), "cpu");
afterAll(ensemble.release);

const encode = (text) => text.split(" ").flatMap((word) => ensemble.vocabulary.encode(word));
const mt = encode("Die Vorschau wird in einem neuen Fenster .");
const problem = { src: encode("The preview appears in a new window ."), mt, given: [mt] };
const decoder = createDecoder(ensemble.members, 12);

test("a rescoring member's feature is its score less the MT's, at the MT's length", async () => {
  const [{ list }] = await decoder.decode([problem], [1, 0, 0, 0]);
  expect(list.length).toBeGreaterThan(1);
  const reader = ensemble.members.find(({ rescores }) => rescores === "backward");
  const alone = async (tokens) => (await rescore([{ ...problem, given: [tokens] }], reader))[0][0];
  for (const { tokens, features } of list) {
    const scaled = ((await alone(tokens)) * (mt.length + 1)) / (tokens.length + 1);
    expect(features[decoder.names.indexOf(reader.name)]).toBeCloseTo(scaled - (await alone(mt)), 3);
  }
});

test("strangeness is the src member's surprise at the MT, for each subword", async () => {
  const [{ strangeness }] = await decoder.decode([problem], [1, 0, 0, 0]);
  const translator = ensemble.members.find(({ input }) => input === "src");
  const [[score]] = await rescore([problem], translator);
  expect(strangeness).toBeCloseTo(-score / (mt.length + 1), 4);
});

test.each([0, -0.2])("the only searching member still leads when it weighs %s", async (weight) => {
  const [usual, found] = [
    await decoder.decode([problem], [1, 0, 0, 0]),
    await decoder.decode([problem], [weight, 0.5, 0.3, 0]),
  ];
  expect(found).toEqual(usual);
});
