import { expect, test } from "vitest";
import { isSwap } from "../../shared/propose/memory/repair/swap.js";
import { tokenTexts } from "../../shared/text/tokenize.js";

const wordsOf = (text) => tokenTexts(text, { apostrophe: "ends" });

test.each([
  [true, "Choisissez le tableau.", "Sélectionnez la table."],
  [true, "l'indice courant", "l’index actif"],
  [false, "reicht den Antrag ein.", "reicht den Antrag."],
  [false, "von Autos einbezogen werden", "von für Autos aufgenommen"],
  [false, "Sirop oral", "Sirop buvable 2"],
  [false, "der Wege;", "der Wege."],
  [false, "Absatz 1", "Absatz 2"],
])("a swap is %s: %s → %s", (expected, before, after) => {
  expect(isSwap(wordsOf(before), wordsOf(after))).toBe(expected);
});
