import { afterAll, describe, expect, test } from "vitest";
import { createEditor } from "../../shared/edit/editor.js";

const editor = await createEditor({ model: "none", threads: 1 });
afterAll(() => editor.close());

async function edit(src, mt, alternative, target = "de", own = editor) {
  const [result] = await own.edit([{ src, mt, alternative, languages: { source: "en", target } }]);
  return { ...result, delivered: result.outcome === "edited" ? result.text : mt };
}

const FAULTS = [
  [
    "a number",
    "de",
    "Wait 15 minutes before you restart.",
    "Warten Sie 50 Minuten, bevor Sie neu starten.",
    "Warten Sie 15 Minuten, bevor Sie neu starten.",
  ],
  [
    "a negation",
    "de",
    "Do not open the lid while it runs.",
    "Öffnen Sie den Deckel, während er läuft.",
    "Öffnen Sie den Deckel nicht, während er läuft.",
  ],
  [
    "a negation in two words",
    "fr",
    "The printer does not answer.",
    "Votre imprimante répond.",
    "Votre imprimante ne répond pas.",
  ],
  [
    "a placeholder",
    "ru",
    "Hello, %s, your order is ready.",
    "Здравствуйте, ваш заказ готов.",
    "Здравствуйте, %s, ваш заказ готов.",
  ],
  [
    "a lost sentence",
    "de",
    "The shop opens at nine. On public holidays it stays closed for the whole day.",
    "Der Laden öffnet um neun.",
    "Der Laden öffnet um neun. An Feiertagen bleibt er den ganzen Tag geschlossen.",
  ],
  [
    "an untranslated line",
    "fr",
    "Please close the door when you leave the room.",
    "Please close the door when you leave the room.",
    "Veuillez fermer la porte lorsque vous quittez la pièce.",
  ],
  [
    "another line's translation",
    "de",
    "The battery is charged in about two hours.",
    "Unsere Katze schläft am liebsten auf dem Sofa.",
    "Der Akku ist in etwa zwei Stunden aufgeladen.",
  ],
];

describe.each(FAULTS)("%s", (_, target, src, faulty, sound) => {
  test("is mended", async () => {
    const { delivered, reason, warnings } = await edit(src, faulty, sound, target);
    expect([delivered, reason, warnings]).toEqual([sound, "opinion", undefined]);
  });

  test("does not get in", async () => {
    expect((await edit(src, sound, faulty, target)).delivered).toBe(sound);
  });

  test.each([
    "OK",
    "I am sorry, but I can't help you with this request.",
    "Das Wetter ist heute besonders schön, und die Sonne scheint 15 Stunden.",
  ])("is not replaced by %j", async (junk) => {
    expect((await edit(src, faulty, junk, target)).delivered).toBe(faulty);
  });
});

test("the fix is taken, and the rewrite beside it is not", async () => {
  const { delivered } = await edit(
    "The download takes 15 minutes, and you can keep working.",
    "Der Download dauert 50 Minuten, und Sie können weiterarbeiten.",
    "Der Download dauert 15 Minuten, und Sie dürfen weitermachen.",
  );
  expect(delivered).toBe("Der Download dauert 15 Minuten, und Sie können weiterarbeiten.");
});

test.each([
  ["Do not touch the wire.", "Berühren Sie den Draht.", "Essen Sie den Kuchen nicht."],
  ["Do not touch the wire.", "Berühren Sie den Draht.", "Berühren Sie den Deckel nicht."],
  ["Wait 15 minutes.", "Warten Sie 50 Minuten.", "Tanzen Sie 15 Minuten."],
  ["Call before 5.", "Rufen Sie vor 6 an.", "Rufen Sie nach 5 an."],
  ["Do not call before 5.", "Rufen Sie vor 5 an.", "Rufen Sie nicht nach 5 an."],
  ["Enable %s in the menu.", "Aktivieren im Menü.", "Deaktivieren %s im Menü."],
  ["Deleted %s from the list.", "Aus der Liste gelöscht.", "%s in die Liste kopiert."],
])("a mend of %j brings no other words with it", async (src, mt, alternative) => {
  const alone = await createEditor({ model: "none", threads: 1, estimator: false });
  for (const own of [editor, alone])
    expect((await edit(src, mt, alternative, "de", own)).delivered).toBe(mt);
  await alone.close();
});

