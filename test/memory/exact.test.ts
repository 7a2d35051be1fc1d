import { describe, expect, test } from "vitest";
import { draftKey } from "../../shared/edit/key.js";
import { contextWith } from "../support/editing.js";
import { editWith, fateOf } from "./support.js";

const fate = async (units, draft, languages) =>
  fateOf((await editWith(units, [draft], languages))[0]);

describe("an exact match", () => {
  test.each([
    [
      "is applied",
      ["Close the side door.", "Fermez la porte latérale."],
      "Close the side door.",
      "Ferme la porte de côté.",
      "Fermez la porte latérale.",
    ],
    [
      "takes new numbers",
      ["Wait 5 to 10 minutes.", "Patientez de 5 à 10 minutes."],
      "Wait 10 to 20 minutes.",
      "Attendre 10 à 20 minutes.",
      "Patientez de 10 à 20 minutes.",
    ],
    [
      "follows numbers that change places",
      ["Copy 3 files into 4 folders.", "Dans 4 dossiers, copiez 3 fichiers."],
      "Copy 7 files into 9 folders.",
      "Copier 7 fichiers vers 9 dossiers.",
      "Dans 9 dossiers, copiez 7 fichiers.",
    ],
    [
      "writes a number as the translator did",
      ["It weighs 1,200.5 kg in all.", "Il pèse 1 200,5 kg au total."],
      "It weighs 3,450.25 kg in all.",
      "Ça pèse 3,450.25 kg en tout.",
      "Il pèse 3 450,25 kg au total.",
    ],
    [
      "loses its final stop",
      ["Close the side door.", "Fermez la porte latérale."],
      "Close the side door",
      "Ferme la porte de côté",
      "Fermez la porte latérale",
    ],
    [
      "gains a final stop",
      ["Close the side door", "Fermez la porte latérale"],
      "Close the side door.",
      "Ferme la porte de côté.",
      "Fermez la porte latérale.",
    ],
    [
      "ignores the kind of apostrophe",
      ["Open the user's guide.", "Ouvrez le guide d’utilisation."],
      "Open the user’s guide.",
      "Ouvrir le manuel.",
      "Ouvrez le guide d’utilisation.",
    ],
    [
      "takes the segment's placeholders",
      ["Send {0} to {1} today.", "Envoyez à {1} {0} aujourd'hui."],
      "Send {file} to {user} today.",
      "Envoyer {file} à {user} ce jour.",
      "Envoyez à {user} {file} aujourd'hui.",
    ],
    [
      "takes the segment's tags",
      ["Close the <b>side</b> door.", "Fermez la porte <b>latérale</b>."],
      "Close the <1>side</1> door.",
      "Ferme la porte <1>de côté</1>.",
      "Fermez la porte <1>latérale</1>.",
    ],
    [
      "drops tags that the segment lacks",
      ["Close the <1>side</1> door.", "Fermez la porte <1>latérale</1>."],
      "Close the side door.",
      "Ferme la porte de côté.",
      "Fermez la porte latérale.",
    ],
    [
      "gets tags that the memory lacks",
      ["Close the side door.", "Fermez la porte latérale."],
      "Close the side <1>door</1>.",
      "Ferme la <1>porte</1> de côté.",
      "Fermez la <1>porte</1> latérale.",
    ],
  ])("%s", async (_, unit, src, mt, text) => {
    const [edit] = await editWith([unit], [{ src, mt }]);
    expect(edit).toMatchObject({ reason: "memory", text });
    const match = { percent: src === unit[0] ? 100 : 99, source: unit[0], target: unit[1] };
    expect([edit.match, edit.changes[0].match]).toEqual([match, match]);
  });

  test("with a number of another plural category is only suggested", async () => {
    const units = [["You have 2 new files.", "Masz 2 nowe pliki."]];
    const polish = { source: "en", target: "pl" };
    const draft = (n) => ({ src: `You have ${n} new files.`, mt: `Posiadasz ${n} nowych plików.` });
    expect(await fate(units, draft(23), polish)).toEqual({ text: "Masz 23 nowe pliki." });
    expect(await fate(units, draft(5), polish)).toEqual({ suggested: "Masz 5 nowe pliki." });
  });

  test("whose changed number is spelled out is not pasted", async () => {
    const units = [["Remove the 2 screws now.", "Retirez maintenant les deux vis."]];
    const [edit] = await editWith(units, [
      { src: "Remove the 6 screws now.", mt: "Retirez maintenant les 6 vis." },
    ]);
    expect(edit.outcome).toBe("unchanged");
  });

  test("does not put a new hour on the wrong side of noon", async () => {
    const unit = ["The midday tour starts at 12 PM.", "Die Mittagsführung beginnt um 12 Uhr."];
    const draft = { src: unit[0].replace("12", "4"), mt: "Die Tour startet um 16 Uhr." };
    const [edit] = await editWith([unit], [draft], { source: "en", target: "de" });
    expect(edit.text).toBeUndefined();
  });

  test("that fails the checks is not used", async () => {
    const units = [
      ["Take 20 ml every day.", "Prenez 50 ml chaque jour."],
      ["Open the valve slowly.", "#N/A"],
    ];
    const edits = await editWith(units, [
      { src: "Take 20 ml every day.", mt: "Prendre 20 ml par jour." },
      { src: "Open the valve slowly.", mt: "Ouvrez lentement la vanne." },
    ]);
    expect(edits).toMatchObject([{ reason: "no-better" }, { reason: "no-better" }]);
  });

  test("leaves an empty target empty, and is suggested", async () => {
    const units = [["Wait 5 more minutes.", "Patientez encore 5 minutes."]];
    expect(await editWith(units, [{ src: "Wait 8 more minutes.", mt: "" }])).toMatchObject([
      {
        outcome: "skipped",
        reason: "empty",
        suggestions: [{ text: "Patientez encore 8 minutes." }],
      },
    ]);
  });
});

