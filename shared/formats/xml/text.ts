/** Character data: reading it as pieces, and spelling new text. */

import { codePiece } from "../codes.js";
import { type Piece, type Spell, scan, textOf } from "../passage.js";
import type { Element, Xml } from "./parse.js";

const SPECIAL = /&([^;]*);|\r\n?|<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|<\?.*?\?>/gs;
const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }));
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** The characters that XML 1.0 has no way to write. */
export const UNWRITABLE = /[^\t\n\r -\uFFFD]/;

/** Text between tags. An entity that only a DTD could explain becomes a code. */
export function textPieces(written: string): Piece[] {
  return scan(written, SPECIAL, ({ 0: raw, 1: entity, 2: cdata }) => {
    if (cdata !== undefined) {
      const inside = scan(cdata, /\r\n?/g, ([end]) => ({ text: "\n", raw: end }));
      return [
        { text: "", raw: "<![CDATA[" },
        ...inside.map((piece) => ({ ...piece, cdata: true })),
        { text: "", raw: "]]>" },
      ];
    }
    if (entity === undefined) return { text: raw.startsWith("\r") ? "\n" : "", raw };
    const text = entity.startsWith("#")
      ? String.fromCodePoint(Number(`0${entity.slice(1)}`))
      : ENTITIES.get(entity);
    return text && !UNWRITABLE.test(text) ? { text, raw } : codePiece(raw, raw);
  });
}

/** All the text in an element, without its markup. */
export function plainText(xml: Xml, element: Element): string {
  let text = "";
  let done = element.contentStart;
  for (const inner of element.children) {
    text += textOf(textPieces(xml.text.slice(done, inner.start))) + plainText(xml, inner);
    done = inner.end;
  }
  return text + textOf(textPieces(xml.text.slice(done, element.contentEnd)));
}

/** For text outside CDATA. What the file's encoding lacks becomes a character reference. */
export function escapeText(xml: Xml, text: string): string {
  return text.replace(
    /[&<>\r]|[^\0-~]/gu,
    (character) => ESCAPES[character] ?? referenceIfNeeded(xml, character) ?? character,
  );
}

export function escapeAttribute(xml: Xml, text: string): string {
  return escapeText(xml, text).replaceAll('"', "&quot;");
}

export function spellingOf(xml: Xml): Spell {
  return (text, { cdata }) => {
    if (!cdata) return escapeText(xml, text);
    return text.replace(/\]\]>|\r|[^\0-~]/gu, (part) => {
      if (part === "]]>") return "]]]]><![CDATA[>";
      const reference = referenceIfNeeded(xml, part);
      return reference ? `]]>${reference}<![CDATA[` : part;
    });
  };
}

function referenceIfNeeded(xml: Xml, character: string): string | undefined {
  return character === "\r" || !xml.holds(character) ? `&#${character.codePointAt(0)};` : undefined;
}

/** The line end and indentation before an element that starts its line, for a new sibling. */
export function indentationOf({ text }: Xml, element: Element): string {
  const before = text.slice(Math.max(0, element.start - 100), element.start);
  return /\r?\n[ \t]*$/.exec(before)?.[0] ?? "";
}
