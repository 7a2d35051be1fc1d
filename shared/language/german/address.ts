import { wholeWords } from "../profile.js";

/** German's own letters are matched several times as fast as Unicode's classes. */
const [CAPITAL, SMALL] = ["[A-ZÄÖÜ]", "[a-zäöüß]"];

/** At the start of a sentence, every word has a capital: `Sie` may be "they", and a verb looks like a noun. */
const START = String.raw`(?:^|[.!?:]\s|\n)[^\p{L}\p{N}]{0,4}`;

/** What follows an imperative, and hardly ever a noun at the start of a sentence. */
const OBJECT =
  "den|das|ein(?:e[mn]?)?|diese[ns]|alle|es|sicher|bitte|dann|hier|jetzt|nun|zuerst|einfach|mindestens|dazu";
/** Words that end like an imperative. */
const NO_VERB =
  "[dD]ie(?:se)?|[sSwW]ie|[kKmMsSdD]?[eE]ine|[aA]lle|[bB]itte|[jJ]e[dn]e|[iI]hre|[uU]nsere|[oO]hne|[hH]eute|[gG]erade|[sS]olange|[sS]owie|[iI]nsbesondere|[wW]elche|[sS]olche|[vV]iele|[eE]inige|[bB]eide|[aA]ndere|[dD]anke|\\p{L}+weise|[wW][üu]rde|[wW]äre|[hH][äa]tte|[sS]ollte|[kK][öo]nnte";
/** Common in instructions, and no common nouns. Others are known by what follows them. */
const IMPERATIVES =
  "[gG]ib|[nN]imm|[lL]ies|[hH]ilf|[lL]ass|[kK]licke|[tT]ippe|[wW]ähle|[öÖ]ffne|[zZ]iehe|[fF]üge|[dD]rücke|[eE]rstelle|[vV]erwende|[sS]peichere|[sS]chlie(?:ß|ss)e|[mM]elde|[vV]ersuche es|[lL]ösche|[äÄ]ndere|[nN]utze|[aA]ktiviere|[pP]rüfe|[üÜ]berprüfe|[sS]tarte|[lL]ade|[gG]ehe?|[bB]estätige|[wW]arte";

/** Each look back waits behind a look ahead, which fails sooner. */
export const ADDRESS = {
  formal: wholeWords(
    `(?=[SI])(?<!${START})(?:Sie|Ihnen|Ihr(?:e[mnrs]?)?)|Sie(?= (?:können|müssen|sollten|dürfen|benötigen))`,
  ),
  informal: wholeWords(
    [
      "[dD](?:u|ich|ir|ein(?:e[mnrs]?)?)|[eE](?:uch|uer|ure[mnrs]?)",
      `(?=${IMPERATIVES})(?<=${START}|[bB]itte,? |und |oder )(?:${IMPERATIVES})(?! ich)`,
      String.raw`(?=${SMALL}+st\b)(?<=\b[dD]u [^,.!?]{0,200})${SMALL}+st|${CAPITAL}?${SMALL}+st(?= du )`,
      `(?=${CAPITAL}${SMALL}+e )(?<=${START})(?!(?:${NO_VERB}) )${CAPITAL}${SMALL}+e(?= (?:${OBJECT}) (?!Sie ))`,
    ].join("|"),
  ),
};
