import { anyWord, countingFromTwo, type Described, firstWords, wholeWords } from "../profile.js";
import { FRENCH } from "../romance/french.js";
import { romanceGrammar } from "../romance/index.js";

export const fr: Described = () => ({
  abbreviation: /^(?:[b-z]|MM|Mme|etc|cf|art|av|env|ex)$/,
  apostrophe: "ends",
  quotes: ["«", "»"],
  negation: anyWord("pas|jamais|rien|aucune?|sans|non"),
  negative: anyWord(
    String.raw`i[nm]\p{L}+[ai]bles?`,
    String.raw`ne(?= (?:\p{L}+ )?(?:peu[tv]|p[ou]u|sa[iu]))\p{L}*`,
    String.raw`n(?:e|['’]\p{L}+)(?= [^.;:]{0,60}(?:plus|qu|guère|personne))|ni|nul(?:le)?s?`,
    String.raw`in(?!s[ét]|for|t[eér]|di[qc]|clu|dex|itia)\p{L}{4,}`,
    String.raw`i(?:mpos|mpr|mpa|mm|ll|rr|gnor)\p{L}+`,
    String.raw`(?:dés|décon|interdi|éch[eo]|manqu|absen|évit|empêch|refus|exclu|omi|erreur|erron|mauvais|vide|seul|unique|défaut|contre-indiq)\p{L}*`,
    "sauf|hors|moins|peu|sinon|lieu|plutôt",
  ),
  translation: /tradu[ci]|localis/iu,
  expansion: 1.17,
  courtesy: firstWords(
    "voici|voilà|bien sûr|certainement|remarque|note|j['’]espère|n['’]hésite[sz]? pas",
    "(?:je suis )?désolée?|en tant qu['’]ia|je ne peux|j['’]ai",
  ),
  cardinals: countingFromTwo("deux trois quatre cinq six sept huit neuf dix onze douze"),
  numerals:
    "zéro|nul|aucun,un|premi|seul,deux|second|double|demi|moitié,trois|tiers|tripl,quatr|quart,cinq,six,sept,huit,neu[fv],dix|décim|décenn,onz,douz|midi|minuit,treiz|quatorz|quinz|seiz|dix-|vingt|trent|quarant|cinquant|soixant|cent|mill|demi".split(
      ",",
    ),
  telltales: new Set(
    "les est une dans pour avec vous sont cette être pas sur aux qui peut été votre vos ces mais ou au du et ne à".split(
      " ",
    ),
  ),
  address: {
    formal: wholeWords("vous|votre|vos|veuillez", "i"),
    informal: wholeWords("tu|toi|te|ta|tes", "i"),
  },
  genderForm: /\p{L}+(?:[·⋅]\p{Ll}+)+|\p{L}+\((?:[nl]?e|rice|euse)s?\)/gu,
  grammar: romanceGrammar(FRENCH),
});
