/**
 * Keeps a near match's translation whole, where each difference between the sources has one sure
 * place in it. A translator's sentence stays sound so, where one that is mixed with the MT may not.
 */
import { range, sameOrder } from "../../../collections/lists.js";
import type { Hunk } from "../../../text/diff.js";
import { isWord } from "../../../text/origins.js";
import { isAtom, type Tokenized, type Words } from "../../../text/tokenize.js";
import { endingsOf, framed } from "./frame.js";
import { isContent } from "./links.js";
import {
  type Compared,
  type Drafted,
  type Filling,
  filled,
  type Patch,
  piecesOf,
} from "./patch.js";

/** What a difference changes in the match's translation. Gives nothing if it can't tell. */
type Placer = (difference: Hunk, compared: Compared, drafted: Drafted) => Filling[] | undefined;

/** Of a list's item: its `3`, `b` or `iv`, and any mark round that. */
const LABEL = /^(?:\P{L}+|\p{L}\.?|[ivx]{2,4}\.?)$/iu;
/** Each language sets a label off in its own way. */
const ROUND_LABEL = /[-.()[\]"'–—•]/g;
const LAST_MARK = /^[.,;:–—-]$/;

const sidesOf = ({ from, to, newFrom, newTo }: Hunk, { found }: Compared, { src }: Drafted) => [
  found.source.words.slice(from, to),
  src.words.slice(newFrom, newTo),
];

const placesOf = (phrase: Words, { words }: Tokenized): number[] =>
  range(0, words.length).filter((j) => sameOrder(words.slice(j, j + phrase.length), phrase));

function labelOf({ words }: Tokenized): Words {
  const end = words.findIndex((word) => !LABEL.test(word) || isAtom(word));
  return words.slice(0, Math.max(0, end));
}

/** Another label before the text, which both translations took over from their sources. */
const labelled: Placer = ({ to, newTo }, { found, target }, { src, mt }) => {
  const isCopied = (...sides: Tokenized[]) =>
    new Set(sides.map((side) => labelOf(side).join("").toLowerCase().replace(ROUND_LABEL, "")))
      .size === 1;
  const isInside = to <= labelOf(found.source).length && newTo <= labelOf(src).length;
  return isInside && isCopied(found.source, found.target) && isCopied(src, mt)
    ? [{ from: 0, to: labelOf(target).length, pieces: piecesOf(mt, 0, labelOf(mt).length) }]
    : undefined;
};

const endOf = ({ words }: Tokenized): number =>
  words.findLastIndex((word) => !LAST_MARK.test(word)) + 1;

/** Another mark after the text. The MT has it as the language writes it. */
const ended: Placer = ({ from, newFrom }, { found, target }, { src, mt }) =>
  from >= endOf(found.source) && newFrom >= endOf(src)
    ? [
        {
          from: endOf(target),
          to: target.words.length,
          pieces: piecesOf(mt, endOf(mt), mt.words.length),
        },
      ]
    : undefined;

/** The same words, with a hyphen for a space, and not a name that the translator copied. */
const hyphenated: Placer = (difference, compared, drafted) => {
  const sides = sidesOf(difference, compared, drafted);
  const [old, fresh] = sides.map((words) =>
    words.join(" ").replace(/(?<=\p{L}) ?- ?(?=\p{L})/gu, " "),
  );
  return old === fresh && placesOf(sides[0], compared.target).length === 0 ? [] : undefined;
};

const isName = (word: string): boolean => /[\p{Lu}\d]/u.test(word) || isAtom(word) || !isWord(word);
/** The translator copied the old name or code, and the MT the new. */
const named: Placer = (difference, compared, drafted) => {
  const [{ found, target }, { src, mt }] = [compared, drafted];
  const [old, fresh] = sidesOf(difference, compared, drafted);
  if (![old, fresh].every((side) => side.some(isWord) && side.every(isName))) return undefined;
  const [inSource, inTarget] = [found.source, target].map((side) => placesOf(old, side));
  const [copy] = placesOf(fresh, mt);
  // A translation may have its own order, so a name that recurs must change alike everywhere.
  const isAlike =
    placesOf(old, src).length === 0 && placesOf(fresh, src).length === inSource.length;
  if (copy === undefined || inSource.length !== inTarget.length) return undefined;
  if (inSource.length > 1 && !isAlike) return undefined;
  const from = inTarget[inSource.indexOf(difference.from)];
  // An article or a preposition may take its form from the name.
  const word = target.words[from - 1] ?? "";
  if (isWord(word) && !isContent({ word }) && word !== mt.words[copy - 1]) return undefined;
  const pieces = piecesOf(src, difference.newFrom, difference.newTo);
  return [{ from, to: from + old.length, pieces }, ...endingsOf(compared, drafted)];
};

/** Gives nothing if any difference has no sure place. */
export function adapt(compared: Compared, drafted: Drafted): Patch | undefined {
  const fillings: Filling[] = [];
  let adapted: Patch["adapted"] = "copied";
  for (const difference of compared.differences) {
    const given = [difference, compared, drafted] as const;
    const copied = labelled(...given) ?? ended(...given) ?? hyphenated(...given) ?? named(...given);
    const own = copied ?? framed(...given);
    if (!own) return undefined;
    if (!copied) adapted = "framed";
    fillings.push(...own);
  }
  const isIn = (one: Filling) => (other: Filling) =>
    one.to <= other.to && (one.from < other.to || one.from === other.from);
  const widest = fillings
    .sort((a, b) => a.from - b.from || b.to - a.to)
    .filter((one, k) => !fillings.slice(0, k).some(isIn(one)));
  const areApart = widest.every(({ from }, k) => k === 0 || widest[k - 1].to < from);
  return areApart ? { ...filled(compared, widest), unlocated: [], adapted } : undefined;
}
