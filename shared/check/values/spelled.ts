/** Numbers that are written in letters. */
import { listedIn, type Scanned } from "../scan.js";
import type { Piece } from "../syntax/syntax.js";
import type { Side } from "./match.js";

/** A translator may write the numbers up to this one as words. */
export const SMALL = 12;

const ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/** Many languages count centuries, chapters and kings so: `XIXe siècle`. */
function isRomanIn(prose: string, value: number): boolean {
  if (!(Number.isInteger(value) && value > 1 && value < 40)) return false;
  const numeral = "X".repeat(value / 10) + ROMAN_ONES[value % 10];
  return new RegExp(String.raw`(?<!\p{L})${numeral}(?:e|ème)?(?!\p{L})`, "u").test(prose);
}

/** Whether a text may say a value in letters. Without a list of its words, any small number may be there. */
export function isSpelledIn({ profile: { numerals }, prose }: Scanned, value: number): boolean {
  if (!Number.isInteger(value) && value !== 0.5) return false;
  if (isRomanIn(prose, value)) return true;
  if (!numerals || value <= 1) return value <= SMALL;
  const words = numerals[Math.min(value, SMALL + 1)];
  return new RegExp(String.raw`(?<!\p{L})(?:${words})`, "iu").test(prose);
}

/** A number's word on each side that the other has in no form, as `two` and `drei`. */
export function changedWords(source: Side, target: Side): [lost: Piece, extra: Piece] | undefined {
  const lackedBy = (other: Side, { prose, profile: { cardinals } }: Scanned) =>
    cardinals &&
    listedIn(prose, cardinals).find(({ text }) => {
      const value = cardinals.get(text.toLowerCase()) ?? 0;
      return (
        !other.figures.some(({ parts }) => parts.includes(value)) && !isSpelledIn(other.text, value)
      );
    });
  const lost = target.text.profile.cardinals && lackedBy(target, source.text);
  const extra = lost && lackedBy(source, target.text);
  return extra && [lost, extra];
}
