import type { Hunk } from "../../../text/diff.js";
import { isWord } from "../../../text/origins.js";
import type { Replacement } from "../../../text/replace.js";
import { retagged } from "../retag.js";
import { type Drafted, type Piece, pieceOf } from "./patch.js";

/** Writes a stretch of a rewording into the MT. Gives nothing if the MT's markup finds no place. */
export function written(
  { mt, context }: Drafted,
  pieces: readonly Piece[],
  { from, to, newFrom, newTo }: Hunk,
): Replacement | undefined {
  const fresh = pieces.slice(newFrom, newTo);
  // With the MT's word on either side, so that the spaces next to them are decided here too.
  const [first, last] = [Math.max(0, from - 1), Math.min(mt.words.length, to + 1)];
  const kept = (j: number, k: number): Piece => ({
    ...(pieces[k] ?? pieceOf(mt, j)),
    surface: pieceOf(mt, j).surface,
    ...(!isWord(mt.words[j]) && j < from && { gaps: pieceOf(mt, j).gaps }),
  });
  const all = [
    ...(from > 0 ? [kept(from - 1, newFrom - 1)] : []),
    ...fresh,
    ...(to < mt.words.length ? [kept(to, newTo)] : []),
  ];
  const middle = all.map(
    (piece, k) => (k > 0 ? gapBetween(all[k - 1], piece) : "") + piece.surface,
  );
  const plain =
    mt.text.slice(0, mt.tokens[first].start) +
    middle.join("") +
    mt.text.slice(mt.tokens[last - 1].end);
  const text = retagged(mt, plain, context);
  return text === undefined ? undefined : narrowed(mt.raw, text);
}

/** Two words that were not neighbours touch only if one is a mark that touched its own neighbour. */
function gapBetween(left: Piece, right: Piece): string {
  if (/[([{'’"„“«/–¿¡]$/.test(left.surface) && left.gaps[1] !== " ") return left.gaps[1];
  if (!left.old === !right.old && left.at + 1 === right.at) return right.gaps[0];
  return /^[\p{P}%]/u.test(right.surface) && !/^[([{„«]/.test(right.surface) ? right.gaps[0] : " ";
}

/** The whole words of a text that must be replaced to make another. */
function narrowed(before: string, after: string): Replacement {
  let [start, tail] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (start < shortest && before[start] === after[start]) start++;
  while (start > 0 && /\S/.test(before[start - 1])) start--;
  while (start + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (tail > 0 && /\S/.test(before[before.length - tail])) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
