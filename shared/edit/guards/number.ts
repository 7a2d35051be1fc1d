import { isAtom } from "../../text/tokenize.js";
import type { Words } from "../candidate.js";
import { type Check, sameItems, without } from "./guard.js";

/** With its minus sign, if it has one. */
const NUMBER = /(?:(?<!\S)[-−] ?)?\d+(?:[.,]\d+)*/g;
/** A translator may write these out as words. */
const SMALL = /^(?:\d|1[0-2])$/;

const numbersIn = (words: Words): string[] =>
  words.filter((word) => !isAtom(word)).flatMap((word) => word.match(NUMBER) ?? []);

/** `1,448.80` and `1.448,80` have the same value, and `14.488,0` has another. */
const value = (number: string): string =>
  number
    .replace(/^−/, "-")
    .replace(/[.,](?=\d{3}(?!\d))/g, "")
    .replaceAll(",", ".");

const valuesIn = (words: Words): string[] => numbersIn(words).map(value);

export const number: Check = {
  name: "number",

  /** Numbers may change only from wrong to right. */
  isDamaged(words, { src, mt }) {
    if (sameItems(numbersIn(words), numbersIn(mt.words))) return false;
    const wanted = valuesIn(src.words);
    const isSpelledOut = without(valuesIn(mt.words), valuesIn(words)).some(
      (lost) => wanted.length === 0 && SMALL.test(lost),
    );
    return (
      isSpelledOut || sameItems(valuesIn(mt.words), wanted) || !sameItems(valuesIn(words), wanted)
    );
  },

  warn(src, translation) {
    // Thousands may also be set off by spaces, and a date may have other separators.
    const runs = (words: Words): string[] =>
      numbersIn(words)
        .flatMap((found) => found.match(/\d+/g) ?? [])
        .map((run) => run.replace(/^0+(?=\d)/, ""));
    const missing = without(valuesIn(src), valuesIn(translation));
    if (without(runs(src), runs(translation)).length === 0) return [];
    const hasStray = without(valuesIn(translation), valuesIn(src)).length > 0;
    return numbersIn(src)
      .filter((found) => missing.includes(value(found)) && (hasStray || !SMALL.test(found)))
      .map((lost) => ({
        kind: "number",
        message: `The translation lacks the source's number ${lost}.`,
      }));
  },
};
