import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MANIFEST } from "../../model/manifest.js";
import type { Settings } from "../engine.js";
import { createGlossary, type Glossary } from "./audit.js";

export { glossaryCheck } from "./check.js";
export { consult } from "./members.js";
export { steered } from "./steer.js";

const indexed = new WeakMap<Settings, Glossary>();

/** The settings' terms, indexed once for the model's languages. Nothing, if there are none. */
export function glossaryOf(settings: Settings): Glossary | undefined {
  if (settings.glossary.length > 0 && !indexed.has(settings)) {
    const { languages } = JSON.parse(readFileSync(join(settings.model, MANIFEST), "utf8"));
    indexed.set(settings, createGlossary(settings.glossary, languages));
  }
  return indexed.get(settings);
}
