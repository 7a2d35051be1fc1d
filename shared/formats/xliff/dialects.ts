/** What CAT tools add to XLIFF. A dialect is known by its namespace, since extensions lie. */

import { type Element, prefixFor, type Xml } from "../xml/parse.js";
import { plainText } from "../xml/text.js";
import { limitOf, type Status, stateMark } from "./unit.js";

export interface Dialect {
  /** Whether inline codes are written as text, such as `{1}`. */
  readonly phraseTags: boolean;
  /** What the tools say of one segment, or of all where the id is left out. */
  statuses(id: string | undefined): Status[];
}

const LOCK = /(?:^|:)locked$/;
const LOCKED = /^(?:true|yes|locked|1)$/i;

/** `path` leads from the root to the unit. */
export function dialectOf(xml: Xml, path: readonly Element[]): Dialect {
  const unit = path[path.length - 1];
  const mq = prefixFor(path, /^MQXliff$/);
  const m = prefixFor(path, /memsource\.com\/mxlf/);
  const ofUnit: Status[] = [{ marks: [isLocked(unit) && "locked"] }];
  if (mq) ofUnit.push(memoQ(unit, mq));
  if (m) ofUnit.push(phrase(xml, path, m));

  const definitions = unit.children.find(({ name }) => name === "seg-defs")?.children ?? [];
  // Trados writes the segment "1 a", which was split by hand, as "1_x0020_a" in its mark.
  const byId = new Map(
    definitions.map((seg) => [seg.attributes.id?.replaceAll(" ", "_x0020_"), seg]),
  );
  return {
    phraseTags: m !== undefined,
    statuses(id) {
      const own = byId.get(id?.replaceAll(" ", "_x0020_"));
      return [...ofUnit, ...(own ? [own] : definitions).map(trados)];
    },
  };
}

/** Every tool that has locks calls the attribute `locked`, each in its own namespace. */
function isLocked({ attributes }: Element): boolean {
  return Object.keys(attributes).some(
    (key) => LOCK.test(key) && LOCKED.test(attributes[key] ?? ""),
  );
}

function trados(definition: Element): Status {
  const { conf, origin } = definition.attributes;
  return {
    marks: [
      isLocked(definition) && "locked",
      stateMark(conf, /^(?:Draft|Unspecified)$/, /^(?:Translated$|Approved)/),
    ],
    machine: origin ? /^(?:[an]?mt|automatic-translation)$/.test(origin) : undefined,
  };
}

function memoQ({ attributes }: Element, mq: string): Status {
  const status = attributes[`${mq}status`];
  const open =
    /^(?:MachineTranslated|NotStarted|PartiallyEdited|PreTranslated|AssembledFromFragments)$/;
  return {
    marks: [stateMark(status, open, /^(?:ManuallyConfirmed|Proofread|Reviewer\dConfirmed)$/)],
    machine: status ? status === "MachineTranslated" : undefined,
    limit: limitOf(attributes[`${mq}maxlengthchars`]),
  };
}

/** Phrase puts a length limit before its unit, in a `context-group` of the same group. */
export function lengthContext(contexts: Element | undefined): Element | undefined {
  return contexts?.children.find(({ attributes }) => attributes["context-type"] === "x-max-len");
}

function phrase(xml: Xml, path: readonly Element[], m: string): Status {
  const [group, { attributes }] = path.slice(-2);
  const origin = attributes[`${m}trans-origin`];
  const limit = lengthContext(group.children.at(-1));
  return {
    marks: [
      (attributes[`${m}confirmed`] ?? "0") !== "0" && "confirmed",
      // The origin stays "mt" after a person has typed in the segment.
      attributes[`${m}level-edited`] === "true" && "not-mt",
    ],
    machine: origin ? origin === "mt" : undefined,
    limit: limit && limitOf(plainText(xml, limit)),
  };
}
