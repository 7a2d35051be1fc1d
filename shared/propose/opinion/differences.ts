/** Splits a second translation into differences from a text, each of which can be taken alone. */

import { profileOf } from "../../language/index.js";
import type { Context, Place } from "../../segment.js";
import { type Hunk, hunks } from "../../text/diff.js";
import { similarity } from "../../text/origins.js";
import { QUOTE, type QuoteStyle, quotesIn, quotesPairUp } from "../../text/quotes.js";
import { type Replacement, revised } from "../../text/replace.js";
import { splitAtSpaces, type Token, type Tokenized, tokenize } from "../../text/tokenize.js";
import { cutsOf, type Worded } from "./dependence.js";
import { isFuller } from "./fuller.js";

export interface Difference extends Replacement {
  /** The tokens that it takes out and puts in. */
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export interface Split {
  /** In order. They do not overlap. */
  readonly parts: readonly Difference[];
  /** All the parts as one, if there are several. */
  readonly whole?: Difference;
}

type Change = Worded & Difference;

/** Below this, the words that two texts share are chance, and no frame to mix them in. */
const LEAST_SIMILARITY = 0.5;
/** It bounds the work on one segment. */
const MAX_PARTS = 24;

/**
 * `mt` is the text before other proposers changed it. Where the alternative only agrees with that,
 * it says nothing against their changes.
 */
export function split(text: string, alternative: string, mt: string, context: Context): Split {
  const [before, given] = [text, alternative].map((side) => read(side, context));
  const isAlike = similarity(before.words.join(" "), given.words.join(" ")) >= LEAST_SIMILARITY;
  const quotes =
    (isAlike && quotesIn(text)) || (/[„“”«»]/.test(alternative) ? undefined : context.quotes);
  const after = quotes && !context.tokenized ? read(requoted(given, quotes), context) : given;
  if (alternative === mt || before.tokens.length === 0 || after.tokens.length === 0)
    return { parts: [] };
  const all = { from: 0, to: before.words.length, newFrom: 0, newTo: after.words.length };
  const changes = isAlike ? changesOf(before, after) : [changeOf(before, after, all)];

  const undoing = new Set(mt === text ? [] : changesOf(before, read(mt, context)).map(keyOf));
  const cuts = cutsOf(changes, before.words, isFuller(context));
  const step = Math.ceil((cuts.length + 1) / MAX_PARTS);
  const edges = [0, ...cuts.filter((_, i) => (i + 1) % step === 0), changes.length];
  const groups = edges
    .slice(1)
    .map((to, i) => changes.slice(edges[i], to))
    .filter((group) => group.length > 0 && !group.some((change) => undoing.has(keyOf(change))));
  return {
    parts: groups.map((group) => joined(group, text)),
    whole: groups.length > 1 ? joined(groups.flat(), text) : undefined,
  };
}

/** Tags are tokens too, and a quote is spelled as it stands, so that none is taken for its partner. */
function read(text: string, { languages, tokenized }: Context): Tokenized {
  const tokens = tokenized ? splitAtSpaces(text) : tokenize(text, profileOf(languages.target));
  const words = tokens.map((token) => (token.text === QUOTE ? text[token.start] : token.text));
  return { text, tokens, words };
}

const keyOf = ({ from, to, added }: Change): string => [from, to, ...added].join(" ");

/** With these quotes, if its own pair up. */
function requoted({ text, tokens }: Tokenized, [open, close]: QuoteStyle): string {
  if (!quotesPairUp({ text, tokens, words: tokens.map((token) => token.text) })) return text;
  const marks = tokens.filter((token) => token.text === QUOTE);
  return revised(
    text,
    marks.map((mark, i) => ({ ...mark, text: i % 2 === 0 ? open : close })),
  );
}

const changesOf = (before: Tokenized, after: Tokenized): Change[] =>
  hunks(before.words, after.words).map((hunk) => changeOf(before, after, hunk));

function changeOf(before: Tokenized, after: Tokenized, hunk: Hunk): Change {
  const { start, end } = between(before.tokens, hunk.from, hunk.to);
  const other = between(after.tokens, hunk.newFrom, hunk.newTo);
  const [old, fresh] = [before.text.slice(start, end), after.text.slice(other.start, other.end)];
  // Where both have a space at an edge, the text's own stays: it may be a line break, or one that must not break.
  const lead = Math.min(...[old, fresh].map((side) => side.length - side.trimStart().length));
  const trail = Math.min(
    ...[old, fresh].map((side) => side.length - lead - side.slice(lead).trimEnd().length),
  );
  return {
    ...hunk,
    start: start + lead,
    end: end - trail,
    text: fresh.slice(lead, fresh.length - trail),
    removed: before.words.slice(hunk.from, hunk.to),
    added: after.words.slice(hunk.newFrom, hunk.newTo),
  };
}

/** From the end of the token before `from` to the start of the one at `to`, but never past the first or last. */
const between = (tokens: readonly Token[], from: number, to: number): Place => ({
  start: tokens[from - 1]?.end ?? tokens[0].start,
  end: tokens[to]?.start ?? tokens[tokens.length - 1].end,
});

function joined(group: readonly Change[], text: string): Difference {
  const [{ start }, { end }] = [group[0], group[group.length - 1]];
  const inside = group.map((one) => ({ ...one, start: one.start - start, end: one.end - start }));
  return {
    start,
    end,
    text: revised(text.slice(start, end), inside),
    removed: group.flatMap(({ removed }) => removed),
    added: group.flatMap(({ added }) => added),
  };
}
