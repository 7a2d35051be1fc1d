import { agreeAttributes } from "./attributes.js";
import {
  agreeFronted,
  agreePredicate,
  agreeRelative,
  agreeResumed,
  opensClause,
} from "./clauses.js";
import { cellsOf, isAdverb, isDeterminer, isFunctionWord, isPreposition } from "./forms.js";
import { leadOf } from "./lead.js";
import { cellOf, isFeminine, isPlural } from "./rules.js";
import { type Agreement, adjectiveAt, isSubject, type Shift } from "./shift.js";
import { isInfinitive } from "./verbs.js";

/** After "have", a participle agrees with no subject in any of the four languages. */
const PERFECT =
  /^(?:h[ae]\p{L}{0,5}|t[eê]m|tinham?|ter|a|ont|av(?:ez|oir|ait|aient|ons)|aur\p{L}+)$/u;

export function agreementOf(shift: Shift): Agreement {
  const found: Agreement = { changes: new Map(), isUnsure: false };
  if (shift.was === shift.now) return found;
  const { words, noun, rules, was } = shift;
  if (isAppositive(shift)) return found;
  const { end, rivals } = agreeAttributes(shift, found);
  const isRivalled = rivals.some(({ cells }) => cells.includes(was));
  const start = words[end] === "," ? end + 1 : end;
  const relative = isRivalled ? undefined : agreeRelative(shift, start, found);
  const isClaused = relative !== undefined && !isPreposition(words[start], rules);
  if (isClaused) agreePredicate(shift, relative, found, true);
  for (const subject of subjectsOf(shift)) {
    agreePredicate(subject, end, found, false);
    if (isClaused && opensItsClause(shift)) agreeResumed(subject, relative, found);
  }
  agreeFronted(shift, found);

  const rest = words.slice(relative ?? noun.to).join(" ");
  found.isUnsure ||=
    rules.pronouns[was].test(` ${rest} `) ||
    (isPlural(was) !== isPlural(shift.now) &&
      (isClaused || (opensItsClause(shift) && /\p{L}/u.test(words[end] ?? "")))) ||
    hasLooseAgreement(shift, end, found);
  return found;
}

/** In `una de las fichas está dañada`, the predicate has the noun's gender and the pronoun's number. */
function subjectsOf(shift: Shift): Shift[] {
  if (!isSubject(shift)) return [];
  const own = shift.lead.items[0]?.isPlural;
  if (own === undefined || own === isPlural(shift.was)) return [shift];
  const [was, now] = [shift.was, shift.now].map((cell) => cellOf(isFeminine(cell), own));
  return [shift, { ...shift, was, now }];
}

/** In `l'onglet Général choisi`, all that agrees does so with the first noun. */
function isAppositive({ words, noun, lead, rules }: Shift): boolean {
  const previous = words[noun.from - 1] ?? "";
  if (lead.hasDeterminer || lead.preposition || lead.items.some(({ forms }) => forms)) return false;
  if (!/^\p{L}/u.test(previous) || isFunctionWord(previous, rules) || isInfinitive(previous, rules))
    return false;
  const outer = leadOf(words, noun.from - 1, rules);
  return outer.hasDeterminer || !!outer.preposition;
}

/** Such a noun is the subject, and no object. */
function opensItsClause(shift: Shift): boolean {
  const { words, lead, rules } = shift;
  const [first] = lead.items;
  const previous = first && !first.forms ? first.word : (words[lead.from - 1] ?? "");
  const isStart =
    !/\p{L}/u.test(previous) ||
    rules.subordinator.test(previous) ||
    rules.conjunction.test(previous);
  return isSubject(shift) && isStart;
}

/** Whether a later adjective agrees with the old noun, and may belong to no other. */
function hasLooseAgreement(shift: Shift, from: number, { changes }: Agreement): boolean {
  const { words, rules, was, now } = shift;
  const isJoined = rules.conjunction.test(words[from] ?? "");
  const isSubjectOfAll = opensItsClause(shift);
  let [isClaimed, isAfterBreak, hasPhrase] = [false, false, false];
  for (let at = from; at < words.length; at++) {
    const word = words[at];
    const forms = adjectiveAt(shift, at) ?? [];
    const cells = cellsOf(word, forms);
    // Two feminine nouns may share one adjective, which a masculine one makes masculine.
    if (isJoined && isFeminine(was) && !isFeminine(now) && cells.join() === "3" && at < from + 6)
      return true;
    const previous = words.slice(0, at).findLast((own) => !isAdverb(own, rules)) ?? "";
    const isPredicate = /^[,:(–-]$/.test(previous) || rules.copula.test(previous);
    // Other verbs link a participle to their subject too, as in `se encuentra cerrado`.
    const isLinked = !hasPhrase && !PERFECT.test(previous) && rules.participle.test(forms[0] ?? "");
    const isOpen =
      (isPredicate || (isLinked && isSubjectOfAll)) &&
      cells.includes(was) &&
      !cells.includes(now) &&
      !changes.has(at);
    if (isOpen && (isAfterBreak ? !isClaimed : isSubjectOfAll)) return true;
    const isBreak = word === "," || rules.subordinator.test(word) || rules.conjunction.test(word);
    isClaimed ||= at > from && !isBreak && opensClause(shift, at);
    hasPhrase ||= isDeterminer(word, rules) || isPreposition(word, rules);
    isAfterBreak ||= isBreak && !rules.relative.test(word);
  }
  return false;
}
