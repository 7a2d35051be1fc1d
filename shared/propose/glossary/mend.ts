import { sameOrder } from "../../collections/lists.js";
import { addressesIn } from "../../language/address.js";
import type { Occurrence } from "../../language/grammar.js";
import { profileOf } from "../../language/index.js";
import type { Sentence } from "../../language/sentence.js";
import type { Context, Warning } from "../../segment.js";
import { isWord } from "../../text/origins.js";
import type { Words } from "../../text/tokenize.js";
import type { Proposal } from "../proposer.js";
import { reworded } from "../reword.js";
import type { Glossary } from "./audit.js";
import { locate, type Search } from "./locate.js";
import type { Members } from "./members.js";
import { inOrdinaryCase, sourceWords } from "./reading.js";
import { wantedIn } from "./usage.js";

/** Each rewrite goes over its whole sentence, so a longer one is only flagged. */
const MAX_WORDS = 200;

export interface Means {
  readonly context: Context;
  readonly glossary: Glossary;
  readonly members: Members;
  /** The segment's next sentence, in which a pronoun may refer back. */
  readonly next?: Sentence;
}

interface Mended {
  readonly words: Words;
  readonly warnings: readonly Warning[];
  readonly isDoubtful: boolean;
}

/**
 * A sentence with one preferred term put in, with two, and so on. The chooser takes the most that the
 * checks allow. The terms in doubt come last, and are only suggested.
 */
export async function mend(sentence: Sentence, means: Means): Promise<Proposal[]> {
  if (sentence.mt.words.length > MAX_WORDS) return [];
  const { context, glossary, members } = means;
  const src = sourceWords(sentence.src);
  const cased = inOrdinaryCase(sentence.mt.words, glossary.grammar, context.languages.target);
  const proposals: Proposal[] = [];
  let { words } = cased;
  let findings = glossary.audit(src, words);
  const open = findings.map((_, i) => ({ i, doubtful: false }));
  for (const { i, doubtful } of open) {
    // A rewrite moves the words, so they are found anew each time.
    for (let left = findings[i].mentions.length; left > 0; left--) {
      const search = { src, words, finding: findings[i], findings };
      const old = (await locate(search, glossary, members)).at(-1);
      const mended = old && (await rewrite(search, old, means));
      if (!mended) break;
      if (!doubtful && (mended.isDoubtful || isCutOff(sentence, words, old))) {
        open.push({ i, doubtful: true });
        break;
      }
      const written = reworded(sentence, cased.written(mended.words), context);
      if (written.harm) break;
      [words, findings] = [mended.words, glossary.audit(src, mended.words)];
      proposals.push({
        ...written,
        origin: "glossary",
        features: { terms: proposals.length + 1 },
        vouched: true,
        doubtful,
        warnings: [...(proposals.at(-1)?.warnings ?? []), ...mended.warnings],
      });
    }
  }
  return proposals;
}

/** In a part of an ICU message, a term's article may stand in the part before. */
const isCutOff = ({ branch }: Sentence, words: Words, { from }: Occurrence): boolean =>
  branch === "part" && !words.slice(0, from).some((word) => isWord(word) || word === "#");

/** A sentence's words as they would stand within another. A form of address keeps its capital. */
function runOn({ mt: { words } }: Sentence, { languages }: Context): Words {
  const isAddress = addressesIn(words.slice(0, 2).join(" "), languages.target).formal > 0;
  return isAddress ? words : words.with(0, words[0].toLowerCase());
}

async function rewrite(
  { src, words, finding }: Search,
  old: Occurrence,
  { context, glossary, members, next }: Means,
): Promise<Mended | undefined> {
  const { term, mentions, preferred, forbidden } = finding;
  const rank = [...preferred, ...forbidden].filter(({ from }) => from < old.from).length;
  const mention = mentions.toSorted((a, b) => a.from - b.from)[Math.min(rank, mentions.length - 1)];
  const { respelled } = profileOf(context.spelling ?? context.languages.target);
  for (const phrase of term.preferred) {
    const wanted = wantedIn(context, glossary, term, phrase);
    const rewritten = (all: Words) => glossary.grammar.rewrite(all, old, wanted, mention);
    const found = rewritten(words);
    const options = (found?.options ?? [])
      .map((option) =>
        option.map((word) => (words.includes(word) ? word : (respelled?.(word) ?? word))),
      )
      .filter((option, i, all) => all.findIndex((other) => sameOrder(other, option)) === i);
    if (!found || options.length === 0) continue;
    const best = options.length === 1 ? options[0] : await members.best(src, words, options);
    const isGuess =
      found.isGuess || (next && rewritten([...words, ...runOn(next, context)])?.isGuess);
    const message = `"${phrase}" was put in for "${term.source}". Check the words that agree with it.`;
    return {
      words: best ?? options[0],
      warnings: isGuess ? [{ kind: "glossary", severity: "minor", message }] : [],
      isDoubtful: !best || !!found.isDoubtful,
    };
  }
  return undefined;
}
