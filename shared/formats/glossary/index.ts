import { InputError } from "../../errors.js";
import type { Languages, Term } from "../../segment.js";
import { decode } from "../encoding.js";
import type { File } from "../format.js";
import { checkSize, fullBudget } from "../limits.js";
import { readDelimited } from "../table/delimited.js";
import { readWorkbook } from "../table/workbook.js";
import { rootName } from "../xml/parse.js";
import { isZip } from "../zip.js";
import { type Entries, merge } from "./entries.js";
import { readTermTable } from "./table.js";
import { readTbx } from "./tbx.js";

/** Reads CSV, TSV, XLSX or TBX. Throws `InputError` unless it has a term for the pair. */
export function readGlossary(file: File, languages: Languages): Term[] {
  checkSize(file.name, file.bytes.length);
  const isTbx = /\.tbx$/i.test(file.name) || /^(?:martif|tbx)$/i.test(rootName(file) ?? "");
  const found = isTbx ? [readTbx(file, languages)] : readTables(file, languages);
  const terms = merge(found.flatMap(({ entries }) => entries));
  if (terms.length > 0) return terms;
  const held = [...new Set(found.flatMap((own) => own.languages))].slice(0, 20).join(", ");
  throw new InputError(
    "glossary",
    `The glossary ${file.name} has no terms for ${languages.source} → ${languages.target}.${held && ` Its languages are ${held}.`}`,
  );
}

function readTables(file: File, languages: Languages): Entries[] {
  const sheets =
    isZip(file) || /\.xlsx?$/i.test(file.name)
      ? readWorkbook(file, fullBudget()).sheets
      : [readDelimited(file.name, decode(file).text)];
  const found = sheets.flatMap(({ rows }) => readTermTable(rows, languages) ?? []);
  if (found.length > 0 || sheets.every(({ rows }) => rows.length === 0)) return found;
  throw new InputError(
    "columns",
    `It is not clear which columns of the glossary ${file.name} hold the terms. Give it a header such as "${languages.source}", "${languages.target}", "forbidden".`,
  );
}
