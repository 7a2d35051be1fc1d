/** XML as elements with their offsets. No DTD is fetched, and no entity of one is expanded. */

import { InputError } from "../../errors.js";
import { type Decoded, decode, headOf } from "../encoding.js";
import type { File } from "../format.js";
import { libraries } from "../libraries.js";
import { checkCount, LIMITS } from "../limits.js";
import type { Range } from "../splice.js";

export interface Element extends Range {
  /** Without its prefix. */
  readonly name: string;
  /** With its colon, or empty. */
  readonly prefix: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Element[];
  readonly contentStart: number;
  contentEnd: number;
  end: number;
}

export interface Xml extends Decoded {
  readonly name: string;
}

/**
 * Gets each element once it is complete, with its ancestors from the root down. Returning true
 * lets go of the element, so that a large file is never held as one tree.
 */
export type Visit = (element: Element, ancestors: readonly Element[]) => boolean;

const NO_ATTRIBUTES = Object.freeze(Object.create(null));
const CONTROL_REFERENCE = /&#(?:x0*1?[\da-f]|0*[12]?\d|0*3[01]);$/i;

/** The name of the first element, if the file starts like XML. */
export function rootName(file: File): string | undefined {
  const head = headOf(file).replace(/<!--.*?(?:-->|$)/gs, "");
  return /^\s*</.test(head) ? /<(?:[\w.-]+:)?([\w.-]+)[\s/>]/.exec(head)?.[1] : undefined;
}

export function openXml(file: File): Xml {
  const declared = /^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(headOf(file))?.[1];
  return { name: file.name, ...decode(file, declared) };
}

/** Returns the root. Throws `InputError` unless the text is well formed. */
export function parseXml({ name, text }: Xml, visit?: Visit): Element {
  const { SaxesParser } = libraries.saxes();
  const parser = new SaxesParser();
  const open: Element[] = [];
  const heldBefore: number[] = [];
  let root: Element | undefined;
  let held = 0;
  let hasDoctype = false;

  parser.on("doctype", () => {
    hasDoctype = true;
  });
  parser.on("error", ({ message }) => {
    if (hasDoctype && message.includes("undefined entity")) return;
    // CAT tools write references to control characters, although XML 1.0 forbids them.
    const before = text.slice(Math.max(0, parser.position - 12), parser.position);
    if (message.includes("character entity") && CONTROL_REFERENCE.test(before)) return;
    const cause = message.replace(/^\d+:\d+: |\.$/g, "").slice(0, 200);
    throw new InputError(
      "damaged",
      `${name} is not well-formed XML at line ${parser.line}: ${cause}. Export it again.`,
    );
  });
  parser.on("opentag", (tag) => {
    if (open.length === LIMITS.xmlDepth) {
      const message = `${name} nests its elements more than ${LIMITS.xmlDepth} deep.`;
      throw new InputError("too-deep", message);
    }
    heldBefore.push(held++);
    checkCount(name, held, "elements");
    const after = parser.position;
    const start = text.lastIndexOf("<", after - 1);
    const local = tag.name.indexOf(":") + 1;
    open.push({
      name: tag.name.slice(local),
      prefix: tag.name.slice(0, local),
      attributes: after - start > tag.name.length + 3 ? tag.attributes : NO_ATTRIBUTES,
      children: [],
      start,
      contentStart: after,
      contentEnd: after,
      end: after,
    });
  });
  parser.on("closetag", ({ isSelfClosing }) => {
    const element = open.pop() as Element;
    const others = heldBefore.pop() as number;
    element.end = parser.position;
    if (!isSelfClosing) element.contentEnd = text.lastIndexOf("<", element.end - 1);
    if (open.length === 0) root = element;
    else if (visit?.(element, open)) held = others;
    else open[open.length - 1].children.push(element);
  });
  parser.write(text).close();
  return root as Element;
}

/** Children of the parent's own vocabulary: an extension's `my:target` is no `target`. */
export function children(parent: Element | undefined, name: string): Element[] {
  return parent?.children.filter((own) => own.name === name && own.prefix === parent.prefix) ?? [];
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return parent?.children.find((own) => own.name === name && own.prefix === parent.prefix);
}

/** The outermost descendants that pass the test, in document order. */
export function find(parent: Element | undefined, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  const search = (element: Element) => {
    if (test(element)) found.push(element);
    else element.children.forEach(search);
  };
  parent?.children.forEach(search);
  return found;
}

/** The value on the innermost element of a path that has the attribute. */
export function inherited(path: readonly Element[], attribute: string): string | undefined {
  return path.findLast(({ attributes }) => attribute in attributes)?.attributes[attribute];
}

/** The prefix, with its colon, that an element of the path declares for a namespace. */
export function prefixFor(path: readonly Element[], namespace: RegExp): string | undefined {
  for (const { attributes } of path) {
    for (const key in attributes) {
      if (key.startsWith("xmlns:") && namespace.test(attributes[key] ?? ""))
        return `${key.slice(6)}:`;
    }
  }
  return undefined;
}
