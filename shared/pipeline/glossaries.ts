/** A stack's glossaries are there before its documents, so one need not serve the pair at hand. */
import { InputError } from "../errors.js";
import { isInCodePage, type TextFile } from "../formats/encoding.js";
import { readLists, termsAmong } from "../formats/glossary/index.js";
import { isZip } from "../formats/zip.js";
import { readGlossaries } from "../job/glossaries.js";
import { compatible, parseLanguages, sameLanguage, serves } from "../language/tags.js";
import type { Languages, Term } from "../segment.js";
import { USUAL } from "./pairs.js";
import type { Resource } from "./record.js";

/**
 * Throws `InputError` unless the file has a term for one of `wanted` or, without any, for some pair.
 * Gives the languages that it translates into, if it names them all.
 */
export async function checkGlossary(
  file: TextFile,
  wanted: readonly Languages[],
  assumed?: Languages,
): Promise<string[] | undefined> {
  const usual = [assumed ?? wanted[0] ?? parseLanguages(USUAL)];
  // Any code page shows the headings, which then say which one it is.
  const guess = !isZip(file) && isInCodePage(file) ? "windows-1252" : undefined;
  const lists = readLists({ ...file, encoding: file.encoding ?? guess }, usual);
  const own = lists.flatMap(({ languages, targets }) =>
    targets.map((target) => {
      const source = languages.find((tag) => !sameLanguage(tag, target)) ?? usual[0].source;
      return { source, target };
    }),
  );
  const isNamed = lists.every(({ targets }) => targets.length > 0);
  if (own.length === 0 && lists.length > 0 && !assumed) throw unplaced(file.name);
  await readGlossaries([file], wanted.length > 0 ? wanted : own.length > 0 ? own : usual, assumed);
  return isNamed ? [...new Set(own.map(({ target }) => target))] : undefined;
}

export const unplaced = (key: string) =>
  new InputError(
    "languages",
    `${key} names no languages, and the stack has several pairs. Head its columns with their languages, or move it into a folder such as config/en-fr/.`,
  );

export const mayServe = ({ targets }: Resource, { target }: Languages) =>
  targets?.some((own) => compatible(own, target)) ?? true;

export function termsIn(file: TextFile, { assumed }: Resource, pair: Languages): Term[] {
  const own = assumed && parseLanguages(assumed);
  try {
    const lists = readLists(file, [pair]);
    return termsAmong(lists, file.name, [pair], own && serves(own, pair) ? own : undefined);
  } catch (error) {
    // It has passed its check, so these only say that its terms are for other pairs.
    if (error instanceof InputError && ["glossary", "languages"].includes(error.code)) return [];
    throw error;
  }
}
