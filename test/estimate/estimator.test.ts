import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createEditor } from "../../shared/edit/editor.js";
import { embeddedEstimator, NETWORK_FILES, readCard } from "../../shared/estimate/card.js";
import { loadEstimator } from "../../shared/estimate/estimator.js";
import { loadReader } from "../../shared/estimate/reader.js";
import { learn } from "../../shared/learn/learn.js";
import { checksum } from "../../shared/model/manifest.js";
import { scratch } from "../support/environment.js";

const estimate = async (...pairs) => (await loadEstimator({ threads: 1 })).estimate(pairs);

const src = "The backup is not started until all users have closed their documents.";
const SOUND = {
  de: "Die Sicherung wird nicht gestartet, bis alle Benutzer ihre Dokumente geschlossen haben.",
  fr: "La sauvegarde ne démarre pas tant que tous les utilisateurs n'ont pas fermé leurs documents.",
  ru: "Резервное копирование не начнётся, пока все пользователи не закроют свои документы.",
  ja: "すべてのユーザーがドキュメントを閉じるまで、バックアップは開始されません。",
  zh: "在所有用户关闭文档之前，备份不会开始。",
};
const UNRELATED = "Im Herbst ziehen die Kraniche über das Moor nach Süden und rasten am See.";

test("the files fit 45 MB, and are those that the thresholds were measured on", async () => {
  const paths = NETWORK_FILES.map((name) => join(embeddedEstimator(), name));
  expect(paths.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(45e6);
  const bytes = Buffer.concat(paths.map((path) => readFileSync(path)));
  expect(checksum(bytes)).toBe((await readCard()).checksum);
});

test.each(Object.entries(SOUND))("a sound translation into %s has no fault", async (_, text) => {
  const [sound, unrelated] = await estimate(
    { src, text },
    { src: "Press the green button to print a list of the open invoices.", text },
  );
  expect(sound.fault).toBeUndefined();
  expect(unrelated.fault).toBe("unrelated");
  expect(unrelated.risk).toBeGreaterThan(sound.risk);
});

test.each([
  ["omission", src, "Die Sicherung wird nicht gestartet."],
  ["addition", src, `${SOUND.de} Bei Fragen hilft Ihnen unser Team gern weiter.`],
  ["negation", "The file cannot be deleted.", "Le fichier peut être supprimé."],
])("finds the %s", async (fault, src, text) => {
  expect(await estimate({ src, text })).toMatchObject([{ fault }]);
});

test("tags change nothing but the places of the doubtful words", async () => {
  const added = "Bei Fragen hilft Ihnen unser Team gern weiter";
  const [plain, tagged] = await estimate(
    { src, text: `${SOUND.de} ${added}` },
    { src: `<1><b>${src}</b></1>`, text: `<1><b>${SOUND.de}</b></1> ${added}` },
  );
  expect(plain.doubtful.at(-1)[0]).toBeGreaterThan(SOUND.de.length);
  const moved = plain.doubtful.at(-1).map((at) => at + "<1><b></b></1>".length);
  expect([tagged.risk, tagged.doubtful.at(-1)]).toEqual([plain.risk, moved]);
});

test.each([
  ["%@ joined %@.", "%2$@ a été rejoint par %1$@.", "%@ a été rejoint par %@."],
  ["{} deleted {}.", "{1} wurde von {0} gelöscht.", "{} wurde von {} gelöscht."],
  ["Copy %s to %s", "%2$s に %1$s をコピー", "%s に %s をコピー"],
])("numbering the placeholders of %s adds nothing", async (src, text, plain) => {
  const [numbered, unnumbered] = await estimate({ src, text }, { src, text: plain });
  expect(numbered.fault).toBeUndefined();
  expect(numbered.suspicions).toEqual(unnumbered.suspicions);
});

test("a long segment is read to its end", async () => {
  const [long, sound] = [src, SOUND.de].map((sentence) => `${sentence} `.repeat(14));
  const [good, bad] = await estimate(
    { src: long, text: sound },
    { src: long, text: `${SOUND.de} `.repeat(10) + `${UNRELATED} `.repeat(4) },
  );
  expect(good.fault).toBeUndefined();
  expect(bad.risk).toBeGreaterThan(good.risk);
  expect(bad.doubtful.at(-1)[0]).toBeGreaterThan(10 * SOUND.de.length);
});

test("no bit of a reading depends on the other pairs or on the threads", async () => {
  // Pairs of one length share a call.
  const pairs = [..."123456789"].map((n) => ({
    src: `Open valve ${n}.`,
    text: `Ventil ${n} auf.`,
  }));
  pairs.push({ src, text: SOUND.ja }, { src: "", text: "" });
  const [one, two] = await Promise.all([1, 2].map((n) => loadReader(embeddedEstimator(), n)));
  const alone = [];
  for (const pair of pairs) alone.push(...(await one([pair])));
  expect(await one(pairs)).toEqual(alone);
  expect((await two(pairs.toReversed())).reverse()).toEqual(alone);
  expect(alone.at(-1).risk).not.toBeNaN();
});

describe("in the editor", () => {
  const languages = { source: "en", target: "de" };
  async function edit(drafts, options = {}) {
    const editor = await createEditor({ model: "none", languages, threads: 1, ...options });
    return editor.edit(drafts).finally(editor.close);
  }
  const kinds = ({ warnings = [] }) => warnings.map(({ kind }) => kind);

  test("each segment gets a risk, and one fault gets one warning", async () => {
    const edits = await edit([
      { src, mt: SOUND.de },
      {
        src: "Paint the wooden fence and the garden gate before the winter comes.",
        mt: "Der Drucker benötigt eine neue Patrone, damit der Auftrag fertig wird.",
      },
      { src: "The file cannot be deleted.", mt: "Die Datei kann gelöscht werden." },
      { src: "12:30", mt: "12:30" },
    ]);
    expect(edits.map(kinds)).toEqual([[], ["unrelated"], ["negation"], []]);
    expect(edits[1].risk).toBeGreaterThan(edits[0].risk);
    expect(edits.some((one) => one.unread)).toBe(false);
  });

  test("it can be turned off", async () => {
    const [off] = await edit([{ src, mt: UNRELATED }], { estimator: false });
    expect(off).not.toHaveProperty("risk");
  });

  test("a learned model calibrates the risk, and only for its own pair", async () => {
    const good = (n) => ({ src: `Open valve ${n}.`, mt: `Öffnen Sie Ventil ${n}.` });
    const bad = (n) => ({ src: `Close door ${n}.`, mt: `Heute regnet es ${n}.` });
    const triplets = Array.from({ length: 200 }, (_, n) =>
      n % 4 ? { ...good(n), pe: good(n).mt } : { ...bad(n), pe: `Schließen Sie Tür ${n}.` },
    );
    const model = scratch();
    const { risk } = await learn(triplets, { out: model, languages, threads: 1 });
    const dutch = {
      src: "Open valve 7.",
      mt: "Open klep 7.",
      languages: { source: "en", target: "nl" },
    };
    const unseen = [{ src: "Open valve 21.", mt: "Öffnen Sie Ventil 21." }, bad(21), dutch];
    const [low, high, other] = await edit(unseen, { model, memory: false });
    expect(low).toMatchObject({ risk: 0, unread: risk.unread.record });
    expect(high.risk).toBeGreaterThan(0.5);
    expect([high.unread, other.unread]).toEqual([undefined, undefined]);
  });
});
