import { VERBS } from "./lexicon.js";

export const PARTICLE =
  "zusammen|zurück|herunter|heraus|hervor|heran|hinzu|hinaus|voraus|überein|sicher|fertig|wahr|nieder|weiter|wieder(?=her)her|bereit(?!en)|hoch|fest|fort|frei|statt|teil|nach|auf|aus|ein|mit|vor|weg|her|hin|los|dar|bei|ab|an|zu";
/** These are separable in some verbs and not in others. */
const UNSURE = /^(?:um|durch|wi(?:e)?der(?!her)|voll|miss)|^(?:dürf|könn|mög|müss|woll)en$/;
const INSEPARABLE =
  /^(?:be|ge|er|ver|zer|ent|emp|über|unter|hinter)(?=.*[aeiouäöü].*(?:en|[lr]n)$)/;
/** How a German verb can begin, so that `antworten` is not `an` and `tworten`. */
const BASE =
  /^(?:sch[lmnrw]?|s[pt]r?|pf?[lr]?|[bfgk][lr]|kn|[dt]r|zw|qu|ch|[bdfghj-nr-tvwz])?[aeiouäöü].*(?:en|[lr]n)$/;
/** A longer stem may hide a particle that is not listed, or be a loanword. */
const PLAIN = /^[^aeiouäöü]*[aeiouäöü]+[^aeiouäöü]*(?:(?:ig|lich|ent)*en|e[lr]n)$|ieren$/;
const SEPARABLE = new RegExp(`^(?:${PARTICLE})`);

const IRREGULAR = new Map(
  VERBS.split(/,\s+/).map((entry) => [entry.split(" ")[0], entry.split(" ").slice(1)]),
);

/** Common verbs whose one object is in the dative. */
const DATIVE =
  /^(?:(?:weiter|aus)?helfen|(?:nach)?folgen|danken|antworten|gefallen|gehören|(?:ver|miss)?trauen|(?:zu|bei)stimmen|(?:wider|ent)sprechen|beitreten|dienen|ähneln|gleichen|schaden|nützen|fehlen|genügen|begegnen|gratulieren|zuhören|zusehen|ausweichen|vorbeugen|unterliegen|gehorchen|assistieren|verzeihen|beiwohnen|nachkommen)$/i;

export const takesDative = (infinitive: string): boolean => DATIVE.test(infinitive);

export interface Verb {
  /** Empty if the verb does not come apart. The other forms are without it. */
  readonly particle: string;
  readonly infinitive: string;
  readonly third: string;
  readonly participle: string;
  /** If not, only its infinitive at the end of a clause can be trusted. */
  readonly isSure: boolean;
}

export const isInfinitive = (word: string): boolean => /^\p{Ll}{2,}(?:en|e[lr]n)$/u.test(word);

export function verbOf(word: string): Verb {
  const start = IRREGULAR.has(word) ? "" : (SEPARABLE.exec(word)?.[0] ?? "");
  const rest = word.slice(start.length);
  const isLoan = /^a[bn][aeiou].*ieren$/.test(word);
  const particle = BASE.test(rest) && !isLoan ? start : "";
  const infinitive = word.slice(particle.length);
  const prefix = IRREGULAR.has(infinitive) ? "" : (INSEPARABLE.exec(infinitive)?.[0] ?? "");
  const base = infinitive.slice(prefix.length);
  const [third, participle] = IRREGULAR.get(base) ?? weakParts(base);
  return {
    particle,
    infinitive,
    third: prefix + third,
    participle:
      prefix +
      (prefix && participle.startsWith("ge") && !/^ge.*ieren$/.test(base)
        ? participle.slice(2)
        : participle),
    isSure: !UNSURE.test(word) && (prefix !== "" || IRREGULAR.has(base) || PLAIN.test(base)),
  };
}

function weakParts(verb: string): string[] {
  const stem = verb.replace(/e?n$/, "");
  const weak = stem + (/(?:[dt]|(?:[^aeiouäöülrhmn]|ch)[mn])$/.test(stem) ? "et" : "t");
  return [weak, /[aeiouäöüy].*ieren$/.test(verb) ? weak : `ge${weak}`];
}

/** Each form of a verb that is written as one word, by its name. */
export function joinedForms({ particle, infinitive, third, participle }: Verb) {
  return {
    infinitive: particle + infinitive,
    third: particle + third,
    participle: particle + participle,
    present: `${particle}${infinitive}d`,
    zu: particle ? `${particle}zu${infinitive}` : `zu ${infinitive}`,
  };
}
