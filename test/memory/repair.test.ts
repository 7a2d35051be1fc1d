import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "../../shared/language/sentence.js";
import { createHouse } from "../../shared/propose/memory/repair/house.js";
import { draftedOf } from "../../shared/propose/memory/repair/rewordings.js";
import { buildMemory, storeOf } from "../../shared/propose/memory/store/index.js";
import { trustOf } from "../../shared/propose/memory/trust.js";
import { editWith, FRENCH, fateOf, PRODUCT } from "./support.js";

describe("a near match", () => {
  test.each([
    [
      "lends its wording, and the MT keeps the new word",
      "Enter a name for the new backup.",
      "Entrez un nom pour la nouvelle sauvegarde.",
      "Saisissez un nom pour la nouvelle sauvegarde.",
    ],
    [
      "leaves the segment's tags on their words",
      "Enter a <1>name</1> for the new backup.",
      "Entrez un <1>nom</1> pour la nouvelle sauvegarde.",
      "Saisissez un <1>nom</1> pour la nouvelle sauvegarde.",
    ],
  ])("%s", async (_, src, mt, text) => {
    const [edit] = await editWith(PRODUCT, [{ src, mt }]);
    expect(edit.text).toBe(text);
    expect(edit.match.percent).toBeGreaterThan(70);
  });

  test.each([
    [
      "a word of the old source",
      [
        "Shows hourly statistics on disk use.",
        "Affiche des statistiques horaires sur l'usage du disque.",
      ],
      "Shows statistics on disk use.",
      "Montre des statistiques sur l'usage du disque.",
      /horaires/,
    ],
    [
      "the opposite",
      [
        "Stop the pump if you see increased pressure.",
        "Arrêtez la pompe si vous voyez une pression élevée.",
      ],
      "Stop the pump if you see decreased pressure.",
      "Stoppez la pompe si vous voyez une pression réduite.",
      /élevée/,
    ],
    [
      "a number that was spelled out",
      ["Remove the 2 screws now.", "Retirez maintenant les deux vis."],
      "Remove the 6 screws now.",
      "Retirez maintenant les 6 vis.",
      /deux/,
    ],
  ])("never brings %s", async (_, unit, src, mt, stale) => {
    for (const units of [[unit], [...PRODUCT, unit]]) {
      const [edit] = await editWith(units, [{ src, mt }]);
      expect(JSON.stringify(fateOf(edit))).not.toMatch(stale);
    }
  });

  test("from inside a sentence takes no capital away", async () => {
    const units = PRODUCT.map(([src, target]) => [src, target.replace("Saisissez", "saisissez")]);
    const mt = "Entrez un nom pour la nouvelle sauvegarde.";
    const [edit] = await editWith(units, [{ src: "Enter a name for the new backup.", mt }]);
    expect(edit.text ?? mt).toMatch(/^\p{Lu}/u);
  });

  test("keeps the translation of any new word, wherever the memory has another", async () => {
    const word = (letters) => fc.stringMatching(new RegExp(`^[${letters}]{5,9}$`));
    const samples = fc.sample(fc.tuple(word("bdgkoau"), word("lmnrei")), { seed: 3, numRuns: 40 });
    const drafts = samples.map(([source, target]) => ({
      src: `Select a colour for this ${source}.`,
      mt: `Choisissez une couleur pour ce ${target}.`,
    }));
    const texts = (await editWith(PRODUCT, drafts)).map((edit, i) => edit.text ?? drafts[i].mt);
    expect(texts.filter((text) => text.startsWith("Sélectionnez")).length).toBeGreaterThan(30);
    expect(texts.map((text) => text.split(" ").slice(1).join(" "))).toEqual(
      samples.map(([, target]) => `une couleur pour ce ${target}.`),
    );
  });

  test("in Chinese is never applied", async () => {
    const things = [
      ["folder", "文件夹"],
      ["report", "报告"],
      ["chart", "图表"],
      ["filter", "筛选器"],
    ];
    const units = things.map(([en, zh]) => [
      `Enter a name for the new ${en}.`,
      `请为新的${zh}输入名称。`,
    ]);
    const draft = { src: "Enter a name for the new backup.", mt: "请为新的备份键入名字。" };
    const [edit] = await editWith(units, [draft], { source: "en", target: "zh" });
    expect(edit).toMatchObject({ outcome: "unchanged", match: { percent: 85 } });
  });
});

test("house wording reaches a segment with no near match", async () => {
  const draft = {
    src: "Our customers rarely open the chart before lunch on Mondays",
    mt: "Nos clients ouvrent rarement le diagramme avant le déjeuner le lundi",
  };
  const [edit] = await editWith(PRODUCT, [draft]);
  expect([...(edit.changes ?? []), ...(edit.suggestions ?? [])]).toMatchObject([
    { origin: "wording", text: draft.mt.replace("diagramme", "graphique") },
  ]);
});

