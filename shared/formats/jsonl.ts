import { InputError } from "../errors.js";
import { decode } from "./encoding.js";
import type { Format, Parsed } from "./format.js";
import { libraries } from "./libraries.js";
import { checkCount, LIMITS } from "./limits.js";
import { type Line, linesOf } from "./lines.js";
import { type Passage, rewrite, scan } from "./passage.js";
import { insertion, type Range, type Splice, splice } from "./splice.js";
import { addedCells, suggestionsIn } from "./table/added.js";
import type { Cell, Row } from "./table/sheet.js";
import { readTable } from "./table/table.js";

interface Value extends Cell, Range {}

interface JsonRecord extends Row<Value> {
  /** Where a last key goes. */
  readonly end: number;
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|.)/g;

/** One object a line. Its keys are a table's headings. */
export const jsonl: Format = {
  name: "JSON Lines",
  extensions: ["jsonl", "ndjson"],
  accepts: ({ name }) => /\.json$/i.test(name),
  read({ name, files }, options): Parsed {
    const { text, notes, holds, encode } = decode(files[0]);
    const sheet = { name: "", rows: readRecords(name, text) };
    const table = readTable(name, [sheet], options, true);

    return {
      segments: table.segments,
      notes: [...notes, ...table.notes],
      allows: () => true,
      suggestionFor: suggestionsIn(table, keyNamed),
      write(edits, asides) {
        const asciiOnly = !/[^\0-~]/.test(text);
        const spell = (words: string) =>
          JSON.stringify(words)
            .slice(1, -1)
            .replace(/[^ -~]/g, (unit) =>
              asciiOnly || !holds(unit)
                ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`
                : unit,
            );
        const splices = [...edits].map(([i, translation]) => {
          const { layout, row } = table.places[i];
          return rewrite(passageOf(text, row.cells[layout.mt] as Value), translation, spell);
        });
        const keys = sheet.rows[0].cells.map((cell) => cell?.text);
        const added = addedCells(table, asides, () => keys.length, keyNamed).get(sheet);
        for (const [row, texts] of added?.rows ?? []) {
          for (const [column, own] of row === sheet.rows[0] ? [] : texts) {
            const earlier = row.cells[column];
            const key = keys[column] ?? added?.headings[column - keys.length];
            if (!earlier) splices.push(insertion(row.end, `, "${key}": "${spell(own)}"`));
            else splices.push(own ? { ...earlier, text: spell(own) } : removal(text, earlier));
          }
        }
        return { name, bytes: encode(splice(text, splices)) };
      },
    };
  },
};

/** Takes out a value with its key, and one of the commas beside them. */
function removal(text: string, value: Range): Splice {
  const key = text.lastIndexOf('"emend_', value.start - 2);
  const comma = Math.max(text.lastIndexOf(",", key), text.lastIndexOf("{", key));
  if (text[comma] === ",") return { start: comma, end: value.end + 1, text: "" };
  return { start: key, end: text.indexOf(",", value.end) + 1, text: "" };
}

function keyNamed(kind: string, language?: string): string {
  return `emend_${kind}${language ? `_${language}` : ""}`;
}

/** The first row lists the keys of all the others. */
function readRecords(name: string, text: string): JsonRecord[] {
  const columns = new Map<string, number>();
  const keys: Value[] = [];
  const records: JsonRecord[] = [];
  let count = 0;
  linesOf(text, name).forEach((line, i) => {
    if (!line.text.trim()) return;
    if (!isObject(line.text)) {
      const message = `Line ${i + 1} of ${name} is not a JSON object. JSON Lines has one whole object on each line.`;
      throw new InputError("damaged", message);
    }
    const cells: Value[] = [];
    for (const [key, value] of stringsOf(line)) {
      const column =
        columns.get(key.toLowerCase()) ?? keys.push({ text: key, start: 0, end: 0 }) - 1;
      checkCount(name, keys.length, "different keys", LIMITS.columns);
      columns.set(key.toLowerCase(), column);
      cells[column] = value;
      checkCount(name, ++count, "strings");
    }
    records.push({ number: i + 1, cells, end: line.start + line.text.lastIndexOf("}") });
  });
  return records.length > 0 ? [{ number: 0, cells: keys, end: 0 }, ...records] : [];
}

function isObject(json: string): boolean {
  try {
    JSON.parse(json);
    return json.trimStart().startsWith("{");
  } catch {
    return false;
  }
}

/** The strings of an object, and as `outer.inner` those of the objects directly in it. */
function stringsOf(line: Line): [string, Value][] {
  const found: [string, Value][] = [];
  const keys: (string | undefined)[] = [];
  // Its parser would run out of stack on deep nesting, and its scanner does not.
  const scanner = libraries.json().createScanner(line.text, true);
  let string: Value | undefined;
  while (scanner.getPosition() < line.text.length) {
    scanner.scan();
    const mark = line.text[scanner.getTokenOffset()];
    if (mark === ":") keys[keys.length - 1] = string?.text;
    else if (string && keys.length <= 2 && !keys.includes(undefined)) {
      // Data sets keep a pair as {"translation": {"en": …, "de": …}}.
      found.push([keys.join(".").replace(/^translations?\./, ""), string]);
    }
    if (mark === "{" || mark === "[") keys.push(undefined);
    if (mark === "}" || mark === "]") keys.pop();
    const [start, end] = [scanner.getTokenOffset() + 1, scanner.getPosition() - 1];
    string =
      mark === '"'
        ? { text: scanner.getTokenValue(), start: line.start + start, end: line.start + end }
        : undefined;
  }
  return found;
}

function passageOf(text: string, { start, end }: Range): Passage {
  const pieces = scan(text.slice(start, end), ESCAPE, ([raw]) => ({
    text: JSON.parse(`"${raw}"`),
    raw,
  }));
  return { start, end, pieces };
}
