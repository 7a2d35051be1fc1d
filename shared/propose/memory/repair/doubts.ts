/** The meaning is the new source's. These rules hold whatever the trees say. */

import { range } from "../../../collections/lists.js";
import { isCapitalized } from "../../../text/case.js";
import { isWord } from "../../../text/origins.js";
import { isIdeograph, type Words } from "../../../text/tokenize.js";
import { departs, isAlien } from "../departure.js";
import { isMiscut } from "../misaligned.js";
import { SURE } from "../search.js";
import { hasRun } from "../store/lexicon.js";
import type { Rewording } from "./evidence.js";
import { BELONGS, beyond, type Exchange, isFoundedIn, isWithin, NEAR } from "./exchange.js";
import { isContent, type Linked } from "./links.js";

/** It would change the meaning, or break the sentence, and is not offered. */
export const isWrong = (exchange: Exchange): boolean =>
  [bringsOld, losesNew, repeats, doubles, recases, joinsBadly].some((rule) => rule(exchange));

/** The alignment is in doubt, so it is only suggested. */
export const isDoubtful = (exchange: Exchange): boolean =>
  !(isAccounted(exchange) || isTranslators(exchange)) ||
  [
    drops,
    dropsSmall,
    swapsHead,
    displacesFirst,
    mayDouble,
    strays,
    movesNew,
    addsNearUnknown,
    turnsOnNew,
    cutsWords,
    recasesStart,
    abbreviates,
  ].some((rule) => rule(exchange));

/**
 * All of an adapted match is a translator's sentence, unless the MT's words stand in it. So it is in
 * doubt only if it has much more or less than the source, as a badly aligned unit has.
 */
export function isSound(exchange: Exchange): boolean {
  const { drafted, rewording, leaving, uncovered, unfounded } = exchange;
  if (!rewording.adapted || (rewording.found?.similarity ?? 0) < SURE || cutsWords(exchange))
    return false;
  const words = rewording.pieces.map(({ word }) => word);
  if (isMiscut(words, drafted) || departs(words, drafted)) return false;
  if (recasesStart(exchange) || abbreviates(exchange)) return false;
  if (rewording.adapted === "framed") return isAccounted(exchange) && !drops(exchange);
  return (
    uncovered.length <= 2 * unfounded.length + 1 &&
    unfounded.length <= leaving.length &&
    !unfounded.some((one) => /\d/.test(one.word) || isAlien(one)) &&
    !drops(exchange)
  );
}

/** The lexicon accounts for each of its words, so it can stand beside another rewording's changes. */
export const isAccounted = ({ uncovered, unfounded }: Exchange): boolean =>
  uncovered.length + unfounded.length === 0;

const hasSeam = ({ pieces }: Rewording, from: number, to: number): boolean =>
  range(from - 1, to + 1).some((j) => pieces[j]?.isAtSeam);

/**
 * Where the sources agree, a translator's words may come in even if the lexicon can't account for
 * them, unless their like may be hidden in a change that is left out.
 */
function isTranslators(exchange: Exchange): boolean {
  const { span, drafted, rewording, leaving, unfounded, uncovered } = exchange;
  const others = rewording.changes.filter(({ from, to }) => to < span.from || span.to < from);
  return (
    (rewording.found?.similarity ?? 0) >= SURE &&
    rewording.unlocated.length + uncovered.length === 0 &&
    unfounded.length <= leaving.length &&
    !unfounded.some(isAlien) &&
    others.every(({ from, to, newFrom, newTo }) =>
      beyond(drafted.target.slice(from, to), rewording.target.slice(newFrom, newTo)).every(
        isFoundedIn(drafted),
      ),
    )
  );
}

/** A word comes in that may translate what only the old source had. */
function bringsOld({ rewording, coming, unfounded }: Exchange): boolean {
  const { pieces, target, differences } = rewording;
  return (
    coming.some((word) => (pieces[target.indexOf(word)].old?.gone ?? 0) > BELONGS) ||
    unfounded.some((word) => {
      const j = target.indexOf(word);
      return isWithin(differences, word.link, NEAR) || hasSeam(rewording, j, j + 1);
    })
  );
}

