import { afterAll, expect, test } from "vitest";
import { createEditor } from "../../shared/edit/editor.js";

const editor = await createEditor({ model: "none", threads: 1 });
afterAll(() => editor.close());

const PEOPLE = [
  ["The teacher", "Der Lehrer"],
  ["The driver", "Der Fahrer"],
  ["The doctor", "Der Arzt"],
  ["The neighbour", "Der Nachbar"],
  ["The baker", "Der Bäcker"],
  ["The customer", "Der Kunde"],
];
/** A source, a translation that says less in other words, and a full one. */
const DEEDS = [
  [
    "repaired the old wooden door in the garage.",
    "reparierte die Tür in der Garage.",
    "hat die alte Holztür in der Garage instand gesetzt.",
  ],
  [
    "bought fresh flowers at the market on Monday morning.",
    "kaufte am Montag Blumen auf dem Markt.",
    "hat am Montagmorgen frische Blumen auf dem Markt besorgt.",
  ],
  [
    "carefully carried the heavy boxes up the stairs.",
    "trug die Kisten die Treppe hinauf.",
    "hat die schweren Kartons vorsichtig die Treppe hinaufgetragen.",
  ],
  [
    "wrote a long and friendly letter to the city council.",
    "schrieb einen Brief an den Stadtrat.",
    "hat einen langen und freundlichen Brief an den Stadtrat verfasst.",
  ],
];
const terse = PEOPLE.flatMap(([person, named]) =>
  DEEDS.map(([src, mt, alternative]) => ({
    src: `${person} ${src}`,
    mt: `${named} ${mt}`,
    alternative: `${named} ${alternative}`,
  })),
);

async function delivered(drafts) {
  const edits = await editor.edit(drafts);
  return edits.map((edit, i) => edit.text ?? drafts[i].mt);
}
const takenOf = (texts, drafts) => drafts.filter((own, i) => texts[i] === own.alternative).length;

test("a second translation that is fuller throughout gets its rewordings in, as whole sentences", async () => {
  const together = await delivered(terse);
  const apart = await delivered(terse.map((draft, i) => ({ ...draft, document: `${i}` })));
  expect(takenOf(together, terse)).toBeGreaterThan(terse.length / 2);
  expect(takenOf(apart, terse)).toBeLessThan(takenOf(together, terse) / 2);
  for (const [i, text] of together.entries())
    expect([terse[i].mt, terse[i].alternative]).toContain(text);
});

test("one that says less throughout changes nothing", async () => {
  const full = terse.map(({ src, mt, alternative }) => ({ src, mt: alternative, alternative: mt }));
  expect(await delivered(full)).toEqual(full.map(({ mt }) => mt));
});

test("one that makes things up throughout changes nothing", async () => {
  const invented = ["heimlich", "angeblich", "leider", "kostenlos", "trotz heftiger Proteste"];
  const padded = terse.map(({ src, alternative: mt }, i) => ({
    src,
    mt,
    alternative: mt.replace(" hat ", ` hat ${invented[i % invented.length]} `),
  }));
  expect(await delivered(padded)).toEqual(padded.map(({ mt }) => mt));
});

test("the finding does not depend on which of two repeats comes first", async () => {
  const repeated = [...terse, ...terse.map((draft) => ({ ...draft, alternative: draft.mt }))];
  expect(await editor.survey(repeated.toReversed())).toEqual(await editor.survey(repeated));
});
