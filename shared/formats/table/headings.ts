/** What a column's heading says: a role, a language, or both. */

import { fold, languageNamed } from "./languages.js";

export interface Heading<Role> {
  readonly column: number;
  readonly role?: Role;
  readonly language?: string;
}

/** Alternatives in folded words, by role. Where a heading has several roles, the first wins. */
export type Vocabulary<Role> = readonly (readonly [Role, RegExp])[];

const LONGEST = 60;

export const SOURCE = "source|sourcetext|src|original|quelle|quelltext|ausgangstext|msgid|origen";
export const TARGET =
  "target|targettext|tgt|trg|translations?|translated|ziel|zieltext|ue?bersetzung|msgstr|cible|traduction|traduccion";

export function words(alternatives: string): RegExp {
  return new RegExp(`\\b(?:${alternatives})\\b`, "g");
}

const FILLER = words(
  "text|texte|texto|segments?|strings?|phrases?|sentences?|content|raw|output|value|in",
);

/** The cells of a row that read as headings. Every word must count: "Source file" is none. */
export function headingsOf<Role>(
  cells: readonly ({ readonly text: string } | undefined)[],
  vocabulary: Vocabulary<Role>,
): Heading<Role>[] {
  return cells.flatMap((cell, column) => {
    const text = cell?.text.trim();
    if (!text || text.length > LONGEST) return [];
    const [main, aside = ""] = text.split(/[([]/).map((part) => meaningOf(part, vocabulary));
    if (!main) return [];
    const { role, language } = aside || {};
    return [{ column, role: main.role ?? role, language: main.language ?? language }];
  });
}

function meaningOf<Role>(
  text: string,
  vocabulary: Vocabulary<Role>,
): Omit<Heading<Role>, "column"> | undefined {
  let rest = fold(text.replace(/([a-z]{2})([A-Z])/g, "$1 $2")).replace(/[^\p{L}\p{N}]+/gu, " ");
  let role: Role | undefined;
  for (const [candidate, pattern] of vocabulary) {
    const without = rest.replace(pattern, "");
    if (without !== rest) role ??= candidate;
    rest = without;
  }
  const [name, ...region] = rest.replace(FILLER, "").split(" ").filter(Boolean);
  if (!name) return role && { role };
  const language = languageNamed(name);
  const isRegion = region.every((word) => /^(?:[a-z]{2}|han[st]|latn|cyrl|419)$/.test(word));
  return language && isRegion && region.length < 3 ? { role, language } : undefined;
}
