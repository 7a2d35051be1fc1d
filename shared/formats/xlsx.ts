import type { Document, Format } from "./format.js";
import { rewrite, type Spell } from "./passage.js";
import { type Splice, splice } from "./splice.js";
import { type Laid, readTable, SUGGESTION_HEADING } from "./table/table.js";
import {
  columnName,
  columnOf,
  isWorkbook,
  passageOf,
  type RichText,
  readWorkbook,
  type SheetCell,
  type SheetRow,
  type Worksheet,
} from "./table/workbook.js";
import { child } from "./xml/parse.js";
import { spellingOf } from "./xml/text.js";

/** Excel repairs a workbook with a longer cell by cutting it. */
const LONGEST_CELL = 32_767;

/** Every cell is written as a string, which a spreadsheet never evaluates. */
export const xlsx: Format = {
  name: "XLSX",
  extensions: ["xlsx"],
  accepts: ({ files }) => isWorkbook(files[0]),
  read({ name, files }, options, budget): Document {
    const { zip, sheets } = readWorkbook(files[0], budget);
    const { segments, languages, notes, places } = readTable(name, sheets, options);
    return {
      segments,
      languages,
      notes,
      allows: (_, translation) => translation.length <= LONGEST_CELL,
      write(replacements, writeOptions) {
        const bySheet = new Map<Laid<Worksheet>, Splice[]>();
        for (const [i, translation] of replacements) {
          const { layout, row } = places[i];
          const splices = bySheet.get(layout) ?? (writeOptions?.suggest ? newColumn(layout) : []);
          bySheet.set(layout, splices);
          splices.push(
            writeOptions?.suggest
              ? addedCell(layout.sheet, row, translation)
              : editedCell(layout.sheet, row.cells[layout.mt] as SheetCell, translation),
          );
        }
        const changes = [...bySheet].map(([{ sheet }, splices]): [string, Uint8Array] => [
          sheet.path,
          sheet.xml.encode(splice(sheet.xml.text, splices)),
        ]);
        return { name, bytes: zip.repack(new Map(changes)) };
      },
    };
  },
};

/** Other cells may use the same shared string, so an edited cell gets a copy of its own. */
function editedCell(sheet: Worksheet, cell: SheetCell, translation: string): Splice {
  const rich = cell.rich as RichText;
  const edited = rewrite(passageOf(rich), translation, spelling(sheet));
  // Excel drops the spaces at the ends of a run, unless it is told to keep them.
  const text = edited.text.replace(/<((?:\w+:)?t)>(?=\s|[^<]*\s<)/g, '<$1 xml:space="preserve">');
  if (rich.xml === sheet.xml) return { ...edited, text };

  const { prefix, attributes } = sheet.root;
  const declaration = (own: string) => `xmlns:${own}`.slice(0, -1);
  const namespace =
    rich.prefix === prefix
      ? ""
      : ` ${declaration(rich.prefix)}="${attributes[declaration(prefix)]}"`;
  const open = sheet.xml.text
    .slice(cell.start, cell.contentStart)
    .replace(/(\st\s*=\s*["'])s/, "$1inlineStr");
  return {
    start: cell.start,
    end: cell.end,
    text: `${open}<${prefix}is${namespace}>${text}</${prefix}is></${prefix}c>`,
  };
}

function newColumn({ sheet, header }: Laid<Worksheet>): Splice[] {
  const splices = header ? [addedCell(sheet, header, SUGGESTION_HEADING)] : [];
  const dimension = child(sheet.root, "dimension");
  if (!dimension) return splices;
  const { start, end } = dimension;
  const text = sheet.xml.text
    .slice(start, end)
    .replace(/(?<=:)[A-Z]+(?=\d)/, (last) =>
      columnName(Math.max(columnOf(last) ?? 0, sheet.width)),
    );
  return [...splices, { start, end, text }];
}

function addedCell(sheet: Worksheet, row: SheetRow, text: string): Splice {
  const { prefix: x } = sheet.root;
  const content = `<${x}t xml:space="preserve">${spelling(sheet)(text, { text, raw: text })}</${x}t>`;
  const reference = columnName(sheet.width) + row.number;
  const blank = row.blanks.find(({ column }) => column >= sheet.width);
  const start = blank?.start ?? row.end;
  const end = blank?.column === sheet.width ? blank.end : start;
  const style = /\ss="\d+"/.exec(sheet.xml.text.slice(start, end))?.[0] ?? "";
  return {
    start,
    end,
    text: `<${x}c r="${reference}"${style} t="inlineStr"><${x}is>${content}</${x}is></${x}c>`,
  };
}

/** A workbook writes control characters as _x000D_, and so must shield text that looks like that. */
function spelling({ xml }: Worksheet): Spell {
  const spell = spellingOf(xml);
  const escaped = (unit: string) =>
    `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return (text, place) =>
    spell(text.replace(/_(?=x[\da-fA-F]{4}_)|[^\t\n -\uFFFD]/g, escaped), place);
}
