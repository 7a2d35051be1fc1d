/** Words that keep their full stop, beside single capitals, which keep it in every language. */
const ABBREVIATIONS: Record<string, RegExp> = {
  en: /^(?:Mrs?|Ms|Dr|Prof|Sr|St|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Sgt|Corp|Bros|vs?|Nos|Nr|Jan|Feb|Mar|Apr|Aug|Sep|Oct|Nov|Dec)$/,
  de: /^(?:[a-z]|[1-9]\d?|[IVX]{2,5}|Dr|Prof|St|Nr|Mio|Mrd|Art|Abs|Abb|bzw|usw|etc|vgl|ca|ggf|evtl|inkl|zzgl|bzgl|sog|vs)$/,
  es: /^(?:Sra?|Srta|Dra?|Uds?|Av|etc|pág|núm|aprox|ej)$/,
  fr: /^(?:[b-z]|MM|Mme|etc|cf|art|av|env|ex)$/,
};

export function isAbbreviation(word: string, language: string): boolean {
  return /^[A-Z]$/.test(word) || (ABBREVIATIONS[language]?.test(word) ?? false);
}
