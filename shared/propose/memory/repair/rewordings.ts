/** The other translations that a memory has for a segment. */

import { distinctBy } from "../../../collections/distinct.js";
import { type Parsed, parse } from "../../../language/sentence.js";
import type { Context } from "../../../segment.js";
import { hunks } from "../../../text/diff.js";
import { spliceWords } from "../../../text/splice.js";
import type { Found } from "../matches.js";
import { LONGEST } from "../search.js";
import type { Lexicon } from "../store/lexicon.js";
import { adapt } from "./adapt.js";
import { type Evidence, evidenceFor, type Rewording, witnessOf } from "./evidence.js";
import type { Worded } from "./house.js";
import { linkWords } from "./links.js";
import { compare, type Drafted, type Patch, patch, pieceOf } from "./patch.js";

/** A rewording, with the evidence for each of its changes. */
export interface Argued extends Rewording {
  readonly evidence: readonly Evidence[];
  readonly isGuess?: boolean;
}

const MOST_PATCHED = 5;

const asks = ({ words }: Parsed): boolean => words.includes("?");
const isAlignable = ({ words }: Parsed): boolean => words.length > 0 && words.length <= LONGEST;

/** Gives nothing for a segment that is too long to align. */
export function draftedOf(
  src: Parsed,
  mt: Parsed,
  context: Context,
  lexicon: Lexicon,
): Drafted | undefined {
  if (!isAlignable(src) || !isAlignable(mt)) return undefined;
  return { src, mt, context, lexicon, ...linkWords(lexicon, src.words, mt.words) };
}

export function rewordingOf(drafted: Drafted, patched: Patch): Rewording {
  const words = patched.pieces.map(({ word }) => word);
  return {
    ...patched,
    ...linkWords(drafted.lexicon, drafted.src.words, words),
    changes: hunks(drafted.mt.words, words),
  };
}

export const usable = (matches: readonly Found[]): Found[] =>
  distinctBy(
    matches.filter(({ source, target }) => isAlignable(source) && isAlignable(target)),
    ({ target }) => target.text,
  ).distinct;

export function rewordingsOf(
  drafted: Drafted,
  near: readonly Found[],
  worded: readonly Worded[],
): Argued[] {
  const { mt, src, context } = drafted;
  const patches = [
    // A question is built otherwise than a statement.
    ...near
      .filter(({ source }) => asks(source) === asks(src))
      .slice(0, MOST_PATCHED)
      .map((found) => {
        const compared = compare(found, drafted);
        return { found, ...(adapt(compared, drafted) ?? patch(compared, drafted)) };
      }),
    ...worded.map(({ words, ...own }) => {
      const { text } = spliceWords(mt, words, src, context.tokenized ? undefined : ['"', '"']);
      const written = parse(text, "target", context);
      const pieces = written.words.map((_, j) => pieceOf(written, j));
      return { ...own, pieces, differences: [], unlocated: [], soundness: 1 };
    }),
  ];
  const witnesses = near.map(witnessOf);
  return patches
    .filter(({ pieces }) => pieces.length > 0)
    .map((patched) => {
      const rewording = rewordingOf(drafted, patched);
      return { ...rewording, evidence: evidenceFor(drafted, rewording, witnesses) };
    });
}
