import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { draftKey } from "../edit/key.js";
import { writeWhole } from "../files.js";
import { checksum } from "../model/manifest.js";
import type { Draft, Edit } from "../segment.js";
import { type Found, pathsOf } from "./find.js";
import { modeOf, OWN_FOLDER } from "./outputs.js";
import { onDisk } from "./paths.js";

const { version } = createRequire(import.meta.url)("#package.json");

/** How many drafts are decoded between two saves: under a minute's work, and enough to fill the threads. */
export const STRETCH = 4000;

/** A stretch of a document, whose edits are kept beside the outputs so that none is decoded again. */
export interface Checkpoint {
  readonly path: string;
  readonly drafts: readonly Draft[];
  /** All the drafts of its input, which the survey needs, and on which its edits therefore depend. */
  readonly whole: readonly Draft[];
  /** Set once they are saved, also if an earlier run edited the same drafts in the same way. */
  edits?: readonly Edit[];
  save(edits: readonly Edit[]): Promise<void>;
}

interface Saved {
  readonly key: string;
  /** The path of its input. Release 0.3.0 left it out. */
  readonly input?: string;
  readonly edits: readonly Edit[];
}

const pathFor = (out: string, name: string, first: number): string =>
  join(out, OWN_FOLDER, `${checksum(name)}${first ? `-${first}` : ""}.json`);

const load = (path: string): Promise<Saved | undefined> =>
  readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);

/** Such a segment is asked about again. */
const lacksOpinion = ({ llm }: Edit): boolean => llm !== undefined && "missed" in llm;

export async function checkpointsFor(
  out: string,
  found: Found,
  all: readonly Draft[],
  fingerprint: string,
): Promise<Checkpoint[]> {
  const checkpoints: Checkpoint[] = [];
  const hash = createHash("sha256").update(JSON.stringify([version, fingerprint]));
  for (const draft of all) hash.update(draftKey(draft));
  const key = hash.digest("hex");
  for (let first = 0; first < all.length; first += STRETCH) {
    const drafts = all.slice(first, first + STRETCH);
    const path = pathFor(out, found.name, first);
    const saved = await load(path);
    checkpoints.push({
      path,
      drafts,
      whole: all,
      edits: saved?.key === key && !saved.edits.some(lacksOpinion) ? saved.edits : undefined,
      async save(edits) {
        const own: Saved = { key, input: join(found.folder, found.name), edits };
        await writeWhole(path, JSON.stringify(own), await modeOf(pathsOf(found)));
        this.edits = edits;
      },
    });
  }
  return checkpoints;
}

/** The edits that the last run made to an input, whatever its text and settings were. */
export async function savedEdits(out: string, name: string, first = 0): Promise<readonly Edit[]> {
  const saved = await load(pathFor(out, name, first));
  return saved ? saved.edits.concat(await savedEdits(out, name, first + STRETCH)) : [];
}

/** Checkpoints hold text. Beside the paths `inUse`, only those of other runs' inputs stay, while these exist. */
export async function pruneCheckpoints(
  out: string,
  inputs: readonly Found[],
  inUse: ReadonlySet<string>,
): Promise<void> {
  const folder = join(out, OWN_FOLDER);
  const read = new Set(inputs.map(({ folder, name }) => join(folder, name)));
  for (const entry of existsSync(folder) ? await readdir(folder) : []) {
    const path = join(folder, entry);
    if (!entry.endsWith(".json") || inUse.has(path)) continue;
    const input = (await load(path))?.input;
    if (!input || read.has(input) || !existsSync(onDisk(input))) await rm(path, { force: true });
  }
}