test("house wording that is half of a fixed phrase is a guess without its other half", () => {
  const wording = { source: "least", target: "moins", forms: ["moins"], made: 9, chances: 9 };
  const context = { languages: FRENCH, tokenized: false, findings: {} };
  const units = ["one", "two", "three", "four", "five", "six"].map((count, i) => ({
    src: `Wait at least ${count} days.`,
    target: `Attendez au moins ${["un", "deux", "trois", "quatre", "cinq", "six"][i]} jours.`,
  }));
  const { lexicon, wording: table } = storeOf(
    buildMemory([...units, ...PRODUCT.map(([src, target]) => ({ src, target }))], context),
  );
  expect(table.find(({ source }) => source === "least")).toMatchObject({ after: "au" });
  const guesses = (mt) => {
    const [src, target] = [
      parse("Wait at least nine days.", "source", context),
      parse(mt, "target", context),
    ];
    return createHouse([{ ...wording, after: "au" }])(draftedOf(src, target, context, lexicon)).map(
      ({ isGuess }) => isGuess,
    );
  };
  expect(guesses("Attendez pour minimum neuf jours.")).toEqual([true]);
  expect(guesses("Attendez au minimum neuf jours.")).toEqual([false]);
});

test("house wording takes the form that ends as the MT's word does", () => {
  const context = { languages: FRENCH, tokenized: false, findings: {} };
  const units = [
    ["The report is current.", "Le rapport est actif."],
    ["The filter is current.", "Le filtre est actif."],
    ["The charts are current.", "Les graphiques sont actifs."],
    ["The tickets are current.", "Les billets sont actifs."],
    ...PRODUCT,
  ].map(([src, target]) => ({ src, target }));
  const { lexicon } = storeOf(buildMemory(units, context));
  const forms = ["actif", "actifs"];
  const house = createHouse([{ source: "current", target: "actif", forms, made: 9, chances: 9 }]);
  const src = parse("The folders are current.", "source", context);
  const mt = parse("Les dossiers sont courants.", "target", context);
  expect(house(draftedOf(src, mt, context, lexicon))).toMatchObject([
    { words: ["Les", "dossiers", "sont", "actifs", "."], isGuess: false },
  ]);
});

test.each([
  ["The chart is old.", "Le diagramme est vieux.", false],
  ["Your chart shrinks.", "Votre diagramme rétrécit.", true],
])("one word of house wording is a guess beside only new neighbours: %s", (src, mt, isGuess) => {
  const context = { languages: FRENCH, tokenized: false, findings: {} };
  const units = PRODUCT.map(([src, target]) => ({ src, target }));
  const { lexicon, wording } = storeOf(buildMemory(units, context));
  const sides = [parse(src, "source", context), parse(mt, "target", context)];
  expect(createHouse(wording)(draftedOf(...sides, context, lexicon))).toMatchObject([{ isGuess }]);
});

test("house wording takes no word inside brackets for one outside them", () => {
  const wording = {
    source: "chart",
    target: "graphique",
    forms: ["graphique"],
    made: 9,
    chances: 9,
  };
  const context = { languages: FRENCH, tokenized: false, findings: {} };
  const units = PRODUCT.map(([src, target]) => ({ src, target }));
  const { lexicon } = storeOf(buildMemory(units, context));
  const found = (src, mt) =>
    createHouse([wording])(
      draftedOf(parse(src, "source", context), parse(mt, "target", context), context, lexicon),
    );
  expect(found("Open the (chart)", "Ouvrez le (diagramme)")).toHaveLength(1);
  expect(found("Open the chart", "Ouvrez le (diagramme)")).toEqual([]);
});

describe("trust", () => {
  const lacks = { human: 0.1, machine: 0.4 };
  const many = (words, lacking) => Array(200).fill({ words, lacking });

  test("falls as the MT comes as close to the memory as a translator does", () => {
    expect([5, 2, 1, 0].map((lacking) => trustOf(many(10, lacking), lacks))).toEqual([
      1, 0.75, 0, 0,
    ]);
  });

  test("is low where the memory has nothing like the document", () => {
    expect(trustOf(many(0, 0), lacks)).toBeLessThanOrEqual(0.5);
  });

  test("keeps a repair out of a document that mostly follows the memory already", async () => {
    const odd = {
      src: "Enter a name for the new backup.",
      mt: "Entrez un nom pour la nouvelle sauvegarde.",
    };
    const usual = PRODUCT.map(([src, mt]) => ({ src: `${src} OK`, mt: `${mt} OK` }));
    const [alone] = await editWith(PRODUCT, [odd]);
    const [among] = await editWith(PRODUCT, [odd, ...usual]);
    expect([alone.outcome, among.outcome]).toEqual(["edited", "unchanged"]);
  });
});
