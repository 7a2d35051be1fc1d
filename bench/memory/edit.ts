import { editorOf, NO_MODEL, setupOf } from "../../shared/edit/editor.js";
import { surveyed } from "../../shared/edit/survey/index.js";
import type { Conventions } from "../../shared/language/sentence.js";
import type { Judgement } from "../../shared/propose/memory/repair/judgement.js";
import type { Memory } from "../../shared/propose/memory/store/index.js";
import { trustIn } from "../../shared/propose/memory/trust.js";
import type { Draft } from "../../shared/segment.js";

/** As `emend run --model none --memory` would, but with this judgement in place of the one that ships. */
export async function editWith(
  drafts: readonly Draft[],
  memory: Memory,
  { languages, tokenized }: Conventions,
  judgement?: Judgement,
) {
  const setup = await setupOf({ model: NO_MODEL, memories: [memory], languages, tokenized });
  const editor = await editorOf({ ...setup, judgement }, 1);
  const all = surveyed(drafts, await editor.survey(drafts));
  const edits = await editor.edit(all).finally(editor.close);
  const outputs = edits.map((edit, i) => (edit.outcome === "edited" ? edit.text : drafts[i].mt));
  return { edits, outputs, trust: trustIn(all[0].context) };
}
