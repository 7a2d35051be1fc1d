/** What the customer's memories show of a preferred term. */

import { listAt, placeIn } from "../../collections/arrays.js";
import { type Conventions, parse, sentencesOf } from "../../language/sentence.js";
import { serves } from "../../language/tags.js";
import type { Term } from "../../segment.js";
import { type Memory, type Store, storeOf } from "../memory/store/index.js";
import { type Unit, unitAt } from "../memory/store/units.js";
import { termsOf } from "../memory/words.js";
import type { Glossary } from "./audit.js";
import { seenIn, summaryOf, type Usage } from "./usage.js";

/** For each form of the source's term, in each memory. */
const MOST_UNITS = 100;
const MOST_USES = 60;

/** The glossary, with what the memories that serve its pair know. A term is looked up when it is first wanted. */
export function withMemories(
  glossary: Glossary,
  memories: readonly Memory[],
  conventions: Conventions,
): Glossary {
  const stores = memories
    .filter(({ languages }) => serves(languages, conventions.languages))
    .map(storeOf)
    .filter(({ tokenized }) => tokenized === conventions.tokenized);
  const known = new Map<string, Usage>();

  function lookUp({ source }: Term, phrase: string): Usage {
    const units = stores.flatMap((store) =>
      [source, `${source}s`].flatMap((text) => unitsWith(text, store)),
    );
    const sentences = units.flatMap(({ src, target }) =>
      sentencesOf({ src, mt: target }, conventions),
    );
    const seen = seenIn(sentences, glossary).filter((own) => own.phrase === phrase);
    return summaryOf(seen, MOST_USES);
  }

  return {
    ...glossary,
    remembered(term, phrase) {
      if (stores.length === 0 || glossary.grammar.genderOf?.(phrase)) return {};
      const key = `${term.source}\n${phrase}`;
      const usage = known.get(key) ?? lookUp(term, phrase);
      known.set(key, usage);
      return usage;
    },
  };
}

/** Units from all over the memory whose sources have the text's rarest word. */
function unitsWith(text: string, store: Store): Unit[] {
  const { vocabulary, postings, units } = store.sources;
  const ids = termsOf(parse(text, "source", store)).map((hash) => placeIn(vocabulary, hash));
  if (ids.length === 0 || ids.some((id) => id < 0)) return [];
  const [sources] = ids.map((id) => listAt(postings, id)).sort((a, b) => a.length - b.length);
  const count = Math.min(sources.length, MOST_UNITS);
  return Array.from({ length: count }, (_, i) => {
    const source = sources[Math.floor((i * sources.length) / count)];
    return unitAt(store.units, listAt(units, source)[0]);
  });
}
