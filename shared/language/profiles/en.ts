import { anyWord, countingFromTwo, type Described, firstWords } from "../profile.js";

export const en: Described = () => ({
  abbreviation:
    /^(?:Mrs?|Ms|Dr|Prof|Sr|St|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Sgt|Corp|Bros|vs?|Nos|Nr|Jan|Feb|Mar|Apr|Aug|Sep|Oct|Nov|Dec)$/,
  apostrophe: "begins",
  negation: anyWord(
    String.raw`(?<!_)no(?!\.? ?\d|\.\)|[_,.!]| matter| doubt| problem| worries)`,
    "(?<!or )(?:not(?! only| just| [^.,;]{0,60} until)|without)",
    "[a-z]*['’]t|cannot|never(?! mind)|none|nothing|nobody|nowhere|neither",
  ),
  negative: anyWord(
    String.raw`(?:un|non|dis|mis|de[acfs])\p{L}+`,
    String.raw`in(?!to|ser|sta|clu|for|ter|tro|put|dex|side|itia|crea|stru)\p{L}{4,}`,
    String.raw`i(?:l|m[mp]|rr)[^o]\p{L}+|impos\p{L}+|\p{L}+less(?:ly)?`,
    String.raw`(?:fail|lack|ignor|omit|skip|avoid|prevent|prohibit|forb[ia]d|refus|den[iy]|reject|exclu|except|suppress|stop|remov|hid|block|abort|absen|empt|wrong|error|lost|lose|broke|corrupt|illegal|obsolet|retain|keep|kept|remain|preserv|requir|regardless|restrict|limit|negat|off|bar)\p{L}*`,
    "no|not|never|ever|without|only|just|nor|nope|bad|false|few|little|hardly|rarely|scarcely|instead|rather",
    "else|other(?:wise)?|until|till|before|yet|still|free|out|outside|too|blank|zero",
    String.raw`null|void|any\p{L}*|must|even|n/a`,
    "(?:do|ca|wo|is|does|did|are|was|could|would|should|have|has)nt",
  ),
  translation: /translat|locali[sz]|interpret|compil/iu,
  expansion: 1,
  courtesy: firstWords(
    "here(?: is|['’]s| are| you go)|below is|sure|certainly|of course|okay|absolutely",
    "(?:please )?note|explanation|(?:please )?let me know|(?:i )?hope (?:this|that|it)",
    "feel free|if you (?:need|have|want|would)|would you like|do you (?:want|need)",
    "is there anything|as an? (?:ai|language model)",
    "i(?:['’]m| am) (?:sorry|unable|not able|happy)",
    "i (?:can ?not|can['’]t|apologi[sz]e|have|kept|used)|i['’](?:ve|d)|alternatively",
    "literally|output|answer|result|assistant|response|please (?:review|check)|this (?:is|keeps|can be|means)",
  ),
  cardinals: countingFromTwo("two three four five six seven eight nine ten eleven twelve"),
  numerals:
    "zero|no|none,one|an?|first|once|single,two|second|twice|both|double|half|couple,thr|third|triple,four|quarter,fi[vf],six,seven,eight,nin,ten|decade|decimal,eleven,twel|dozen|noon|midnight,\\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)t[yi]|hundred|thousand|[mb]illion|century|hexa|fortnight|half|quarter".split(
      ",",
    ),
  telltales: new Set(
    "the and with you your this that these which when where from can cannot not are have has been should would it its or if by they their there than then other only into about what how each any does using".split(
      " ",
    ),
  ),
  withoutRegion: (word) =>
    word
      .replace(/(?<=\p{L}{3})our/u, "or")
      .replace(/(?<=\p{L}{3}[iy])s(?=e|ing|ation)/u, "z")
      .replace(/(?<=\p{L}{2}[tb])re(?=s?$)/u, "er"),
});
