import { InputError } from "../../errors.js";
import { compatible, pairName, sameLanguage } from "../../language/tags.js";
import type { Languages, Term } from "../../segment.js";
import { decode, type TextFile } from "../encoding.js";
import { checkSize, fullBudget } from "../limits.js";
import { readDelimited } from "../table/delimited.js";
import { readWorkbook } from "../table/workbook.js";
import { rootName } from "../xml/parse.js";
import { isZip } from "../zip.js";
import { merge, type TermList } from "./entries.js";
import { readPairs, readTagged, readUntranslatable } from "./headerless.js";
import { readHeaded } from "./table.js";
import { readTbx } from "./tbx.js";

/** Reads CSV, TSV, XLSX or TBX. Throws `InputError` unless it has a term for the pair. */
export function readGlossary(file: TextFile, languages: Languages): Term[] {
  return termsAmong(readLists(file, [languages]), file.name, [languages], languages);
}

/**
 * A glossary's terms for any of the pairs, each tagged with the languages that the file gives it.
 * One that names none is in the `assumed` pair, and is refused without one.
 */
export function termsAmong(
  lists: readonly TermList[],
  name: string,
  pairs: readonly Languages[],
  assumed?: Languages,
): Term[] {
  const unnamed = lists.filter(({ targets }) => targets.length === 0);
  const shown = pairs.map(({ source, target }) => `${source} → ${target}`).join(", ");
  if (!assumed && unnamed.length > 0 && unnamed.length === lists.length) {
    throw new InputError(
      "languages",
      `The glossary ${name} names no languages, and the documents are in ${shown}. Head its columns with their languages, or pick one pair with --languages.`,
    );
  }
  const terms = [
    ...namedPairs(lists, pairs).flatMap((pair) => {
      const own = lists.filter(({ targets }) => targets.includes(pair.target));
      return merge(
        own.flatMap((list) => list.entriesFor(pair.source, pair.target)),
        pair,
      );
    }),
    // Beside sheets that name their languages, a list of untranslatable terms holds for every pair.
    ...(assumed ? [assumed] : pairs).flatMap((pair) =>
      merge(
        unnamed.flatMap((list) => list.entriesFor(pair.source)),
        pair,
      ).filter(({ source, preferred }) => assumed || preferred[0] === source),
    ),
  ];
  if (terms.length > 0) return terms;
  const held = [...new Set(lists.flatMap((own) => own.languages))].slice(0, 20).join(", ");
  throw new InputError(
    "glossary",
    `The glossary ${name} has no terms for ${shown}.${held && ` Its languages are ${held}.`}`,
  );
}

/** A glossary's sheets, with the languages that each names. `pairs` only help to decode it. */
export function readLists(file: TextFile, pairs: readonly Languages[]): TermList[] {
  checkSize(file.name, file.bytes.length);
  const isTbx = /\.tbx$/i.test(file.name) || /^(?:martif|tbx)$/i.test(rootName(file) ?? "");
  return isTbx ? [readTbx(file)] : readTables(file, pairs);
}

/** The file's own pairs that serve one of the wanted ones. */
function namedPairs(lists: readonly TermList[], wanted: readonly Languages[]): Languages[] {
  const targets = lists.flatMap((list) => list.targets);
  const found = wanted.flatMap(({ source, target: goal }) =>
    targets
      .filter(
        (target) => compatible(target, goal) && !(sameLanguage(source, goal) && target === source),
      )
      .map((target) => ({ source, target })),
  );
  return [...new Map(found.map((pair) => [pairName(pair), pair])).values()];
}

function readTables(file: TextFile, pairs: readonly Languages[]): TermList[] {
  const { name } = file;
  const languages = pairs.flatMap(({ source, target }) => [source, target]);
  const sheets =
    isZip(file) || /\.xlsx?$/i.test(name)
      ? readWorkbook(file, fullBudget()).sheets
      : [readDelimited(name, decode({ ...file, languages }).text)];
  const found = sheets.flatMap((sheet) => {
    const { rows } = sheet;
    const isMarked = /^# ?Glossary in tab-separated/i.test(rows[0]?.cells[0]?.text ?? "");
    const isOmegaT =
      isMarked || ("separator" in sheet && sheet.separator === "\t" && !/\.csv$/i.test(name));
    return (
      (isMarked ? undefined : (readTagged(rows, name) ?? readHeaded(rows, name))) ??
      readPairs(rows, name, isOmegaT) ??
      readUntranslatable(rows) ??
      []
    );
  });
  if (found.length > 0 || sheets.every(({ rows }) => rows.length === 0)) return found;
  const [{ source, target }] = pairs;
  throw new InputError(
    "columns",
    `It is not clear which columns of the glossary ${name} hold the terms. Give it a header such as "${source}", "${target}", "forbidden".`,
  );
}
