import { capitalized, isCapitalized } from "../../text/case.js";
import { formOf, type Grammar, isUntranslatable } from "../grammar.js";
import { isDeterminer, looksAdjectival } from "./agreement.js";
import { isFunctionWord, opensSentence, PREPOSITIONS } from "./clause.js";
import { find } from "./find.js";
import { isListedSingular, nounOf } from "./nouns.js";
import { gendersAt, parse, rewriteNoun } from "./rewrite-noun.js";
import { rewriteAdjective, rewriteVerb } from "./rewrite-verb.js";
import { isNoun, rivals, standsAsNoun } from "./rivals.js";
import { isInfinitive, takesDative } from "./verbs.js";

/** Some glossaries give every term a capital, verbs too. */
const canBeVerb = (phrase: string): boolean =>
  isInfinitive(phrase) || (isInfinitive(phrase.toLowerCase()) && !isListedSingular(phrase));

export const german: Grammar = {
  find,
  isNoun,
  classOf: (phrase) => (isNoun(phrase) ? "noun" : undefined),
  genderOf(phrase) {
    const { gender, isListed } = nounOf(parse(phrase).head);
    return isListed ? gender : undefined;
  },
  gendersAt,

  /** Any word may be a noun, but for those that a noun's place is told by. */
  recased: (words) =>
    words.map((word, i) => {
      const lower = word.toLowerCase();
      const isNominal = nounOf(lower).isListed;
      const previous = words[i - 1]?.toLowerCase() ?? "";
      const isLed =
        isDeterminer(previous) || looksAdjectival(previous) || PREPOSITIONS.has(previous);
      const isLast = !/\p{L}/u.test(words[i + 1] ?? "");
      const isOther =
        (isFunctionWord(lower) && lower !== "sie") ||
        isDeterminer(lower) ||
        (!isNominal && (isLast ? !isLed && isInfinitive(lower) : looksAdjectival(lower)));
      return isOther && i > 0 ? lower : lower.replace(/(?<=^|-)./gu, capitalized);
    }),

  /** A word gives way only to one of its own class, since anything else needs a new sentence. */
  rewrite(words, old, wanted, mention) {
    const { phrase, gender, wordClass } = wanted;
    const isNominal = isCapitalized(formOf(words, old)) && !opensSentence(words, old.from);
    const isCompound = old.before !== "" || old.after !== "";
    const arePlurals = isNoun(phrase) && standsAsNoun(words, old) && mention.isPlural;
    if (
      wordClass !== "noun" &&
      canBeVerb(old.phrase) &&
      canBeVerb(phrase) &&
      isNoun(old.phrase) === isNoun(phrase) &&
      !arePlurals
    ) {
      const found = isCompound ? undefined : rewriteVerb(words, old, phrase);
      return found && { ...found, isDoubtful: takesDative(old.phrase) !== takesDative(phrase) };
    }
    if (isNoun(phrase) || isUntranslatable(mention.term)) {
      const isSameClass =
        isNoun(old.phrase) && standsAsNoun(words, old) && old.particle === undefined;
      return isSameClass ? rewriteNoun(words, old, wanted, mention) : undefined;
    }
    // Some glossaries give no term a capital, nor a noun.
    if (
      isNominal &&
      !isNoun(old.phrase) &&
      !/ /.test(phrase + old.phrase) &&
      (wordClass
        ? wordClass === "noun"
        : (gender ?? nounOf(phrase).gender) && !isInfinitive(phrase))
    )
      return rewriteNoun(
        words,
        { ...old, phrase: capitalized(old.phrase) },
        { ...wanted, phrase: capitalized(phrase) },
        mention,
      );
    const isOther = (text: string): boolean =>
      !isNoun(text) && !isInfinitive(text.split(" ").at(-1) ?? "");

    return isOther(phrase) && isOther(old.phrase) && !isCompound && !isNominal
      ? rewriteAdjective(words, old, phrase)
      : undefined;
  },

  rivals,
};
