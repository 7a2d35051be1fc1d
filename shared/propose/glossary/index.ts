import { serves } from "../../language/tags.js";
import type { Context } from "../../segment.js";
import type { Proposal, Proposer, ProposerKind } from "../proposer.js";
import { createGlossary, type Glossary } from "./audit.js";
import { GLOSSARY_CHECK, glossaryCheck } from "./check.js";
import { consult, type Members, NO_MEMBERS } from "./members.js";
import { mend } from "./mend.js";
import { withMemories } from "./remembered.js";
import { termsFor } from "./terms.js";
import { usageSurveyor } from "./usage.js";

export const glossary: ProposerKind = {
  origins: { glossary: ["For the glossary", "Your glossary prefers this term."] },
  stops: { [GLOSSARY_CHECK.name]: GLOSSARY_CHECK.explanation },

  async load({ glossary: terms, languages: usual, model, memories }, ensemble) {
    if (terms.length === 0) return undefined;
    const byPair = new Map<string, Glossary>();
    function glossaryFor({ languages, tokenized }: Context): Glossary {
      const pair = `${languages.source} ${languages.target}`;
      const own =
        byPair.get(pair) ??
        withMemories(createGlossary(termsFor(terms, usual, languages), languages), memories, {
          languages,
          tokenized,
        });
      byPair.set(pair, own);
      return own;
    }
    const members = model ? consult(ensemble, model.manifest.weights) : NO_MEMBERS;
    const membersFor = ({ languages }: Context) =>
      model && serves(model.manifest.languages, languages) ? members : NO_MEMBERS;

    return glossaryProposer(glossaryFor, membersFor);
  },
};

export function glossaryProposer(
  glossaryFor: (context: Context) => Glossary,
  membersFor: (context: Context) => Members,
): Proposer {
  return {
    weights: { terms: 1 },
    marginsIn: () => ({ apply: 0, suggest: 0 }),
    check: glossaryCheck(glossaryFor),
    surveyor: usageSurveyor(glossaryFor),
    async propose(subjects) {
      const lists: Proposal[][] = [];
      for (const {
        draft: { context },
        sentences,
      } of subjects) {
        const means = { context, glossary: glossaryFor(context), members: membersFor(context) };
        const own = [];
        for (const [i, sentence] of sentences.entries())
          own.push(...(await mend(sentence, { ...means, next: sentences[i + 1] })));
        lists.push(own);
      }
      return lists;
    },
  };
}
