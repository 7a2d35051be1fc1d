import type { Term } from "../../segment.js";

export interface Entries {
  /** A source term may have several. */
  readonly entries: readonly Entry[];
  /** The languages that the file names, for the message when it lacks the wanted pair. */
  readonly languages: readonly string[];
}

export const YES = /^(?:y|yes|true|1|x|✓|ja|wahr)$/i;
export const NO = /^(?:n|no|false|0|-|nein|falsch)$/i;

/** A term's status, in TBX's words and in people's. */
export const FORBIDDEN =
  /^(?:forbidden|deprecated|superseded|obsolete|not ?recommended|rejected|prohibited|banned|blacklisted|avoid|(?:do not|don['’]t) use|verboten|abgelehnt|veraltet)|\bnonterm\b/i;
export const UNTRANSLATABLE =
  /^(?:dnt\b|(?:x-)?(?:do[ _-]?not|don['’]t)[ _-]?translate|(?:non|not|un)[ -]?translatable|nicht übersetzen)/i;

/** Admitted terms come after those with no status, and those after the preferred ones. */
function rankOf(status: string): number {
  if (/^(?:preferred|bevorzugt)/i.test(status)) return 0;
  return /^(?:admitted|allowed|erlaubt|zugelassen)/i.test(status) ? 2 : 1;
}

export interface Translation {
  readonly text: string;
  readonly status: string;
}

export interface Entry {
  readonly source: string;
  readonly translations: readonly Translation[];
}

/** One term for each source. What one entry allows, no other can forbid: it is another sense. */
export function merge(entries: readonly Entry[]): Term[] {
  const bySource = new Map<string, Translation[]>();
  for (const { source, translations } of entries) {
    const own = bySource.get(source) ?? [];
    for (const translation of translations) if (translation.text) own.push(translation);
    if (own.length > 0 && /\p{L}/u.test(source)) bySource.set(source, own);
  }
  return [...bySource].map(([source, translations]) => {
    const usable = translations.filter(({ status }) => !FORBIDDEN.test(status));
    const preferred = new Set(
      usable.sort((a, b) => rankOf(a.status) - rankOf(b.status)).map(({ text }) => text),
    );
    const forbidden = new Set(
      translations.map(({ text }) => text).filter((text) => !preferred.has(text)),
    );
    return { source, preferred: [...preferred], forbidden: [...forbidden] };
  });
}

export function tidy(text: string): string {
  return text.normalize("NFC").replace(/\s+/g, " ").trim();
}
