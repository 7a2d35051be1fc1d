/** A source that the memory has gets its approved translation. */

import { countItems } from "../../collections/counts.js";
import { sameOrder } from "../../collections/lists.js";
import { type Parsed, parse } from "../../language/sentence.js";
import type { Context, Surveyed } from "../../segment.js";
import { MARKUP } from "../../text/atoms.js";
import { isWord } from "../../text/origins.js";
import { isAtom, isIdeograph } from "../../text/tokenize.js";
import type { Proposal, Subject as Whole } from "../proposer.js";
import { departs } from "./departure.js";
import type { Found } from "./matches.js";
import { isMiscut, mayBeMisaligned } from "./misaligned.js";
import { retagged } from "./retag.js";
import { pluralRulesOf, type Swap, swapsBetween, transfer } from "./transfer.js";
import { countedIn } from "./words.js";

type Subject = Pick<Whole, "draft" | "text">;

/** An approved translation, made to fit the segment. */
interface Fitted extends Found {
  readonly text: string;
  readonly isDoubtful: boolean;
}

/** In words. What so short a string means depends on where it stands. */
const SHORT = 2;
const IDEOGRAPHS_A_WORD = 2;
const END = new RegExp(String.raw`((?<!\.)[.。।։۔])?((?:${MARKUP}){0,9})$`, "u");

/** Gives nothing if no match is exact, or none can be made to fit. */
export function recall(
  subject: Subject,
  src: Parsed,
  found: readonly Found[],
): Proposal | undefined {
  const exact = found.filter(({ isExact }) => isExact);
  if (exact.length === 0) return undefined;
  const { context } = subject.draft;
  const mt = subject.text.trim();
  const drafted = parse(mt, "target", context, src.raw);
  const fitted = exact.flatMap((one) => fit(one, context, src, drafted) ?? []);
  if (fitted.length === 0) return undefined;
  const { chosen, isSure } = decide(fitted, subject, src);
  const { unit, store } = chosen;
  const { words } = parse(chosen.text, "target", context, src.raw);
  const isDeparture =
    mayBeMisaligned(unit) && departs(words, { src, mt: drafted, context, lexicon: store.lexicon });
  const start = subject.text.indexOf(mt);
  const doubtful =
    !isSure ||
    chosen.isDoubtful ||
    isDeparture ||
    (subject.draft.isDisputed === true && mayBeMisaligned(unit)) ||
    mt === "" ||
    (isOneOfPlurals(subject.draft) && chosen.text !== mt);
  return {
    start,
    end: start + mt.length,
    text: chosen.text,
    origin: "memory",
    features: { exact: 1 },
    vouched: true,
    doubtful,
    final: !doubtful,
    match: chosen.match,
  };
}

/** A memory doesn't say which of a language's several plural forms it has. */
export const isOneOfPlurals = ({ plural, src, context }: Surveyed): boolean =>
  plural?.src === src &&
  pluralRulesOf(context.languages.target).resolvedOptions().pluralCategories.includes("few");

/** Where translations disagree, each test in turn keeps those that pass it, if any do. */
function decide(all: readonly Fitted[], { draft, text }: Subject, src: Parsed) {
  const mt = text.trim();
  const sharedNeighbours = ({ unit }: Fitted): number =>
    draft.neighbours?.filter((hash, k) => hash !== 0 && hash === unit.neighbours?.[k]).length ?? 0;
  const tests: ((one: Fitted) => number | boolean)[] = [
    ({ unit }) => draft.key !== undefined && unit.key === draft.key,
    sharedNeighbours,
    ({ isDoubtful }) => !isDoubtful,
    ({ match }) => match.percent,
    ({ unit }) => unit.changed ?? 0,
    ({ text: approved }) => approved === mt,
    ({ unit }) => unit.mt?.trim() === mt,
  ];
  const left = tests.reduce((some, test) => {
    const scores = some.map((one) => Number(test(one)));
    const best = Math.max(...scores);
    return some.filter((_, i) => scores[i] === best);
  }, all);

  const votes = countItems(left.map((one) => one.text));
  const most = Math.max(...votes.values());
  const chosen = left.find((one) => votes.get(one.text) === most) as Fitted;
  // Each post-edit is one editor's vote, but a memory's repeats may be mere copies.
  const isVoted = left.every(({ unit }) => unit.mt) && 2 * most > left.length;
  const isInContext = chosen.unit.key === draft.key || sharedNeighbours(chosen) === 2;
  const isSure = (votes.size === 1 || isVoted) && (isInContext || sizeOf(src) > SHORT);
  return { chosen, isSure };
}

const sizeOf = ({ words }: Parsed): number =>
  words
    .filter(isWord)
    .reduce((sum, word) => sum + (isIdeograph(word) ? 1 / IDEOGRAPHS_A_WORD : 1), 0);

function fit(found: Found, context: Context, src: Parsed, drafted: Parsed): Fitted | undefined {
  const mt = drafted.raw;
  const { source, target } = found;
  const [old, fresh] = [source, src].map(countedIn);
  const hasSameTags = sameOrder(layoutOf(source), layoutOf(src));
  if (!hasSameTags && [...source.tags, ...src.tags].some(({ kind }) => kind === "fork"))
    return undefined;
  const swaps = [
    ...old.flatMap((token, i) => swapsBetween(token, fresh[i])),
    ...(hasSameTags ? marksOf(source) : []).flatMap(({ markup }, k): Swap[] =>
      isAtom(markup) ? [[markup, marksOf(src)[k].markup]] : [],
    ),
  ];
  const approved = (hasSameTags ? target.raw : target.text).trim();
  const moved = transfer(approved, swaps, mt, context.languages.target);
  if (!moved.isComplete) return undefined;

  let text = moved.text;
  const [hadStop, hasStop] = [old.length < source.tokens.length, fresh.length < src.tokens.length];
  if (hadStop && !hasStop) text = text.replace(END, "$2").trimEnd();
  if (hasStop && !hadStop && !END.exec(text)?.[1]) {
    const stop = END.exec(mt)?.[1] ?? (isIdeograph(text.slice(-1)) ? "。" : ".");
    text += context.tokenized ? ` ${stop}` : stop;
  }
  const isDoubtful =
    moved.isDoubtful ||
    (mayBeMisaligned(found.unit) &&
      isMiscut(target.words, { src: source, mt: drafted, context, lexicon: found.store.lexicon }));
  if (hasSameTags) return { ...found, text, isDoubtful };

  // The memory doesn't show where this segment's tags go, but the MT may.
  const tagged = retagged(drafted, text, context);
  const isKept =
    tagged !== undefined &&
    sameOrder(enclosed(parse(tagged, "target", context)), enclosed(drafted));
  return { ...found, text: tagged ?? text, isDoubtful: isDoubtful || !isKept };
}

/** An entity is only a way to write a character, and each side has its own. */
const marksOf = ({ tags }: Parsed) =>
  tags.filter(({ kind, text }) => kind !== "character" || text === "\n");

/** Before which token each mark stands. A tag may be another than the old one, and a key may have moved. */
const layoutOf = (source: Parsed): string[] =>
  marksOf(source).map(({ kind, markup, at }) =>
    kind === "key"
      ? markup
      : `${isAtom(markup) ? kind : markup} ${source.tokens.filter(({ start }) => start < at).length}`,
  );

/** What each pair of tags holds, where that is not the whole text. */
const enclosed = ({ tags, text }: Parsed): string[] =>
  tags
    .filter(({ kind }) => kind === "pair")
    .map(({ from, to }) => (to - from === text.length ? "" : text.slice(from, to).toLowerCase()));
