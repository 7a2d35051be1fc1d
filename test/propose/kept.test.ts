import { expect, test } from "vitest";
import { keeping } from "../../shared/propose/neural/kept.js";

test("a surveyed sentence is searched once, and each sentence gets its own candidates", async () => {
  const searched = [];
  const { forSurvey, forEditing } = keeping(async (sentences) => {
    searched.push(...sentences);
    return sentences.map(({ src, mt }) => [`${src} ${mt}`]);
  });
  const [known, otherMt, otherSource] = [
    { src: "door", mt: "Tor" },
    { src: "door", mt: "Tür" },
    { src: "gate", mt: "Tor" },
  ];
  await forSurvey([known]);
  const lists = await forEditing([otherMt, { ...known }, otherSource]);
  expect(lists).toEqual([["door Tür"], ["door Tor"], ["gate Tor"]]);
  expect(searched).toEqual([known, otherMt, otherSource]);
});
