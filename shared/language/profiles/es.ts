import { anyWord, countingFromTwo, type Described, firstWords, wholeWords } from "../profile.js";
import { romanceGrammar } from "../romance/index.js";
import { SPANISH } from "../romance/spanish.js";

export const es: Described = ({ region }) => ({
  separatorsVary: !region,
  abbreviation: /^(?:Sra?|Srta|Dra?|Uds?|Av|etc|pág|núm|aprox|ej)$/,
  quotes: ["«", "»"],
  negation: anyWord("no|nunca|jamás|nada|nadie|ningún|ningun[ao]s?|sin(?! embargo| duda)|tampoco"),
  negative: anyWord(
    String.raw`i[nm]\p{L}+[ai]bles?`,
    String.raw`ni|in(?!s[et]|for|t[er]|di[cq]|clu|ici)\p{L}{4,}`,
    String.raw`i(?:mpos|mpr|mpid|mped|l[ei]g|rr|gnor)\p{L}+`,
    String.raw`(?:des|prohib|fall|falt|carec|ausen|evit|rechaz|deneg|exclu|omit|err[oó]|vací|nul)\p{L}*`,
    "s[oó]lo|salvo|excepto|menos|fuera|mal|sino",
  ),
  translation: /traduc|traduj|localiz/iu,
  expansion: 1.14,
  courtesy: firstWords(
    "aquí (?:está|tienes?)|claro|por supuesto|nota|espero|lo siento|como (?:ia|modelo)",
    "no puedo|avísa?e?me|si necesitas?",
  ),
  cardinals: countingFromTwo("dos tres cuatro cinco seis siete ocho nueve diez once doce"),
  numerals:
    "cero|ning,un|primer,dos|segund|ambos|ambas|doble|medi|mitad,tres|terc|tripl,cuatr|cuart,cinc|quint,seis|sext,siete|sépt,ocho|octav,nueve|noven,diez|d[eé]c,once,doce|medi,trece|catorce|quince|dieci|veint|treint|\\p{L}+enta|cien|mil".split(
      ",",
    ),
  telltales: new Set(
    "el los las y puede hay pero muy cuando también usted sus debe fue están más".split(" "),
  ),
  address: {
    formal: wholeWords("usted", "i"),
    informal: wholeWords("t[úi]|te|tus?|tuy[ao]s?|contigo|puedes|quieres|tienes|debes|estás", "i"),
  },
  grammar: romanceGrammar(SPANISH),
});
