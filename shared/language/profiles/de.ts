import { ADDRESS } from "../german/address.js";
import { german } from "../german/index.js";
import { WORD_RULES } from "../german/words.js";
import { anyWord, countingFromTwo, type Described, firstWords } from "../profile.js";

/** Common words that have ß wherever it is written. */
const SWISS = /gr[oö]ss|schliess|mässig|ausser|heisst|strasse|\bweiss|fliess|gemäss/i;

export const de: Described = ({ region }) => ({
  ...WORD_RULES,
  quotes: region === "CH" || region === "LI" ? ["«", "»"] : ["„", "“"],
  negation: anyWord(
    "nicht|nichts|kein(?:e[mnrs]?|s|erlei|esfalls|eswegs)?|nie|niemals",
    String.raw`niemand(?:e[mn])?|nirgend\p{L}+|weder|ohne`,
  ),
  negative: anyWord(
    String.raw`un(?!d(?!\p{L})|ter(?!sag|lass|drück|b[iu]nd)|ser|ten|s(?!\p{L}))\p{L}+`,
    String.raw`(?:nicht|miss|deaktiv|inaktiv|inkomp|inkorr|illegal|ignor|fehl|verb[oi]|verhinder|vermeid|verweiger|ausge(?:schl|nom)|ausschlie|scheiter|gescheitert|mangel|leer|falsch|entf[aä]ll)\p{L}*`,
    String.raw`\p{L}+(?:los|frei|widrig|unabhängig)(?:e[mnrs]?)?|nein|kaum|erst|nur|außer|ausser`,
    "statt|anstatt|anstelle|sonst|andernfalls|es sei denn|egal|nix|höchstens|maximal|spätestens",
  ),
  translation: /übersetz|lokalisier/iu,
  capitalizesNouns: true,
  expansion: 1.19,
  courtesy: firstWords(
    "hier (?:ist|sind|kommt)|gerne?|natürlich|selbstverständlich|klar|sicher|hinweis",
    "anmerkung|erklärung|ich hoffe|lass(?:en sie)? (?:es )?mich|(?:es )?tut mir leid",
    "als (?:ki|sprachmodell)|ich (?:kann|habe)",
    "(?:falls|wenn) (?:sie|du) (?:noch|weitere)",
  ),
  cardinals: countingFromTwo("zwei drei vier fünf sechs sieben acht neun zehn elf zwölf"),
  numerals:
    "null|kein,ein|erst,zwei|zwo|beide|doppel|halb|hälfte|paar,drei|dritt,vier,fünf,sechs,sieb,acht,neun,zehn|jahrzehnt|dezimal,elf,zwölf|dutzend|mittag|mitternacht,\\p{L}+(?:zehn|zig|ßig|ssig|hundert|tausend)|hundert|tausend|milli|halb|viertel".split(
      ",",
    ),
  telltales: new Set(
    "sie und nicht ist sind mit für wird werden wurde wurden ein eine einen einem einer eines auf von zu zum zur aus bei oder wenn auch sich nach über können kann dass diese dieser dieses diesem ich wir ihre ihr wie nur noch durch keine im".split(
      " ",
    ),
  ),
  address: ADDRESS,
  // `Nutzer:innen`, `NutzerInnen`, `Nutzerin`, and `der*die`.
  genderForm:
    /(?<!\p{L})(?:\p{L}+(?:[:*_·(]|\/-?)(?:in(?:nen)?|[dD]ie|e[nr]?|[nr])\)?|\p{L}+\p{Ll}In(?:nen)?|\p{Lu}\p{L}+(?:innen|(?:er|or|eur|[aeiu]nd|[ae]nt|ist|[eo]g)in))(?!\p{L})/gu,
  withoutRegion: (word) => word.replaceAll("ß", "ss"),
  regionOf: (text) => (!text.includes("ß") && SWISS.test(text) ? "CH" : undefined),
  alienSpelling: region === "CH" || region === "LI" ? /[ßẞ]/g : undefined,
  respelled: region === "CH" || region === "LI" ? (word) => word.replaceAll("ß", "ss") : undefined,
  grammar: german,
});
