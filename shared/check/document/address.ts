import { profileOf } from "../../language/index.js";
import type { Address } from "../../segment.js";
import { type Piece, piecesOf, placeOf } from "../syntax/syntax.js";
import type { DocumentCheck } from "./delivered.js";

const QUOTATION = /["„“«»][^"„“”«»]*["“”«»]/g;

/** The first word that speaks to the reader in this form. What is quoted speaks to someone else, and `du(1)` to nobody. */
export function addressIn(text: string, language: string, form: Address): Piece | undefined {
  const pattern = profileOf(language).address?.[form];
  const words = pattern ? piecesOf(pattern, text) : [];
  if (words.length === 0) return undefined;
  const quotations = piecesOf(QUOTATION, text);
  return words.find(
    ({ start, end }) =>
      !/[/<[{=.]/.test(text[start - 1] ?? "") &&
      !/[/>\]}=(]/.test(text[end] ?? "") &&
      !quotations.some((quoted) => quoted.start < start && end < quoted.end),
  );
}

/** Flags the segments that use the rarer form. A word that the source has too is a name, such as `dir`. */
export const mixedAddress: DocumentCheck = (segments) => {
  // A style file has said which form is right.
  if (segments.some(({ warnings }) => warnings.some(({ kind }) => kind === "address"))) return [];
  const usesOf = (form: Address) => ({
    form,
    uses: segments.flatMap((segment) => {
      const word = addressIn(segment.text, segment.languages.target, form);
      return word &&
        !(segment.src.includes(word.text) && segment.src.split(/\P{L}+/u).includes(word.text))
        ? { segment, word }
        : [];
    }),
  });
  const informal = usesOf("informal");
  if (informal.uses.length === 0) return [];
  const [usual, rare] = [usesOf("formal"), informal].sort((a, b) => b.uses.length - a.uses.length);
  const others = usual.uses.length === 1 ? "1 segment is" : `${usual.uses.length} segments are`;
  return rare.uses.map(({ segment, word }) => [
    segment,
    {
      kind: "address",
      severity: "minor",
      message: `"${word.text}" is ${rare.form}, but ${others} ${usual.form}.`,
      place: placeOf(word),
    },
  ]);
};
