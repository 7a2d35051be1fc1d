/** Which columns of a table hold the source, the MT and the post-edit. */

import { InputError } from "../../errors.js";
import type { Languages } from "../../segment.js";
import { sameLanguage } from "../../text/language.js";
import type { ReadOptions } from "../format.js";
import { type Heading, headingsOf, SOURCE, TARGET, type Vocabulary, words } from "./headings.js";
import { fold } from "./languages.js";
import { bodyOf, HEADER_ROWS, isFilled, quoted, type Row } from "./sheet.js";

export interface Layout<R extends Row> {
  readonly header?: R;
  readonly body: readonly R[];
  readonly source: number;
  readonly mt: number;
  readonly pe?: number;
  readonly languages: Partial<Languages>;
}

type Role = "source" | "mt" | "pe" | "target";

const ROLES: Vocabulary<Role> = [
  [
    "pe",
    words(
      "pe|mtpe|post ?edit(?:ed|ing|ion|iert|ierung)?|reference|referenz|ref|corrected|korrigiert|human|edited",
    ),
  ],
  ["mt", words("n?mt|machine|maschinelle|maschinenubersetzung|automatique|hyp|hypothesis")],
  ["source", words(SOURCE)],
  ["target", words(TARGET)],
];

const REMEDY = "Name them with --columns SOURCE,MT[,PE], by header or by number from 1.";

export function isHeaderLike({ cells }: Row): boolean {
  return headingsOf(cells, ROLES).length > 1;
}

/** By the option or by the header. `where` names the table in messages. */
export function namedLayout<R extends Row>(
  rows: readonly R[],
  { columns, languages }: ReadOptions,
  where: string,
  headerRows = HEADER_ROWS,
): Layout<R> | undefined {
  const top = rows.slice(0, headerRows);
  if (columns) return givenLayout(rows, top, columns);
  for (const [i, header] of top.entries()) {
    const found = columnsOf(header, languages, where);
    if (found) return { ...found, header, body: rows.slice(i + 1) };
  }
  return undefined;
}

/** Two columns of text and no header can only be source and translation. */
export function plainLayout<R extends Row>(rows: readonly R[]): Layout<R> | undefined {
  const { rows: body, columns } = bodyOf(rows);
  if (columns.length !== 2 || headingsOf(body[0].cells, ROLES).length > 0) return undefined;
  return { body, source: columns[0], mt: columns[1], languages: {} };
}

export function unknownColumns(
  name: string,
  rows: readonly Row[],
  given?: readonly string[],
): InputError {
  if (rows.length === 0) return new InputError("empty", `${name} is empty.`);
  const first = `It starts with ${quoted((bodyOf(rows.slice(0, HEADER_ROWS)).rows[0] ?? rows[0]).cells)}.`;
  const cause = given
    ? `${name} does not have the columns ${given.join(",")}.`
    : `It is not clear which columns of ${name} hold the source and the MT.`;
  return new InputError("columns", `${cause} ${first} ${REMEDY}`);
}

function columnsOf(header: Row, wanted: Languages, where: string) {
  const headings = headingsOf(header.cells, ROLES);
  const withRole = (role?: Role) => headings.filter((heading) => heading.role === role);
  const inLanguage = (candidates: Heading<Role>[], tag: string) =>
    candidates.filter(({ language }) => language && sameLanguage(language, tag));
  const narrowed = (candidates: Heading<Role>[], tag: string) =>
    firstFilled(inLanguage(candidates, tag), candidates);

  const unnamed = withRole(undefined);
  const foreign = unnamed.filter((heading) => !inLanguage([heading], wanted.target).length);
  const sources = firstFilled(
    narrowed(withRole("source"), wanted.source),
    inLanguage(unnamed, wanted.source),
    foreign.slice(0, 1),
  );
  if (sources.length === 0) return undefined;
  const from = sources[0].language ?? wanted.source;
  const others = unnamed.filter((heading) => !inLanguage([heading], from).length);
  const targets = firstFilled(
    narrowed(withRole("target"), wanted.target),
    inLanguage(others, wanted.target),
  );
  const machine = narrowed(withRole("mt"), wanted.target);
  const mts = firstFilled(machine, targets, others.slice(0, 1));
  if (mts.length === 0) return undefined;
  // Beside a column that is called MT, the translation is the finished one.
  const pes = firstFilled(narrowed(withRole("pe"), wanted.target), machine.length ? targets : []);

  for (const [role, candidates] of Object.entries({ source: sources, MT: mts, "post-edit": pes })) {
    if (candidates.length < 2) continue;
    const names = quoted(candidates.map(({ column }) => header.cells[column]));
    const cause = `The columns of ${where} are ambiguous: each of ${names} could be the ${role}.`;
    throw new InputError("columns", `${cause} ${REMEDY}`);
  }
  return {
    source: sources[0].column,
    mt: mts[0].column,
    pe: pes.at(0)?.column,
    languages: { source: sources[0].language, target: mts[0].language },
  };
}

function firstFilled<T>(...lists: T[][]): T[] {
  return lists.find((list) => list.length > 0) ?? [];
}

function givenLayout<R extends Row>(
  rows: readonly R[],
  top: readonly R[],
  given: readonly string[],
): Layout<R> | undefined {
  const names = given.map((name) => fold(name.trim()));
  if (names.length < 2 || names.length > 3 || new Set(names).size < names.length) {
    throw new InputError("columns", `Two or three different columns are needed. ${REMEDY}`);
  }
  const isNumber = (name: string) => /^[1-9]\d*$/.test(name);
  const columnsIn = ({ cells }: Row) =>
    names.map((name) =>
      isNumber(name)
        ? Number(name) - 1
        : cells.findIndex((cell) => cell && fold(cell.text.trim()) === name),
    );
  const fits = (row: Row) => {
    const columns = columnsIn(row);
    const filled = columns.slice(0, 2).every((column) => isFilled(row.cells[column]));
    return filled && !columns.includes(-1) && new Set(columns).size === columns.length;
  };
  const fitting = top.find((row) => fits(row) && isHeaderLike(row)) ?? top.find(fits);
  if (!fitting) return undefined;

  const [source, mt, pe] = columnsIn(fitting);
  const headings = headingsOf(fitting.cells, ROLES);
  const languageOf = (column: number) => headings.find((own) => own.column === column)?.language;
  if (names.every(isNumber) && headings.length === 0) {
    return { body: bodyOf(rows).rows, source, mt, pe, languages: {} };
  }
  return {
    header: fitting,
    body: rows.slice(rows.indexOf(fitting) + 1),
    source,
    mt,
    pe,
    languages: { source: languageOf(source), target: languageOf(mt) },
  };
}
