/** What the files under `config/` are, and what an editor gets of them. */
import { EmendError, InputError } from "../errors.js";
import type { TextFile } from "../formats/encoding.js";
import { checkSize } from "../formats/index.js";
import { readStyleSheet } from "../formats/style.js";
import type { Declared } from "../job/memory.js";
import { pairName, parseLanguages, serves } from "../language/tags.js";
import { checkUnits } from "../propose/memory/store/index.js";
import { named } from "../report/index.js";
import type { Languages } from "../segment.js";
import type { Catalogue, Prepared } from "./config.js";
import { checkGlossary, mayServe, termsIn } from "./glossaries.js";
import { indexUnits, memoriesFor, unitsIn } from "./memories.js";
import { bytesOf, inParallel } from "./objects.js";
import { folderPair, listedPairs, readOptionsFor, USUAL } from "./pairs.js";
import type { Pipeline } from "./ports.js";
import type { Resource } from "./record.js";
import type { Settings } from "./settings.js";
import type { Storage } from "./storage.js";
import { readPointers } from "./versions.js";

/** By the name of the file, or of a folder above it, or by an extension that can mean nothing else. */
const KINDS = [
  ["glossary", /\/glossar(?:y|ies)[./]|\.tbx$/i],
  ["memory", /\/memor(?:y|ies)[./]|\.tmx$/i],
  ["style", /\/styles?[./]/i],
] as const;

const UNKNOWN = {
  code: "kind",
  message: "Emend can't tell what it is. Name it, or its folder, glossary, memory or style.",
};

/** The code of memories that are too much for the host at hand. */
export const NO_ROOM = "no-room";

type Sized = Resource & { readonly size: number };

/** `room` is the most bytes of memories that may be indexed here. */
export async function examine(
  pipeline: Pipeline,
  keys: readonly string[],
  before: Catalogue,
  room: number,
): Promise<Prepared> {
  const { storage, settings } = pipeline;
  const listed = listedPairs(settings);
  const former = (await readPointers(storage)).find(({ wasOnly }) => wasOnly)?.pair;
  const found = await inParallel(keys, async (key) => {
    const head = await storage.head(key);
    const given = folderPair(key, settings) ?? (listed.length === 1 ? listed[0] : undefined);
    // Where the stack has since got more pairs, a file goes on serving the one that it did.
    const earlier = before.resources.find((own) => own.key === key)?.assumed ?? former;
    const assumed = given ? pairName(given) : (earlier ?? (listed[0] ? undefined : USUAL));
    const kind = KINDS.find(([, pattern]) => pattern.test(key))?.[0];
    return head ? { key, version: head.version, kind, assumed, size: head.size } : [];
  });

  const all = found.flat();
  const others = await inParallel(
    all.filter(({ kind }) => kind !== "memory"),
    (one) => checked(one, (resource) => checkFile(pipeline, resource)),
    4,
  );
  const memories = all.filter(({ kind }) => kind === "memory");
  const { resources, indexes } = await examineMemories(pipeline, memories, before, room);
  return { resources: [...others, ...resources], indexes };
}

/** The resource as `check` gives it, or else with the cause of its refusal. */
async function checked(
  { size, ...resource }: Sized,
  check: (resource: Resource) => Promise<Resource>,
): Promise<Resource> {
  if (!resource.kind) return { ...resource, cause: UNKNOWN };
  try {
    checkSize(resource.key, size);
    return await check(resource);
  } catch (error) {
    if (!(error instanceof EmendError)) throw error;
    return { ...resource, cause: { code: error.code, message: error.message } };
  }
}

async function checkFile({ storage, settings }: Pipeline, resource: Resource): Promise<Resource> {
  const { key, kind, assumed } = resource;
  const file = await fileOf(storage, settings, resource);
  if (kind === "style") {
    readStyleSheet(file);
    return resource;
  }
  const { only = [] } = readOptionsFor(key, settings);
  const pair = assumed ? parseLanguages(assumed) : undefined;
  return { ...resource, targets: await checkGlossary(file, only, pair) };
}

async function examineMemories(
  pipeline: Pipeline,
  memories: readonly Sized[],
  before: Catalogue,
  room: number,
): Promise<Prepared> {
  const { storage, settings, build } = pipeline;
  const earlier = before.resources.filter(({ kind }) => kind === "memory");
  const marksOf = (all: readonly Resource[]) =>
    JSON.stringify(all.map(({ key, version, assumed }) => [key, version, assumed]));
  if (before.build === build && marksOf(earlier) === marksOf(memories)) {
    return { resources: earlier, indexes: before.indexes };
  }

  const fits = memories.reduce((sum, { size }) => sum + size, 0) <= room;
  const files: { resource: Resource; units: Declared[] }[] = [];
  async function read(resource: Resource): Promise<Resource> {
    if (!fits) {
      const message = `${resource.key} and the other memories are too much to index in Lambda. Give the stack a gpu, or leave some out.`;
      throw new InputError(NO_ROOM, message);
    }
    const units = await unitsIn(await fileOf(storage, settings, resource), resource, settings);
    checkUnits(files.reduce((sum, file) => sum + file.units.length, units.length));
    files.push({ resource, units });
    return resource;
  }
  const resources = await inParallel(memories, (one) => checked(one, read), 1);
  return { resources, indexes: await indexUnits(pipeline, files, before.indexes) };
}

async function fileOf(
  storage: Storage,
  { encoding }: Settings,
  { key, version }: Resource,
): Promise<TextFile> {
  return { name: key, bytes: await bytesOf(storage, key, version), encoding };
}

/**
 * The editor's options for one pair. To edit without a file that may be meant for it would deliver
 * the wrong words, so a bad one is an error.
 */
export async function loadResources(
  storage: Storage,
  settings: Settings,
  { resources, indexes }: Prepared,
  pair: Languages,
) {
  const own = resources.filter(
    ({ key, kind }) => kind && serves(folderPair(key, settings) ?? pair, pair),
  );
  const { key, cause } = own.find((resource) => resource.cause) ?? {};
  if (key && cause) {
    throw new EmendError("config", `${named(key, cause.message)} Mend or delete it, and retry.`);
  }
  const glossaries = own.filter((one) => one.kind === "glossary" && mayServe(one, pair));
  const terms = await inParallel(glossaries, async (resource) =>
    termsIn(await fileOf(storage, settings, resource), resource, pair),
  );
  const sheets = await inParallel(
    own.filter(({ kind }) => kind === "style"),
    async (resource) => readStyleSheet(await fileOf(storage, settings, resource)),
  );
  const memories = await memoriesFor(storage, indexes, pair);
  return { memories, glossary: terms.flat(), style: sheets[0] && Object.assign({}, ...sheets) };
}
