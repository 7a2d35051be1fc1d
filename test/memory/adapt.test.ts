import { describe, expect, test } from "vitest";
import { editWith, FRENCH, fateOf, PRODUCT } from "./support.js";

const delivered = async (unit, src, mt) =>
  (await editWith([...PRODUCT, unit], [{ src, mt }]))[0].text ?? mt;

describe("a near match stays whole", () => {
  const UNIT = [
    "Enter a password to protect the Orion folder and the current report.",
    "Pour protéger le dossier Orion et le rapport actif, saisissez un mot de passe.",
  ];
  const mtOf = (name) => `Entrez un passe pour protéger le dossier ${name} et le rapport courant.`;

  test.each([
    ["name", UNIT[0].replace("Orion", "Vega"), mtOf("Vega"), UNIT[1].replace("Orion", "Vega")],
    ["label", `b) ${UNIT[0]}`, `b) ${mtOf("Orion")}`, `b) ${UNIT[1]}`],
    [
      "last mark",
      UNIT[0].replace(".", ":"),
      mtOf("Orion").replace(".", " :"),
      UNIT[1].replace(".", " :"),
    ],
    ["hyphen", UNIT[0].replace("current report", "current-report"), mtOf("Orion"), UNIT[1]],
    [
      "word between the same two",
      UNIT[0].replace("folder", "filter"),
      mtOf("Orion").replace("dossier", "filtre"),
      UNIT[1].replace("dossier", "filtre"),
    ],
  ])("with another %s", async (_, src, mt, expected) => {
    expect(await delivered(UNIT, src, mt)).toBe(expected);
  });

  test.each([
    ["a name that the MT translates", "Orion", "North", "Nord", /Orion|North/],
    ["a question", "report.", "report?", "Orion", /\.$/],
    ["a negation", "Enter", "Never enter", "Orion", /^Pour/],
  ])("but not with %s", async (_, old, fresh, name, wrong) => {
    const src = UNIT[0].replace(old, fresh);
    const mt = mtOf(name)
      .replace(".", src.at(-1))
      .replace("Entrez", src.startsWith("Never") ? "N'entrez jamais" : "Entrez");
    expect(await delivered(UNIT, src, mt)).not.toMatch(wrong);
  });

  test.each([
    [
      "one of two like names",
      "with Paris data for Paris",
      "with Berlin data for Paris",
      "pour Paris avec les données de Paris",
      "avec les données de Berlin pour Paris",
      /pour Berlin/,
    ],
    ["a unit's capital", "of 10 Mb", "of 10 MB", "de 10 Mbit", "de 10 Mo", /Mbit/],
    [
      "a word that a hyphen makes another",
      "to resign",
      "to re-sign",
      "à démissionner",
      "à signer de nouveau",
      /démission/,
    ],
    ["a quoted mark", 'with ","', 'with ";"', 'avec ","', 'avec ";"', /","/],
    ["a path", "in build/cache", "in build-cache", "dans build/cache", "dans build-cache", /\//],
  ])("but not with %s", async (_, old, fresh, approved, drafted, wrong) => {
    const sourceOf = (end) => `Select the current chart and the report ${end}.`;
    const unit = [sourceOf(old), `Sélectionnez le graphique actif et le rapport ${approved}.`];
    const mt = `Choisissez le graphique courant et le rapport ${drafted}.`;
    expect(await delivered(unit, sourceOf(fresh), mt)).not.toMatch(wrong);
  });

  test.each([
    ["board", "suggested"],
    ["MGMT", "text"],
  ])("with an abbreviation only for one: %s", async (who, fate) => {
    const src = `The ${who} could not protect the Orion folder.`;
    const unit = [src, "Le CODIR n'a pas pu protéger le dossier Orion."];
    const units = ["report", "chart", "filter"].map((thing) => [
      `The ${who} has a ${thing}.`,
      `Le CODIR a un ${{ report: "rapport", chart: "graphique", filter: "filtre" }[thing]}.`,
    ]);
    const draft = {
      src: src.replace("Orion", "Vega"),
      mt: "Le conseil n'a pas pu protéger le dossier Vega.",
    };
    const [edit] = await editWith([...PRODUCT, ...units, unit], [draft]);
    expect(fateOf(edit)).toEqual({ [fate]: unit[1].replace("Orion", "Vega") });
  });

  test("but not with a sign before a number", async () => {
    const unit = ["Enter 5 for the current chart.", "Pour le graphique actif, saisissez 5."];
    const mt = "Entrez - 5 pour le graphique courant.";
    expect(await delivered(unit, "Enter - 5 for the current chart.", mt)).toContain("- 5");
  });
});

describe("an exact match is only suggested", () => {
  const src = "The report could not be saved in the current folder.";
  const mt = "Le rapport n'a pas pu être sauvé dans le dossier courant.";
  const approved = "Le rapport n'a pas pu être enregistré dans le dossier actif.";
  const TAIL = [
    "Choose another folder, and make sure that there is enough space on the disk.",
    "Choisissez un autre dossier, et vérifiez qu'il y a assez de place sur le disque.",
  ];

  test.each([
    ["a heading before it", `Erreurs possibles ${approved}`],
    ["a heading before other first words", `Erreurs possibles Un rapport ${approved.slice(11)}`],
    ["a label before it", `Cause : le ${approved.slice(3)}`],
    ["its end cut off", approved.replace(" dossier actif.", "")],
  ])("with %s", async (_, target) => {
    const [edit] = await editWith([...PRODUCT, [src, target]], [{ src, mt }]);
    expect(fateOf(edit)).toEqual({ text: undefined, suggested: target });
  });

  test("with another segment's last word before its section number", async () => {
    const [heading, drafted, sound] = [src, mt, approved].map((text) => `4.5 ${text}`);
    const fateWith = async (target) =>
      fateOf((await editWith([...PRODUCT, [heading, target]], [{ src: heading, mt: drafted }]))[0]);
    expect(await fateWith(`au ${sound}`)).toEqual({ suggested: `au ${sound}` });
    expect(await fateWith(sound)).toEqual({ text: sound });
  });

  test("where the estimator finds a clause too many, unless a person wrote it for this source", async () => {
    const target = `${approved.slice(0, -1)}, car le serveur de votre entreprise est en maintenance pendant la nuit.`;
    const long = [src, mt, target].map((text) => `${text} ${text === src ? TAIL[0] : TAIL[1]}`);
    const drafts = [{ src: long[0], mt: long[1] }];
    const fateWith = async (more, estimator) =>
      fateOf((await editWith([[long[0], long[2], more]], drafts, FRENCH, { estimator }))[0]);
    expect(await fateWith({}, true)).toEqual({ text: undefined, suggested: long[2] });
    expect((await fateWith({}, false)).text).toBe(long[2]);
    expect((await fateWith({ mt: long[1] }, true)).text).toBe(long[2]);
  });

  test("but not for a noun's capital in German", async () => {
    const units = [
      ["Failed to open the file.", "Fehler beim Öffnen der Datei."],
      ["Do you want to open the file?", "Möchten Sie die Datei öffnen?"],
    ];
    const draft = { src: units[0][0], mt: "Öffnen der Datei fehlgeschlagen." };
    const [edit] = await editWith(units, [draft], { source: "en", target: "de" });
    expect(edit.text).toBe(units[0][1]);
  });

  test("but not for a label that the source has and the MT lost", async () => {
    const unit = [`Warning: the ${src.slice(4)}`, `Avertissement : le ${approved.slice(3)}`];
    expect(await delivered(unit, unit[0], mt)).toBe(unit[1]);
  });

  test("but not for want of a stop alone", async () => {
    const target = approved.slice(0, -1);
    expect(await delivered([src, target], src, mt)).toBe(target);
  });
});

describe("an exact match that departs from its source is only suggested", () => {
  const src = "The report could not be saved in the current folder.";
  const mt = "Le rapport n'a pas pu être sauvé dans le dossier courant.";
  const approved = "Le rapport n'a pas pu être enregistré dans le dossier actif.";

  test("with a word that the memory has only for other sources, or without one", async () => {
    const verbs = { Open: "Ouvrez", Close: "Fermez", Print: "Imprimez", Copy: "Copiez" };
    const things = { calendar: "calendrier", report: "rapport", folder: "dossier" };
    const units = Object.entries(verbs).flatMap(([verb, verbe]) =>
      Object.entries(things).flatMap(([thing, chose]) => [
        [`${verb} the ${thing}.`, `${verbe} le ${chose}.`],
        [`${verb} the current ${thing}.`, `${verbe} le ${chose} actif.`],
      ]),
    );
    const editFor = async (own) =>
      (await editWith([...PRODUCT, ...units, [src, own]], [{ src, mt }]))[0];
    const [more, less] = ["calendrier rapport ", ""].map((words) =>
      approved.replace("rapport ", words),
    );
    expect(fateOf(await editFor(more))).toEqual({ suggested: more });
    expect(fateOf(await editFor(less))).toEqual({ suggested: less });
    expect(fateOf(await editFor(approved))).toEqual({ text: approved });
    const inflected = approved.replace("dossier actif", "actifs");
    const draft = { src, mt: approved };
    const [edit] = await editWith([...PRODUCT, ...units, [src, inflected]], [draft]);
    expect(fateOf(edit)).toEqual({ suggested: inflected });
    const numbered = (text, n) => text.replace(/(report|rapport) /, `$1 ${n} `);
    const unit = [numbered(src, 12), less.replace("Le ", "Le 12 ")];
    const other = { src: numbered(src, 34), mt: numbered(approved, 34) };
    const [renumbered] = await editWith([...PRODUCT, ...units, unit], [other]);
    expect(fateOf(renumbered)).toEqual({ suggested: less.replace("Le ", "Le 34 ") });
  });

  test("with a longer name than the source has", async () => {
    const [named, drafted] = ["Inject Lipra before a meal.", "Injectez Lipra avant le repas."];
    const target = "Injectez Lipra Pen avant un repas.";
    const [edit] = await editWith([...PRODUCT, [named, target]], [{ src: named, mt: drafted }]);
    expect(fateOf(edit)).toEqual({ suggested: target });
    const [near] = await editWith(
      [...PRODUCT, [named, target]],
      [{ src: `1. ${named}`, mt: `1. ${drafted}` }],
    );
    expect(near.text ?? "").not.toContain("Pen");
  });
});
