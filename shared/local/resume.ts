import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { writeWhole } from "../files.js";
import { checksum } from "../model/manifest.js";
import type { Draft, Edit } from "../segment.js";

const { version } = createRequire(import.meta.url)("#package.json");

/** A document's edits, kept beside the outputs so that running again need not decode it again. */
export interface Checkpoint {
  /** Set if an earlier run edited the same drafts in the same way. */
  readonly edits?: Edit[];
  save(edits: readonly Edit[]): Promise<void>;
}

export async function checkpointFor(
  out: string,
  name: string,
  drafts: readonly Draft[],
  fingerprint: string,
): Promise<Checkpoint> {
  const path = join(out, ".emend", `${checksum(name)}.json`);
  const key = checksum(JSON.stringify([version, fingerprint, drafts]));
  const saved = await readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  return {
    edits: saved?.key === key ? saved.edits : undefined,
    save: (edits) => writeWhole(path, JSON.stringify({ key, edits })),
  };
}
