import { spawnSync } from "node:child_process";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { openInput } from "../../shared/formats/index.js";
import { askPython } from "../support/environment.js";

export const languages = { source: "en", target: "de" };

export const fileOf = (name, content) => ({ name, bytes: Buffer.from(content) });

export function openFile(name, content, options = {}) {
  return openInput({ name, files: [fileOf(name, content)] }, { languages, ...options });
}

export const read = (name, content, options) => openFile(name, content, options).parts[0].document;

export const skips = (name, content) => read(name, content).segments.map(({ skip }) => skip);

export const pairs = (name, content, options) =>
  read(name, content, options).segments.map(({ src, mt, pe }) => (pe ? [src, mt, pe] : [src, mt]));

/** The bytes after giving the first segments these translations. */
export function edited(name, content, translations, options) {
  const replacements = [...translations.entries()].filter(([, text]) => text !== undefined);
  return Buffer.from(read(name, content).write(new Map(replacements), options).bytes);
}

export const suggested = (name, content, translations) =>
  edited(name, content, translations, { suggest: true });

export function zipOf(entries) {
  const contents = Object.entries(entries).map(([path, content]) => [
    path,
    Uint8Array.from(Buffer.from(content)),
  ]);
  return Buffer.from(zipSync(Object.fromEntries(contents), { mtime: new Date(2024, 0, 2) }));
}

export const unzipped = (bytes) =>
  Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([path, data]) => [path, strFromU8(data)]),
  );

export const escaped = (text) =>
  text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");

export const xliff1 = (units, namespaces = "") => `<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" ${namespaces}>
<file original="a" datatype="plaintext" source-language="en" target-language="de"><body>
${units}
</body></file></xliff>`;

export const xliff2 = (units, namespaces = "") =>
  `<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de" ${namespaces}><file id="f">${units}</file></xliff>`;

export const tmxOf = (units, srclang = "en") =>
  `<tmx version="1.4"><header srclang="${srclang}"/><body>${units}</body></tmx>`;

export const poOf = (entries, charset = "UTF-8") => `msgid ""
msgstr ""
"Language: de\\n"
"Content-Type: text/plain; charset=${charset}\\n"
"Plural-Forms: nplurals=2; plural=n != 1;\\n"

${entries}
`;

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/** A cell is a shared string, `{ runs }` with its markup, or `{ cell }` with all after its `r`. */
export function workbookOf(sheets) {
  const strings = new Map();
  const cellOf = (value, reference) => {
    if (value === "") return "";
    if (value.cell) return `<c r="${reference}" ${value.cell}</c>`;
    const runs = value.runs ?? `<t xml:space="preserve">${escaped(value)}</t>`;
    if (!strings.has(runs)) strings.set(runs, strings.size);
    return `<c r="${reference}" t="s"><v>${strings.get(runs)}</v></c>`;
  };
  const rowOf = (cells, i) =>
    `<row r="${i + 1}">${cells.map((value, j) => cellOf(value, "ABCDEF"[j] + (i + 1))).join("")}</row>`;
  const parts = Object.values(sheets).map((rows, i) => [
    `xl/sheet${i}.xml`,
    `<worksheet xmlns="${MAIN}"><dimension ref="A1:${"ABCDEF"[rows[0].length - 1]}${rows.length}"/><sheetData>${rows.map(rowOf).join("")}</sheetData></worksheet>`,
  ]);
  const each = (make) => Object.keys(sheets).map(make).join("");
  const relations = (list) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${list}</Relationships>`;
  const relation = (id, type, target) =>
    `<Relationship Id="${id}" Type="${RELATION}/${type}" Target="${target}"/>`;
  const override = (part, type) =>
    `<Override PartName="/xl/${part}.xml" ContentType="${TYPE}.${type}+xml"/>`;
  const state = (name) => (name === "Hidden" ? "hidden" : "visible");
  return zipOf({
    "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types">${override("workbook", "sheet.main")}${override("strings", "sharedStrings")}${each((_, i) => override(`sheet${i}`, "worksheet"))}</Types>`,
    "_rels/.rels": relations(relation("w", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATION}"><sheets>${each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" state="${state(name)}" r:id="s${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      relation("t", "sharedStrings", "strings.xml") +
        each((_, i) => relation(`s${i}`, "worksheet", `sheet${i}.xml`)),
    ),
    "xl/strings.xml": `<sst xmlns="${MAIN}">${[...strings.keys()].map((runs) => `<si>${runs}</si>`).join("")}</sst>`,
    ...Object.fromEntries(parts),
  });
}

const INDEPENDENT_READER = `
import base64, csv, io, json, sys
import openpyxl
from translate.storage import po, tmx

def texts(name, data):
    if name.endswith(".xlsx"):
        rows = openpyxl.load_workbook(io.BytesIO(data), read_only=True).active.values
        return [cell for row in rows for cell in row if isinstance(cell, str)]
    if name.endswith(".csv"):
        return [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), strict=True) for cell in row]
    if name.endswith(".jsonl"):
        return [json.loads(line)["mt"] for line in data.split(b"\\n") if line]
    if name.endswith(".po"):
        units = [unit for unit in po.pofile.parsestring(data).units if not unit.isheader()]
        return [str(form) for unit in units for form in (unit.target.strings if unit.hasplural() else [unit.target])]
    if name.endswith(".tmx"):
        # One real memory is UTF-8, but declares UTF-16.
        return [unit.target for unit in tmx.tmxfile.parsestring(data.replace(b'"utf-16"', b'"utf-8"', 1)).units]
    from translate.storage import xliff, xliff2
    version2 = b"srcLang" in data
    store = (xliff2.Xliff2File if version2 else xliff.xlifffile).parsestring(data)
    path = "//*[local-name()='%s']/*[local-name()='target']" % ("segment" if version2 else "trans-unit")
    return ["".join(target.itertext()) for target in store.document.xpath(path)]

print(json.dumps([texts(name, base64.b64decode(data)) for name, data in json.load(sys.stdin)]))
`;

/** The targets of each file, or all the cells of a table, as Python's libraries read them. */
export function readIndependently(files) {
  const encoded = files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString("base64")]);
  return askPython(INDEPENDENT_READER, encoded);
}

export const hasMsgfmt = !spawnSync("msgfmt", ["--version"]).error;

/** What `msgfmt -c` objects to, warnings included. */
export function msgfmt(input) {
  const { status, stderr } = spawnSync("msgfmt", ["-c", "-o", "-", "-"], {
    input,
    encoding: "utf8",
  });
  return { status, stderr: stderr.replace(/:\d+:/g, "") };
}