describe("where translations disagree", () => {
  const [src, mt] = ["Clear the list now", "Claire la liste maintenant"];
  const [a, b] = ["Effacer la liste maintenant", "Vider la liste maintenant"];

  test.each([
    [
      "the key decides first",
      { key: "cart" },
      { neighbours: [1, 2], changed: 9 },
      { key: "cart", neighbours: [1, 2] },
    ],
    [
      "then the neighbours",
      { neighbours: [1, 2] },
      { neighbours: [1, 7], changed: 9 },
      { neighbours: [1, 2] },
    ],
    ["then the newest", { changed: 9 }, { changed: 5 }, {}],
  ])("%s", async (_, winner, loser, place) => {
    const units = [
      [src, a, winner],
      [src, b, loser],
    ];
    for (const some of [units, units.toReversed()])
      expect(await fate(some, { src, mt, ...place })).toEqual({ text: a });
  });

  test("and nothing decides, the commonest is suggested, unless the MT is one of them", async () => {
    const units = [
      [src, a],
      [src, a],
      [src, b],
    ];
    expect(await fate(units, { src, mt })).toEqual({ suggested: a });
    expect(await fate(units, { src, mt: b })).toEqual({});
  });

  test("most editors' post-edit wins", async () => {
    const units = [a, a, b].map((target) => ({ src, target, mt: "Autre liste maintenant" }));
    expect(await fate(units, { src, mt })).toEqual({ text: a });
  });
});

test("a short string is applied only in its own context", async () => {
  const units = [["Open", "Ouvrir", { key: "menu" }]];
  const edits = await editWith(
    units,
    ["menu", "ticket status", undefined].map((key) => ({ src: "Open", mt: "Ouvert", key })),
  );
  expect(edits.map(fateOf)).toEqual([
    { text: "Ouvrir" },
    { suggested: "Ouvrir" },
    { suggested: "Ouvrir" },
  ]);
});

test("equal drafts in different places share their edit where no memory serves them", () => {
  const keys = (findings) =>
    new Set(
      ["a", "b"].map((key) =>
        draftKey({ src: "Open", mt: "Offen", key, context: contextWith({ findings }) }),
      ),
    );
  expect([keys({}).size, keys({ memory: 0 }).size]).toEqual([1, 2]);
});
