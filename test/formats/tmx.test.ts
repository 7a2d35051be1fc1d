import { expect, test } from "vitest";
import { edited, pairs, read, skips, suggested, tmxOf } from "./support.js";

const unit = (texts, on = "") =>
  `<tu ${on}>${Object.entries(texts)
    .map(([language, text]) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`)
    .join("")}</tu>`;

test("the wanted pair is picked from a memory of many languages", () => {
  const file = (word) => tmxOf(unit({ fr: "porte", "DE-de": word, "en-US": "door" }), "*all*");
  expect(pairs("a.tmx", file("Tor"))).toEqual([["door", "Tor"]]);
  expect(String(edited("a.tmx", file("Tor"), ["Tür"]))).toBe(file("Tür"));
});

test("an original is never taken for a translation", () => {
  const texts = { en: "door", de: "Tür" };
  expect(read("a.tmx", tmxOf(unit(texts), "de")).languages).toEqual({ source: "de", target: "en" });
  const mixed = tmxOf(unit(texts) + unit(texts, 'srclang="de"') + unit({ en: "wall" }));
  expect(skips("a.tmx", mixed)).toEqual([undefined, "other-language", "empty"]);
});

test("a memory without the wanted language declares what it has", () => {
  expect(read("a.tmx", tmxOf(unit({ en: "door", fr: "porte" }))).languages.target).toBe("fr");
});

test("codes are matched by x, and paired by i", () => {
  const bold = (i, x, word) =>
    `<bpt i="${i}" x="${x}">&lt;b></bpt>${word}<ept i="${i}">&lt;/b></ept>`;
  const file = tmxOf(
    unit({ en: bold(1, 1, "a") + bold(2, 2, "b"), de: bold(1, 2, "B") + bold(2, 1, "A") }),
  );
  expect(pairs("a.tmx", file)).toEqual([["<1>a</1><2>b</2>", "<2>B</2><1>A</1>"]]);
});

test("a suggestion is a note before the segment", () => {
  const file = tmxOf(unit({ en: "door", de: "Tor" }));
  expect(String(suggested("a.tmx", file, ["Tür"]))).toBe(
    file.replace("<seg>Tor", "<note>Emend suggests: Tür</note><seg>Tor"),
  );
});
