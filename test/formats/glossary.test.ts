import { expect, test } from "vitest";
import { readGlossary } from "../../shared/formats/index.js";
import { fileOf, languages, workbookOf } from "./support.js";

const terms = (name, content) =>
  readGlossary(fileOf(name, content), languages).map(({ source, preferred, forbidden }) => [
    source,
    preferred,
    forbidden,
  ]);

const PLAIN = [
  ["door", ["Tür"], []],
  ["size", ["Größe"], []],
];
const FULL = [
  ["door", ["Tür", "Türe"], ["Tor"]],
  ["Emend", ["Emend"], []],
];

test.each([
  "door,Tür\nsize,Größe",
  "Terms\n\n door ; Tür \nsize;Größe (Maß)\n",
  "source\ttarget\ndoor\tTür\nsize\tGröße\nwall\t",
  "Deutsch,Français,English\nTür,porte,door\nGröße,taille,size",
  "term,pos,comment,translation_de,comment_de\ndoor,Noun,x,Tür,y\nsize,,,Größe,\n!,,,!,",
  "1\tdoor\tTür\t\t\n2\tdoor\tTür\tsize\tGröße\n3\tdoor\tTür\t\t",
])("the list %j", (content) => {
  expect(terms("g.csv", content)).toEqual(PLAIN);
});

test.each([
  "en,de,Forbidden,Do not translate\ndoor,Tür; Türe,Tor,no\nEmend,,,yes",
  "Source term,Preferred term,Synonyms,Do not use\ndoor,Tür,Türe,Tor\nEmend,do not translate,,",
  "en,de,status\ndoor,Türe,admitted\ndoor,Tor,deprecated\ndoor,Tür,preferred\nEmend,,DNT",
  "en,status,de,status\ndoor,deprecated,Tür,\ndoor,,Türe,\ndoor,,Tor,forbidden\nEmend,,Emend,",
  "en,de,forbidden,note\ndoor,Tür|Türe,false,\ndoor,Tor,true,\nEmend,,,Do not translate: a brand",
])("preferred, forbidden and untranslatable terms in %j", (content) => {
  expect(terms("g.csv", content)).toEqual(FULL);
});

test("a workbook may keep its untranslatable terms on a sheet of their own", () => {
  const sheets = {
    Terms: [
      ["English", "German", "Avoid"],
      ["door", "Tür / Türe", "Tor"],
    ],
    Brands: [["Do not translate"], ["Emend"]],
  };
  expect(terms("g.xlsx", workbookOf(sheets))).toEqual(FULL);
});

test("what one sense allows, another can't forbid", () => {
  const file = "en,de,forbidden\nbridge,Brücke,überbrücken\nbridge,überbrücken,";
  expect(terms("g.csv", file)).toEqual([["bridge", ["Brücke", "überbrücken"], []]]);
});

test.each([
  [
    "martif",
    "termEntry",
    "langSet",
    "tig",
    (status) => `<termNote type="administrativeStatus">${status}Term-admn-sts</termNote>`,
  ],
  [
    "tbx",
    "conceptEntry",
    "langSec",
    "termSec",
    (status) => `<min:usageStatus>${status}</min:usageStatus>`,
  ],
])("TBX with the root %s", (root, concept, section, term, note) => {
  const inLanguage = (language, ...list) =>
    `<${section} xml:lang="${language}">${list.map(([text, status]) => `<${term}><term>${text}</term>${status ? note(status) : ""}</${term}>`).join("")}</${section}>`;
  const german = inLanguage(
    "de-DE",
    ["Türe", "admitted"],
    ["Tor", "deprecated"],
    ["T&#252;r", "preferred"],
  );
  const file = `<${root} xmlns:min="urn:min"><text><body>
    <${concept}>${german}${inLanguage("fr", ["porte"])}${inLanguage("EN", ["door"])}</${concept}>
    <${concept}><descrip type="translatable">no</descrip>${inLanguage("en", ["Emend"])}</${concept}>
  </body></text></${root}>`;
  expect(terms("g.xml", file)).toEqual(FULL);
});

test.each([
  ["en,fr\ndoor,porte", "g.csv has no terms for en → de. Its languages are en, fr."],
  ["door,Tür,porte\nsize,Größe,taille", "Give it a header"],
  ["door,Tür,porte,puerta", "Give it a header"],
  ["", "no terms"],
])("%j is refused with its cause", (content, message) => {
  expect(() => terms("g.csv", content)).toThrow(message);
});