test("a wordier paraphrase is not taken for a restored omission", async () => {
  const mt = "Der Mieter muss die Heizkosten tragen.";
  const src = "The tenant has to be responsible for the heating charge.";
  const wordy = "Der Mieter ist für die Heizkosten verantwortlich.";
  expect((await edit(src, mt, wordy)).delivered).toBe(mt);
});

test("a fix that brings another fault is dropped", async () => {
  const mt = "Warten Sie 50 Minuten auf %s.";
  expect(
    await edit("Wait 15 minutes for %s.", mt, "Warten Sie 15 %d Minuten auf %s."),
  ).toMatchObject({ delivered: mt, reason: "placeholder" });
});

test("a false alarm lets no rewrite in", async () => {
  const mt = "Ich blieb in der großen Mehrzahl aller Fälle bis Mitternacht im Büro.";
  const rewrite = "Ich blieb nicht gerade selten, sondern regelmäßig bis Mitternacht im Büro.";
  const own = await createEditor({ model: "none", threads: 1, estimator: false });
  expect(
    await edit(
      "I stayed at the office until midnight more often than not.",
      mt,
      rewrite,
      "de",
      own,
    ),
  ).toMatchObject({
    delivered: mt,
    warnings: [{ kind: "negation" }],
    suggestions: [{ text: rewrite }],
  });
  await own.close();
});

test("no tag is lost with a fix", async () => {
  const mt = "Warten Sie <1>50</1> Minuten.";
  const src = "Wait <1>15</1> minutes.";
  expect((await edit(src, mt, "Warten Sie 15 Minuten.")).delivered).toBe(mt);
  expect((await edit(src, mt, mt.replace("50", "15"))).delivered).toBe(mt.replace("50", "15"));
});

test("it restores a term that the glossary alone could only flag, and never takes one out", async () => {
  const glossary = [{ source: "dashboard", preferred: ["Cockpit"], forbidden: [] }];
  const own = await createEditor({ model: "none", threads: 1, glossary });
  const src = "You will find all the figures on the dashboard.";
  const [without, within] = [
    "Sie finden alle Zahlen auf der großen Tafel.",
    "Sie finden alle Zahlen im Cockpit.",
  ];
  expect((await edit(src, without, undefined, "de", own)).delivered).toBe(without);
  expect((await edit(src, without, within, "de", own)).delivered).toBe(within);
  expect(
    (await edit(src, within, "Sie finden alle Zahlen auf dem Armaturenbrett.", "de", own))
      .delivered,
  ).toBe(within);
  await own.close();
});

test("without the estimator, it mends what the checks find, and only suggests a whole new text", async () => {
  const own = await createEditor({ model: "none", threads: 1, estimator: false });
  const results = [];
  for (const [, target, src, faulty, sound] of [FAULTS[0], FAULTS[5]])
    results.push(await edit(src, faulty, sound, target, own));
  expect(results[0].delivered).toBe(FAULTS[0][4]);
  expect(results[1]).toMatchObject({
    outcome: "unchanged",
    suggestions: [{ origin: "opinion", text: FAULTS[5][4] }],
  });
  await own.close();
});

test("an edit does not depend on the other segments", async () => {
  const drafts = FAULTS.map(([, target, src, mt, alternative], i) => ({
    src,
    mt,
    alternative,
    document: String(i),
    languages: { source: "en", target },
  }));
  const together = await editor.edit(drafts);
  for (const [i, draft] of drafts.entries())
    expect(await editor.edit([draft])).toEqual([together[i]]);
});
