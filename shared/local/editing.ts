import pMap from "p-map";
import type { Editor } from "../edit/editor.js";
import { draftKey } from "../edit/key.js";
import { type Survey, surveyed } from "../edit/survey/index.js";
import { checksum } from "../model/manifest.js";
import type { Draft, Edit } from "../segment.js";
import { type Checkpoint, STRETCH } from "./resume.js";

export const FILES_AT_ONCE = { concurrency: 16 };
/** How many edits are kept for drafts that may return. */
const KEPT = 50_000;

/** A checksum, since the texts themselves would be held twice. */
const keyOf = (draft: Draft): string => checksum(draftKey(draft));

/** Small documents are decoded together, and a large one in stretches. */
function stretchesOf(open: readonly Checkpoint[]): Checkpoint[][] {
  const stretches: Checkpoint[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const checkpoint of open) {
    size += checkpoint.drafts.length;
    if (size > STRETCH) {
      stretches.push([]);
      size = checkpoint.drafts.length;
    }
    stretches[stretches.length - 1].push(checkpoint);
  }
  return stretches;
}

/** Gives the checkpoints of whole inputs the edits that they lack. A draft that returns in a later call is not decoded again. */
export function editingOnce(editor: Editor) {
  let known = new Map<string, Edit>();

  async function fill(
    open: readonly Checkpoint[],
    contexts: Survey,
    onProgress: (done: number) => void,
  ) {
    if (known.size > KEPT) known = new Map([...known].slice(-KEPT / 2));
    const keyed = open.map(({ drafts }) =>
      surveyed(drafts, contexts).map((draft) => ({ draft, key: keyOf(draft) })),
    );
    const fresh = keyed.flat().filter(({ key }) => !known.has(key));
    const edits = await editor.edit(
      fresh.map(({ draft }) => draft),
      onProgress,
    );
    for (const [i, { key }] of fresh.entries()) known.set(key, edits[i]);
    await pMap(
      open,
      (own, i) => own.save(keyed[i].map(({ key }) => known.get(key) as Edit)),
      FILES_AT_ONCE,
    );
  }

  return async (checkpoints: readonly Checkpoint[], onProgress: (done: number) => void) => {
    const open = checkpoints.filter(({ edits }) => !edits);
    const contexts = await editor.survey([...new Set(open.map(({ whole }) => whole))].flat());
    const saved = () => checkpoints.reduce((sum, { edits = [] }) => sum + edits.length, 0);
    for (const stretch of stretchesOf(open)) {
      const done = saved();
      await fill(stretch, contexts, (more) => onProgress(done + more));
    }
    onProgress(saved());
  };
}