/** A word goes that may translate what only the new source has. */
function losesNew({ rewording: { differences }, leaving }: Exchange): boolean {
  return leaving.some(({ chances }) =>
    chances.some((p, i) => p > BELONGS && isWithin(differences, i)),
  );
}

/** A word would stand more often than it does in the MT or in the match. */
function repeats({ drafted, rewording, added, kept }: Exchange): boolean {
  const result = [...kept, ...added].map(({ word }) => word);
  return added.some(({ word }) => {
    const countIn = (words: Words = []) => words.filter((own) => own === word).length;
    const most = Math.max(1, countIn(drafted.mt.words), countIn(rewording.found?.target.words));
    return word.length > 2 && countIn(result) > most;
  });
}

/** The words that come for a source word whose translation is not among those that go. */
const extraIn = ({ coming, removed }: Exchange): Linked[] =>
  coming.filter(({ link }) => link >= 0 && !removed.some(({ chances }) => chances[link] > BELONGS));

/** A source word would be translated twice. */
function doubles(exchange: Exchange): boolean {
  const kept = exchange.kept.filter(isContent);
  return extraIn(exchange).some(({ link }) => kept.some((word) => word.link === link));
}

/** A word of the MT that the memory doesn't know may already say what is added. */
function mayDouble(exchange: Exchange): boolean {
  const { drafted, coming, leaving, kept } = exchange;
  const isAllKnown = kept.filter(isContent).every(isFoundedIn(drafted));
  return coming.length > leaving.length && extraIn(exchange).length > 0 && !isAllKnown;
}

/** A word makes way for one that translates something else. */
function strays(exchange: Exchange): boolean {
  return exchange.leaving.length > 0 && extraIn(exchange).length > 0;
}

/** A lone letter, as in a list's `b)`, keeps its case. */
function recases({ removed, added }: Exchange): boolean {
  return removed.some(
    ({ word }) =>
      word.length === 1 &&
      added.some((one) => one.word !== word && one.word.toLowerCase() === word),
  );
}

/** The line would begin in another case than its source and its MT do, as a unit from inside a sentence does. */
function recasesStart({ span, drafted: { src, mt }, added }: Exchange): boolean {
  const fresh = added.map(({ word }) => word);
  const result = mt.words.toSpliced(span.from, span.to - span.from, ...fresh);
  const [given, had, has] = [src.words, mt.words, result].map((words) =>
    isCapitalized(words.find((word) => /^\p{L}/u.test(word))),
  );
  return given === had && has !== had;
}

const isAbbreviation = (word = ""): boolean => /\p{Lu}{2}/u.test(word);

/** An abbreviation would come for a word that is none. It may name what only the old source was about. */
function abbreviates({ drafted: { src }, coming }: Exchange): boolean {
  return coming.some(
    ({ word, link }) =>
      isAbbreviation(word) && !src.raw.includes(word) && !isAbbreviation(src.words[link]),
  );
}

/** Words from two texts may not agree, unless a person has written them side by side, or the second starts a new phrase. */
function joinsBadly({ span, drafted: { mt, src, lexicon }, rewording, added }: Exchange): boolean {
  const words = mt.words.toSpliced(
    span.from,
    span.to - span.from,
    ...added.map(({ word }) => word),
  );
  const isName = (word = "") => isWord(word) && src.words.includes(word);
  function joinsWell(k: number): boolean {
    const [left, right] = [words[k - 1], words[k]];
    return (
      hasRun(lexicon, words, k - 1, 2) ||
      mt.words.some((word, j) => word === right && mt.words[j - 1] === left) ||
      (isContent({ word: left ?? "" }) && !isContent({ word: right ?? "" })) ||
      (left !== right && (isName(left) || isName(right)))
    );
  }
  // House wording has been through the grammar.
  return !!rewording.found && !range(span.from, span.from + added.length + 1).every(joinsWell);
}

