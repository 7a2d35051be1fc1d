import { createEditor } from "../edit/editor.js";
import { UsageError } from "../errors.js";
import { embeddedModel, readManifest } from "../model/manifest.js";
import { listFeedback } from "./feedback.js";
import { untilUnopposed } from "./objects.js";
import type { Storage } from "./ports.js";
import {
  checkLanguages,
  decided,
  newVersionId,
  type Pointer,
  readPointer,
  uploadModel,
  writePointer,
} from "./versions.js";

/** What a person does to a customer's models. `languages` are the customer's. */

export const EMBEDDED = "embedded";

/** Makes a model folder the current version, if it loads and is for the right languages. */
export async function publishModel(storage: Storage, folder: string, languages: string) {
  const { learned, ...manifest } = await readManifest(folder);
  checkLanguages(manifest, languages);
  await (await createEditor({ model: folder, threads: 1 })).close();

  const { versions, blocked: standing } = await readPointer(storage);
  // A fetched version goes by its id. Only such a folder knows of the blocks, and can lift one.
  const fetched = learned && versions.find(({ id }) => id === manifest.name);
  const all = [...(fetched ? [] : standing), ...(learned?.blocked ?? [])];
  const blocked = [...new Map(all.map((each) => [`${each.from}\n${each.to}`, each])).values()];
  const time = Date.now();
  const id = newVersionId(time);
  const own = { ...manifest, name: id, learned: learned && { ...learned, blocked } };
  await uploadModel(storage, id, folder, own);
  const added = { id, by: "publish", origin: fetched ? fetched.origin : id } as const;
  await overrule(storage, (pointer) => ({
    ...decided(pointer, { time, outcome: "published", version: id }, added),
    blocked,
  }));
  return id;
}

/** Returns to the version with this id or, without one, to that which the current one replaced. */
export async function rollBack(storage: Storage, id: string | undefined, languages: string) {
  const { version = EMBEDDED } = await overrule(storage, async (pointer) => {
    const current = pointer.versions.find((each) => each.id === pointer.version);
    if (!id && !current) {
      throw new UsageError("version", "There is no earlier version to roll back to.");
    }
    const version = id === EMBEDDED ? undefined : (id ?? current?.previous);
    if (version) checkListed(pointer, version);
    else checkLanguages(await readManifest(embeddedModel()), languages);
    return decided(pointer, { time: Date.now(), outcome: "rolled-back", version });
  });
  return version;
}

export function checkListed({ versions }: Pointer, version: string): void {
  if (versions.some(({ id }) => id === version)) return;
  const message = `There is no version ${version}. emend model list shows those that are kept.`;
  throw new UsageError("version", message);
}

/** Counts the feedback that is there as seen, so that only a change to it can undo the move. */
function overrule(storage: Storage, move: (pointer: Pointer) => Pointer | Promise<Pointer>) {
  return untilUnopposed(async () => {
    const pointer = await move(await readPointer(storage));
    const { checksum: files } = await listFeedback(storage);
    return writePointer(storage, { ...pointer, seen: { ...pointer.seen, files } });
  });
}
