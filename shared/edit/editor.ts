import { resolve } from "node:path";
import type { StyleSheet } from "../check/style/sheet.js";
import { UsageError } from "../errors.js";
import { onlyPairOf, serves } from "../language/tags.js";
import {
  checksum,
  embeddedModel,
  readManifest,
  STRICTNESSES,
  type Strictness,
} from "../model/manifest.js";
import type { Device } from "../model/network.js";
import { openMemory } from "../propose/memory/learned.js";
import type { Memory } from "../propose/memory/store/index.js";
import type { Setup } from "../propose/proposer.js";
import type { Draft, Edit, Languages, Surveyed, Term } from "../segment.js";
import { createAssessor } from "./assess.js";
import { bare, distinctDrafts } from "./key.js";
import { type Survey, survey, surveyed } from "./survey/index.js";
import { startThreads } from "./threads/pool.js";

export type { Device, Strictness };

/** In place of a model folder: edit without a model. */
export const NO_MODEL = "none";

export interface EditorOptions {
  /** A model folder, or `none`. It serves only the pair that it covers. Default: the embedded English-German model. */
  readonly model?: string;
  /** The pair of drafts and terms that name none. Default: that of a named model, or else the memories' only one, or else en-de. */
  readonly languages?: Languages;
  readonly glossary?: readonly Term[];
  /** From `readStyleSheet`. Without one, typography is left alone. */
  readonly style?: StyleSheet;
  /** Propose nothing: every draft comes back unchanged, with its warnings. Default: false. */
  readonly checkOnly?: boolean;
  /** The text is already split at spaces. Default: false. */
  readonly tokenized?: boolean;
  /** Default: `normal`. */
  readonly strictness?: Strictness;
  /** Whether the model's own memory is used, if it has one. Default: true. */
  readonly memory?: boolean;
  /** Whether what the model learned from reviews is used, which also comes from all its post-edits. Default: as `memory`. */
  readonly lessons?: boolean;
  /** Translation memories, from `loadMemories`. Each serves its own pair. */
  readonly memories?: readonly Memory[];
  /** Whether each segment gets a risk, doubtful words and warnings about its meaning. Default: true. */
  readonly estimator?: boolean;
  /** Default: 12. */
  readonly beam?: number;
  /** Default: one for each core, up to 8, or one on a GPU. With 1, no worker thread is started. */
  readonly threads?: number;
  /** Default: `cpu`. A device that is not there is an error. */
  readonly device?: Device;
}

export interface Editor {
  /** The model's name, or `none`. */
  readonly name: string;
  /** The pair of drafts that name none. */
  readonly languages: Languages;
  /** Two editors with the same fingerprint make the same edits. */
  readonly fingerprint: string;
  /** Finds each document's context. Only a host that edits a document in parts needs this, with `surveyed`. */
  survey(drafts: readonly Draft[]): Promise<Survey>;
  /** One edit for each draft. Drafts that have no context yet are surveyed first, as whole documents. */
  edit(drafts: readonly Draft[], onProgress?: (done: number) => void): Promise<Edit[]>;
  close(): Promise<void>;
}

const MAX_BEAM = 100;

/** The pair of a document that declares none. `remembered` are those of the memories. */
export async function defaultLanguages(
  { model, languages }: Pick<EditorOptions, "model" | "languages">,
  remembered: readonly Languages[] = [],
): Promise<Languages> {
  if (languages) return languages;
  const isNamed = model !== undefined && model !== NO_MODEL;
  const covered = (await readManifest(isNamed ? model : embeddedModel())).languages;
  const only = isNamed ? undefined : onlyPairOf(remembered);
  return only && !serves(only, covered) ? only : covered;
}

export async function setupOf(options: EditorOptions): Promise<Setup> {
  const {
    glossary = [],
    tokenized = false,
    memory = true,
    strictness = "normal",
    beam = 12,
    device = "cpu",
  } = options;
  if (!Number.isInteger(beam) || beam < 1 || beam > MAX_BEAM) {
    throw new UsageError("beam", `The beam must be a whole number from 1 to ${MAX_BEAM}.`);
  }
  if (!STRICTNESSES.includes(strictness)) {
    throw new UsageError("strictness", "The strictness must be careful, normal or bold.");
  }
  const model = options.model === NO_MODEL ? undefined : await openModel(options.model);
  const languages = await defaultLanguages(
    options,
    options.memories?.map((own) => own.languages),
  );
  const isUsed = memory && model?.manifest.learned?.tokenized === tokenized;
  const own = isUsed ? await openMemory(model.folder, model.manifest) : undefined;
  const memories = [...(options.memories ?? []), ...(own ? [own] : [])];
  const { style, checkOnly } = options;
  return {
    model,
    languages,
    glossary,
    style,
    checkOnly,
    estimator: options.estimator ?? true,
    tokenized,
    memories,
    lessons: options.lessons ?? memory,
    strictness,
    beam,
    device,
  };
}

async function openModel(path = embeddedModel()): Promise<Setup["model"]> {
  const folder = resolve(path);
  return { folder, manifest: await readManifest(folder) };
}

export async function createEditor(options: EditorOptions = {}): Promise<Editor> {
  return editorOf(await setupOf(options), options.threads);
}

export async function editorOf(setup: Setup, most?: number): Promise<Editor> {
  const manifest = setup.model?.manifest;
  const memories = setup.memories.map((memory) => memory.checksum);
  // The estimator runs on the processor. Beside a GPU, whose editor needs one thread, it takes every core.
  const cores = setup.device === "cpu" ? most : undefined;
  const assessor = setup.estimator ? await createAssessor(manifest, cores) : undefined;
  const threads = await startThreads(setup, most);

  return {
    name: manifest?.name ?? NO_MODEL,
    languages: setup.languages,
    fingerprint: checksum(
      JSON.stringify({ ...setup, model: manifest, memories, estimator: assessor?.checksum }),
    ),
    close: threads.close,
    survey: (drafts) => survey(drafts, setup, threads),

    async edit(drafts, onProgress) {
      const contexts = await survey(
        drafts.filter(({ context }) => !context),
        setup,
        threads,
      );
      const { distinct, places } = distinctDrafts(surveyed(drafts, contexts).map(bare));
      // Editing and assessing each count for half of a segment.
      const report = (steps: number) =>
        onProgress?.(drafts.length - distinct.length + Math.floor(assessor ? steps / 2 : steps));
      let done = 0;
      const edit = (some: readonly Surveyed[], onChunk?: (count: number) => void) =>
        threads.share(some, (lane, chunk) => lane.edit(chunk), onChunk);
      const edited = await edit(distinct, (count) => {
        done += count;
        report(done);
      });
      const edits =
        (await assessor?.assess(distinct, edited, edit, (share) => report(done + share * done))) ??
        edited;
      return places.map((place) => edits[place]);
    },
  };
}