/** More words and names go, or far longer ones, than those that come could stand for, even as compounds. */
function drops({ drafted, removed, added, kept, coming }: Exchange): boolean {
  const isName = ({ word }: Linked) => /^\p{Lu}/u.test(word) && drafted.src.words.includes(word);
  const stems = new Set([...added, ...kept].map(({ stem }) => stem));
  const dropped = removed.filter(
    (one) => (isContent(one) || isName(one)) && /\p{L}/u.test(one.word) && !stems.has(one.stem),
  );
  const lettersIn = (words: readonly Linked[]) =>
    words.reduce((sum, { word }) => sum + word.length, 0);
  return dropped.length > 2 * coming.length || lettersIn(dropped) > 3 * lettersIn(added);
}

/** The share of two small words' use from which they are each other's one translation, as those for "or" and "not" are. */
const FIRM = 0.5;

/** Such a word goes, or a comma that the MT's grammar may need. */
function dropsSmall({ drafted: { source, target }, removed, added }: Exchange): boolean {
  if (added.length === 0 && removed.some(({ word }) => word === ",")) return true;
  return removed.some(
    (one) =>
      isWord(one.word) &&
      !isContent(one) &&
      one.link >= 0 &&
      Math.min(one.explained[one.link], source[one.link].explained[target.indexOf(one)]) > FIRM &&
      !added.some(({ word, link }) => link === one.link && isWord(word)),
  );
}

/** No ending is as long as this. */
const WORD_LETTERS = 4;

/** Two compounds that start alike pass for one word, but may end in different ones. */
function swapsHead({ removed, added }: Exchange): boolean {
  const differ = (a: string, b: string) =>
    !a.startsWith(b.slice(0, -WORD_LETTERS)) && !b.startsWith(a.slice(0, -WORD_LETTERS));
  return removed.some(
    (old) =>
      !added.some(({ word }) => word === old.word) &&
      added.some(
        ({ stem, word }) => stem === old.stem && differ(word.toLowerCase(), old.word.toLowerCase()),
      ),
  );
}

/** The MT's first word would keep its capital in the middle of the sentence. */
function displacesFirst({ span, added, kept }: Exchange): boolean {
  return span.to === 0 && added.some(({ word }) => isWord(word)) && isCapitalized(kept[0].word);
}

/** The MT's words for what is new would move to where the match had others. */
function movesNew({ span, rewording: { found, changes, pieces } }: Exchange): boolean {
  const own = changes.filter(({ from, to }) => span.from <= from && to <= span.to);
  const added = own.flatMap(({ newFrom, newTo }) => pieces.slice(newFrom, newTo));
  return !!found && added.some((piece) => !piece.old && isContent(piece));
}

/** Words are added beside a difference whose own words were not found. */
function addsNearUnknown({ rewording: { unlocated }, coming, leaving }: Exchange): boolean {
  return (
    coming.length > leaving.length && coming.some(({ link }) => isWithin(unlocated, link, NEAR))
  );
}

/** The small words beside a new phrase depend on it, as may any ending after it, and the match never saw it. */
function turnsOnNew({ span, rewording, removed, coming }: Exchange): boolean {
  const { differences } = rewording;
  const isNew = removed.some(({ link }) => isWithin(differences, link));
  const follows = removed.some(
    (one) => isContent(one) && differences.some(({ newFrom }) => newFrom < one.link),
  );
  return coming.length === 0 && (isNew || follows || hasSeam(rewording, span.newFrom, span.newTo));
}

/** Each ideograph is a token here, so a difference might take half of a word. */
function cutsWords({ drafted, removed, added }: Exchange): boolean {
  return [...drafted.source, ...removed, ...added].some(({ word }) => isIdeograph(word));
}
