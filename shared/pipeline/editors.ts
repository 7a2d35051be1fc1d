import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { groupBy } from "../collections/lists.js";
import { createEditor, type EditorOptions, NO_MODEL } from "../edit/editor.js";
import { countTerms } from "../job/glossaries.js";
import { pairName, parseLanguages, serves } from "../language/tags.js";
import { readManifest } from "../model/manifest.js";
import type { Draft, Edit, Languages } from "../segment.js";
import { modelFor } from "./plan.js";
import type { Pipeline } from "./ports.js";
import type { Plan } from "./record.js";
import { loadResources } from "./resources.js";
import type { Settings } from "./settings.js";
import type { Storage } from "./storage.js";
import { downloadModel } from "./versions.js";

/** Batches mix pairs, so a few editors stay open, for as long as there is room beside a new one. */
const KEPT = { editors: 4, bytes: 800 * 2 ** 20 };

/** Gives each plan's editor, which hands every pair to one of its own. `host.model` is the embedded model. */
export function editors(
  storage: Storage,
  settings: Settings,
  host: EditorOptions & { readonly model: string },
): Pipeline["editorFor"] {
  /** The one that was used last comes last. */
  const open = new Map<string, Awaited<ReturnType<typeof load>>>();

  async function load(plan: Plan, languages: Languages) {
    const pinned = modelFor(plan.models, languages);
    const folder = await mkdtemp(join(tmpdir(), "emend-model-"));
    const remove = () => rm(folder, { recursive: true });
    try {
      const fits = serves((await readManifest(host.model)).languages, languages);
      const embedded = fits ? host.model : NO_MODEL;
      const resources = await loadResources(storage, settings, plan, languages);
      const editor = await createEditor({
        ...host,
        ...resources,
        model: pinned
          ? await downloadModel(storage, pinned.version, folder, pinned.blocked)
          : embedded,
        languages,
        strictness: settings.strictness,
        tokenized: settings.tokenized,
      });
      const { glossary: terms, style } = resources;
      return { editor, terms, style, close: () => editor.close().finally(remove) };
    } catch (error) {
      await remove();
      throw error;
    }
  }

  async function editorOf(plan: Plan, languages: Languages) {
    const { models, resources, indexes } = plan;
    const key = JSON.stringify([languages, modelFor(models, languages), resources, indexes]);
    const known = open.get(key);
    for (const [stale, { close }] of known ? [] : open) {
      if (open.size < KEPT.editors && process.memoryUsage.rss() < KEPT.bytes) break;
      open.delete(stale);
      await close();
    }
    const entry = known ?? (await load(plan, languages));
    open.delete(key);
    open.set(key, entry);
    return entry;
  }

  return (plan, llm) => {
    async function* byPair(drafts: readonly Draft[]) {
      const pairOf = (i: number) => drafts[i].languages ?? parseLanguages(plan.languages);
      const nameOf = (i: number) => (drafts[i].languages ? pairName(pairOf(i)) : plan.languages);
      for (const places of groupBy([...drafts.keys()], nameOf).values()) {
        const { editor: plain, terms, style } = await editorOf(plan, pairOf(places[0]));
        const editor = llm?.advise(plain, terms, style) ?? plain;
        yield { editor, terms, places, own: places.map((i) => drafts[i]) };
      }
    }
    return {
      async countTerms(drafts) {
        const counts = [];
        for await (const { editor, terms } of byPair(drafts)) {
          counts.push(countTerms(terms, editor.languages));
        }
        return counts;
      },
      async survey(drafts) {
        const all = {};
        for await (const { editor, own } of byPair(drafts)) {
          Object.assign(all, await editor.survey(own));
        }
        return all;
      },
      async edit(drafts) {
        const all: Edit[] = [];
        for await (const { editor, places, own } of byPair(drafts)) {
          for (const [i, edit] of (await editor.edit(own)).entries()) all[places[i]] = edit;
        }
        return all;
      },
    };
  };
}
