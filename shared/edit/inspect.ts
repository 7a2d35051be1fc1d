import type { Check } from "../check/check.js";
import { languageWarnings } from "../check/language.js";
import { forget, translatedOf } from "../check/translated.js";
import type { Edit, Surveyed, Warning } from "../segment.js";
import { isTooLong } from "./path.js";

/** The path without its proposers: the draft stays as it is, and gets its warnings. */
export function inspect(draft: Surveyed, checks: readonly Check[]): Edit {
  if (isTooLong(draft)) return { outcome: "skipped", reason: "too-long" };
  const translated = translatedOf(draft, draft.mt);
  const warnings: Warning[] = [];
  for (const check of checks) if (check.warn) warnings.push(...check.warn(translated));
  return { outcome: "unchanged", reason: "no-better", warnings };
}

/** A draft's last step warns of a text in another language. That takes the detector, which no guard can wait for. */
export async function finish(draft: Surveyed, edit: Edit): Promise<Edit> {
  const text = edit.outcome === "edited" ? edit.text : draft.mt;
  const isRead = !isTooLong(draft) && !draft.context.detected;
  const found = isRead ? await languageWarnings(translatedOf(draft, text)) : [];
  forget(draft);
  return found.length > 0 ? { ...edit, warnings: [...(edit.warnings ?? []), ...found] } : edit;
}
