import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { edited, pairs, read, xliff1 } from "./support.js";

const TEXTS = {
  de: ["Die Tür schließt später.", "„Größe“ – für 3 €", "Wir können liefern."],
  fr: ["La fenêtre est déjà fermée.", "L’œuvre coûte 3 € à Noël", "Préférences"],
  es: ["La página está vacía.", "¿Qué año?"],
  it: ["La città è più vicina.", "Però è così"],
  pt: ["A configuração não está concluída."],
  sv: ["Dörren är stängd på måndag."],
  pl: ["Zażółć gęślą jaźń."],
  cs: ["Příliš žluťoučký kůň."],
  tr: ["Kapı şimdi açılıyor."],
  ru: ["Дверь закрыта."],
  el: ["Η πόρτα είναι κλειστή."],
  ja: ["ファイルを表示します。"],
  "zh-CN": ["打开文件"],
  "zh-TW": ["開啟檔案"],
  ko: ["파일을 엽니다."],
};
const saved = (language, text, encoding) =>
  iconv.encode(`en;${language}\r\na;${text}\r\n`, encoding);
const cases = (encodings) =>
  Object.entries(encodings).flatMap(([encoding, own]) =>
    own.split(" ").flatMap((language) => TEXTS[language].map((text) => [text, encoding, language])),
  );

test.each(
  cases({
    "windows-1252": "de fr es it pt sv",
    "windows-1250": "pl cs",
    "windows-1251": "ru",
    "windows-1253": "el",
    "windows-1254": "tr",
    Shift_JIS: "ja",
    GBK: "zh-CN",
    Big5: "zh-TW",
    "EUC-KR": "ko",
  }),
)("Excel's %s is read in %s", (text, encoding, language) => {
  const file = saved(language, text, encoding);
  expect(pairs("a.csv", file)).toEqual([["a", text]]);
  expect(edited("a.csv", file, [`x ${text}`])).toEqual(saved(language, `x ${text}`, encoding));
});

test.each(["Miloš kommt.", "Ein Škoda für José", "5 °C, 3 m², § 4", "Emend®-Software…"])(
  "%s is no sign of another code page",
  (text) => {
    expect(pairs("a.csv", saved("de", text, "windows-1252"))).toEqual([["a", text]]);
  },
);

test.each(
  cases({
    macintosh: "de fr es it pt sv",
    cp850: "de fr it sv",
    cp852: "pl",
    "koi8-r": "ru",
  }).filter(([text, encoding]) => iconv.decode(iconv.encode(text, encoding), encoding) === text),
)("%s in %s is refused, until the option names it", (text, encoding, language) => {
  const file = saved(language, text, encoding);
  expect(() => read("a.csv", file)).toThrow(/^a\.csv has .* at line 2\. .*--encoding/);
  expect(pairs("a.csv", file, { encoding })).toEqual([["a", text]]);
  const after = read("a.csv", file, { encoding }).write(new Map([[0, `x ${text}`]])).bytes;
  expect(after).toEqual(saved(language, `x ${text}`, encoding));
});

test.each(["Öffnen Sie das Tor.", "Über uns", "Ändern", "état"])(
  "%s in Mac Roman is refused, though only its first letter shows it",
  (text) => {
    expect(() => read("a.csv", saved("de", text, "macintosh"))).toThrow("--encoding");
  },
);

test("Russian that passes for German is refused, until its languages are named", () => {
  const file = iconv.encode("source;mt\na;Дверь закрыта", "windows-1251");
  expect(() => read("a.csv", file)).toThrow("--encoding");
  const languages = { source: "en", target: "ru" };
  expect(pairs("a.csv", file, { languages })).toEqual([["a", "Дверь закрыта"]]);
});

test("the option outranks a false declaration, but not Unicode", () => {
  const file = xliff1('<trans-unit id="1"><source>a</source><target>Tür</target></trans-unit>');
  for (const content of [file, iconv.encode(file, "cp850")])
    expect(pairs("a.xlf", content, { encoding: "cp850" })).toEqual([["a", "Tür"]]);
  expect(() => read("a.xlf", file, { encoding: "klingon" })).toThrow('no encoding "klingon"');
});

test("an ASCII table that gains an umlaut gains the mark by which Excel knows UTF-8", () => {
  expect(String(edited("a.csv", "en,de\na,Tor", ["Tür"]))).toBe("\uFEFFen,de\na,Tür");
  expect(String(edited("a.csv", "en,de\na,Tor", ["Tore"]))).toBe("en,de\na,Tore");
  expect(String(edited("a.csv", "en,de\na,Tür", ["Türen"]))).toBe("en,de\na,Türen");
});
