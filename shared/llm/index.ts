/** An LLM as a source of second translations. It changes no text: the gate judges what it says. */

import { type StyleSheet, stylesFor } from "../check/style/sheet.js";
import type { Editor } from "../edit/editor.js";
import { surveyed } from "../edit/survey/index.js";
import { checksum } from "../model/manifest.js";
import { unproven } from "../propose/opinion/fuller.js";
import type { LlmUse } from "../report/llm-use.js";
import type { Edit, Term } from "../segment.js";
import { Asker } from "./ask.js";
import { type Budget, budgetOf, type Replies } from "./ports.js";
import { instructionsFor } from "./prompt.js";
import { isFlagged, mayAsk, questioner, urgencyOf } from "./question.js";
import { type LlmOptions, readSettings } from "./settings.js";

export interface Llm {
  /** Where text goes, and what has been spent so far. */
  use(): LlmUse;
  /**
   * An editor that edits, asks about what it would deliver, and edits again with each reply as the
   * draft's alternative. The glossary and style are those that `editor` was made with.
   */
  advise(editor: Editor, glossary?: readonly Term[], style?: StyleSheet): Editor;
}

/** Of the progress that an editor reports, the part that goes to its own first pass. */
const FIRST_PASS = 0.2;

/** Sends nothing yet. The default budget is the settings', for the life of the process. */
export async function openLlm(
  options: LlmOptions,
  replies: Replies,
  budget?: Budget,
): Promise<Llm> {
  const settings = readSettings(options);
  const { model, segments } = settings;
  const chat = await (await import("./chat.js")).connect(settings);
  const asker = new Asker(chat, settings, replies, budget ?? budgetOf(settings.budget));

  return {
    use() {
      const { requests, input, output } = asker.used;
      return { model, destination: chat.destination, requests, tokens: { input, output } };
    },
    advise(editor, glossary = [], style = {}) {
      const styleOf = stylesFor(style);
      const questionOf = questioner(glossary, editor.languages);
      return {
        ...editor,
        fingerprint: checksum(JSON.stringify([editor.fingerprint, model, segments])),
        async edit(given, onProgress) {
          const drafts = surveyed(
            given,
            await editor.survey(given.filter(({ context }) => !context)),
          );
          // Without their surroundings, repeated segments are edited once.
          const plain = drafts.map(({ around, ...draft }) => draft);
          const edits = await editor.edit(plain, (done) =>
            onProgress?.(Math.floor(FIRST_PASS * done)),
          );
          const asked = [...drafts.keys()]
            .filter(
              (i) => mayAsk(drafts[i], edits[i]) && (segments === "all" || isFlagged(edits[i])),
            )
            .sort((a, b) => urgencyOf(edits[b]) - urgencyOf(edits[a]));
          const inquiries = asked.map((i) => ({
            instructions: instructionsFor(
              drafts[i].context,
              styleOf(drafts[i].context.languages.target),
            ),
            question: questionOf(drafts[i], edits[i]),
            document: drafts[i].document,
          }));
          const answers = await asker.ask(inquiries, (share) =>
            onProgress?.(Math.floor((FIRST_PASS + (1 - FIRST_PASS) * share) * drafts.length)),
          );

          const differing = answers.flatMap((answer, k) =>
            "missed" in answer || answer.translation === inquiries[k].question.translation
              ? []
              : { i: asked[k], alternative: answer.translation },
          );
          const judged = await editor.edit(
            // What the survey found of the document's own second translations says nothing of the LLM.
            differing.map(({ i, alternative }) => ({
              ...plain[i],
              alternative,
              context: unproven(plain[i].context),
            })),
          );
          const results: Edit[] = [...edits];
          for (const [k, { i }] of differing.entries()) results[i] = judged[k];
          for (const [k, answer] of answers.entries())
            results[asked[k]] = { ...results[asked[k]], llm: answer };
          return results;
        },
      };
    },
  };
}
