import { countItems } from "../collections/counts.js";
import { distinctBy } from "../collections/distinct.js";
import { checksum } from "../model/manifest.js";
import { TRUST } from "../propose/memory/trust.js";
import type { Draft } from "../segment.js";

/** All that an edit may depend on of a segment, and nothing else that a caller left on it. */
export function bare<Own extends Draft>(draft: Own): Draft & Pick<Own, "context"> {
  const { src, mt, alternative, around, maxLength, formats, plural } = draft;
  const { key, neighbours, languages, document, context } = draft;
  // Only a memory tells equal strings apart, and its surveyor notes which documents it serves.
  const hasPlace = !context || context.findings[TRUST] !== undefined;
  // Written out, since each object that is spread gets a shape of its own, which slows all that read it.
  return {
    src,
    mt,
    alternative,
    around,
    maxLength,
    formats,
    plural,
    key: hasPlace ? key : undefined,
    neighbours: hasPlace ? neighbours : undefined,
    languages,
    document,
    context,
  };
}

const hashes = new WeakMap<object, string>();

/**
 * Drafts with the same key get the same edit from one editor. Once a draft is surveyed, its context
 * stands for its document, so like documents share their edits.
 */
export function draftKey(draft: Draft): string {
  const { context, document, languages, ...own } = bare(draft);
  if (!context) return JSON.stringify([own, documentKey(draft)]);
  const hash = hashes.get(context) ?? checksum(JSON.stringify(context));
  hashes.set(context, hash);
  return JSON.stringify([own, hash]);
}

/** One draft for each key. Most sources occur once, and their drafts need no key to be told apart. */
export function distinctDrafts<Own extends Draft>(drafts: readonly Own[]) {
  const counts = countItems(drafts.map(({ src }) => src));
  return distinctBy(drafts, (draft) => (counts.get(draft.src) === 1 ? draft : draftKey(draft)));
}

/** Drafts with the same key are surveyed together. */
export const documentKey = ({ document, languages }: Draft): string =>
  JSON.stringify([document, languages?.source, languages?.target]);
