/** Puts the memory's one translation of a phrase where the MT chose another. */
import { groupBy, range, sameOrder } from "../../../collections/lists.js";
import { casedLike, type Rewrites } from "../../../language/grammar.js";
import { profileOf } from "../../../language/index.js";
import { piecesOf, replaced, type Span } from "../../../language/pieces.js";
import { isCapitalized } from "../../../text/case.js";
import type { Words } from "../../../text/tokenize.js";
import { hasRun } from "../store/lexicon.js";
import { spelled, type Wording } from "../store/wording.js";
import { stemOf } from "../words.js";
import { isContent, type Linked } from "./links.js";
import type { Drafted } from "./patch.js";

export interface Worded {
  readonly wording: Wording;
  /** The whole translation with it. */
  readonly words: Words;
  /** Its form or its sense is in doubt. */
  readonly isGuess: boolean;
}

const MOST_WORDS = 5;
const ENDING = 2;
const SURE_UNITS = 5;

export function createHouse(table: readonly Wording[]): (drafted: Drafted) => Worded[] {
  const entries = table.map((wording) => ({
    wording,
    words: wording.source.toLowerCase().split(" "),
  }));
  const byFirst = groupBy(entries, ({ words }) => stemOf(words[0]));
  return (drafted) =>
    drafted.source.flatMap(({ stem }, from) =>
      (byFirst.get(stem) ?? []).flatMap(({ wording, words }) => {
        const mention = { from, to: from + words.length };
        const own = drafted.source.slice(from, mention.to).map(({ word }) => word.toLowerCase());
        const isPlural = sameOrder(own, words.with(-1, `${words.at(-1)}s`));
        const old = (isPlural || sameOrder(own, words)) && rivalOf(drafted, wording, mention);
        if (!old) return [];
        const {
          options = [],
          isGuess,
          isDoubtful,
        } = rewrite(drafted, wording, old, mention, isPlural) ?? {};
        const isSettled =
          options.length === 1 &&
          !isGuess &&
          !isDoubtful &&
          !hasLikerForm(wording, drafted.mt.words, options[0], old);
        const fitting = isSettled ? options[0] : attestedForm(drafted, wording, old);
        const result = fitting ?? options[0];
        if (!result) return [];
        const isUnsure = !fitting || mayMeanOther(drafted, wording, old, result);
        return { wording, words: result, isGuess: isUnsure };
      }),
    );
}

/** An ending shows agreement, so a form that ends more as the MT's word does may be the right one. */
function hasLikerForm({ forms }: Wording, mt: Words, result: Words, old: Span): boolean {
  const [had, has] = [mt[old.to - 1], result[endIn(result, mt, old) - 1]];
  const likeness = (form: string) =>
    range(1, had.length + 1).filter((length) =>
      form.toLowerCase().endsWith(had.slice(-length).toLowerCase()),
    ).length;
  return forms.some((form) => likeness(form) > likeness(has));
}

/** Where the words end that took the place of `old`. */
const endIn = (result: Words, mt: Words, old: Span): number => old.to + result.length - mt.length;

/**
 * A phrase may have another sense here if few units show this one, or the memory has the MT's too.
 * So may a single word that the memory has beside neither of its new neighbours.
 */
function mayMeanOther(
  { mt, lexicon }: Drafted,
  wording: Wording,
  old: Span,
  result: Words,
): boolean {
  const seams = [old.from, endIn(result, mt.words, old)];
  return (
    wording.made < SURE_UNITS ||
    hasRun(lexicon, mt.words, old.to - 2, 2) ||
    lacksLead(result, wording) ||
    !(wording.source.includes(" ") || seams.some((k) => hasRun(lexicon, result, k - 1, 2)))
  );
}

/** Half of a fixed phrase may mean something else. */
const lacksLead = (words: Words, { target, after }: Wording): boolean =>
  after !== undefined &&
  !words.some(
    (word, j) =>
      word.toLowerCase() === after && stemOf(words[j + 1] ?? "") === stemOf(target.split(" ")[0]),
  );

const isInBrackets = (words: readonly Linked[], at: number): boolean =>
  words.slice(0, at).findLast(({ word }) => word === "(" || word === ")")?.word === "(";

const sharesRoot = (word: string, other: string): boolean =>
  (word.toLowerCase().match(/\p{L}{6,}/gu) ?? []).some((run) => other.toLowerCase().includes(run));

/** The MT's own translation of the phrase, if it is another: an unbroken run that translates nothing else. */
function rivalOf(
  { source, target }: Drafted,
  wording: Wording,
  { from, to }: Span,
): Span | undefined {
  const stems = wording.target.split(" ").map(stemOf);
  if (target.some((_, j) => stems.every((stem, k) => target[j + k]?.stem === stem)))
    return undefined;
  const isInside = (link: number) => from <= link && link < to;
  const isOwn = target.map((word) => isInside(word.link) && isContent(word));
  const span = { from: isOwn.indexOf(true), to: isOwn.lastIndexOf(true) + 1 };
  const run = target.slice(span.from, span.to);
  const isMixed = run.some(({ link }) => link >= 0 && !isInside(link) && isContent(source[link]));
  const leavesPart =
    to - from > 1 && target.some((word) => isInside(word.link) && !run.includes(word));
  // Words may be linked by their place alone, and yet spell out another word of the source.
  const echoes = source.some(
    (other, i) =>
      !isInside(i) &&
      ((isContent(other) && stems.includes(other.stem)) ||
        run.some(({ word, count }) => count === 0 && sharesRoot(word, other.word))),
  );
  const isElsewhere = isInBrackets(source, from) !== isInBrackets(target, span.from);
  return span.from < 0 || isElsewhere || run.length > MOST_WORDS || isMixed || leavesPart || echoes
    ? undefined
    : span;
}

/** As a glossary would, with the MT's phrase as the forbidden term. */
function rewrite(
  { src, mt, context }: Drafted,
  wording: Wording,
  span: Span,
  mention: Span,
  isPlural: boolean,
): Rewrites | undefined {
  const { grammar } = profileOf(context.languages.target);
  const pieces = piecesOf(mt.words);
  const [wanted, phrase] = [wording.target, mt.words.slice(span.from, span.to).join(" ")].map(
    spelled,
  );
  if (grammar.find(wanted, mt.words, pieces).length > 0) return undefined;
  const old = grammar.find(phrase, mt.words, pieces).find(({ from }) => from === span.from);
  const term = { source: wording.source, preferred: [wanted], forbidden: [phrase] };
  const inflection = isPlural ? "plural" : "none";
  const isRaised = isCapitalized(src.words[mention.from]);
  const found = { ...mention, term, inflection, isPlural, isCapitalized: isRaised } as const;
  return old && grammar.rewrite(mt.words, old, { phrase: wanted }, found);
}

/** The form that the memory has beside both of the MT's neighbouring words. Of several, the one that ends as the MT's does. */
function attestedForm({ mt, lexicon }: Drafted, { forms }: Wording, span: Span): Words | undefined {
  const old = mt.words[span.from];
  const fitting = forms
    .map((form) => (span.from === 0 ? casedLike(form, old, old.toLowerCase()) : form).split(" "))
    .filter((form) => {
      const words = replaced(mt.words, span, form);
      return [span.from, span.from + form.length].every((k) => hasRun(lexicon, words, k - 1, 2));
    });
  const alike = fitting.filter(([first]) => first.endsWith(old.slice(-ENDING)));
  const [form, other] = alike.length > 0 ? alike : fitting;
  return form && !other ? replaced(mt.words, span, form) : undefined;
}
