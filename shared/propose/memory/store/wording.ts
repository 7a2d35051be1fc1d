/** House wording: the phrases that a memory always translates one way. */
import { commonest } from "../../../collections/counts.js";
import type { PairIds } from "../../../lm/ids.js";
import type { Corpus } from "../../../phrases/corpus.js";
import { extract } from "../../../phrases/extract.js";
import type { Alignment } from "../../../phrases/links.js";
import { Occurrences } from "../../../phrases/occurrences.js";
import { fisherTest } from "../../../phrases/prune/fisher.js";
import { isCapitalized } from "../../../text/case.js";
import type { Words } from "../../../text/tokenize.js";
import { type Correction, isBlocked } from "../../corrections/corrector.js";

export interface Wording {
  /** Each side's commonest form, as words with a space between them. */
  readonly source: string;
  readonly target: string;
  /** The target's commonest forms. */
  readonly forms: readonly string[];
  /** The word that the target nearly always follows, as `moins` does `au` where it means "least". */
  readonly after?: string;
  /** Of the `chances` units with the source, `made` have the target. */
  readonly made: number;
  readonly chances: number;
}

/** A phrase as it is written in running text. */
export const spelled = (phrase: string): string => phrase.replace(/ ?' ?/g, "'");

/** A block of a phrase holds for the longer phrases with it too, whatever their capitals. */
export function isWordingBlocked(
  { source, target }: Wording,
  blocked: readonly Correction[],
): boolean {
  const lower = ({ from, to }: Correction) => ({ from: from.toLowerCase(), to: to.toLowerCase() });
  return isBlocked(lower({ from: source, to: target }), blocked.map(lower));
}

const LONGEST_WORDING = 4;
const LEAST_UNITS = 3;
const LEAST_SHARE = 0.85;
/** An alignment must bear a pair out in this share of its units. */
const LEAST_ALIGNED = 0.5;
const LEAST_LENGTH = 0.75;
const FORMS_COMPARED = 200;
const MOST_FORMS = 6;
/** A phrase starts and ends with a word that is no article or the like, and holds only words. */
const PHRASE = /^(?=\p{L}\S{2})[\p{L}\p{M}' -]*[\p{L}\p{M}]{3}$/u;

/** `corpus` has the stems of `sides`. The best attested wording comes first. */
export function findWording(
  corpus: Corpus,
  alignments: readonly Alignment[],
  sides: readonly [sources: readonly Words[], targets: readonly Words[]],
): Wording[] {
  const { sources, targets, pairs, variants, counts } = extract(
    corpus,
    alignments,
    LONGEST_WORDING,
  );
  const extracted = new Uint32Array(pairs.size);
  for (let id = 1; id < variants.size; id++) extracted[variants.first(id)] += counts[id];
  const readers = [sources, targets].map((trie, k) =>
    readerOf(k === 0 ? corpus.source : corpus.target, trie, sides[k]),
  );
  const total = alignments.length;
  const significance = fisherTest(total);

  const best = new Map<number, Wording & { readonly score: number }>();
  for (let pair = 1; pair < pairs.size; pair++) {
    if (extracted[pair] < LEAST_UNITS) continue;
    const [source, target] = [readers[0](pairs.first(pair)), readers[1](pairs.second(pair))];
    const chances = source.units.length;
    if (extracted[pair] < LEAST_ALIGNED * chances) continue;
    const both = source.units.filter(target.isIn);
    if (both.length < Math.max(LEAST_UNITS, LEAST_SHARE * chances)) continue;
    const score = significance({ source: chances, target: target.units.length, both: both.length });
    // The threshold is α + ε of Johnson et al.
    if (score <= (best.get(pairs.first(pair))?.score ?? Math.log(total) + 0.001)) continue;
    const [[from], forms] = [source, target].map(({ formsIn }) =>
      formsIn(both.slice(0, FORMS_COMPARED)),
    );
    const [to] = forms;
    // A phrase whose translation is much shorter may have lost a word that stood elsewhere.
    const isWhole = !from.includes(" ") || to.length >= LEAST_LENGTH * from.length;
    if (isWhole && PHRASE.test(from) && PHRASE.test(to))
      best.set(pairs.first(pair), {
        source: from,
        target: to,
        forms,
        after: target.leadIn(both.slice(0, FORMS_COMPARED)),
        made: both.length,
        chances,
        score,
      });
  }
  return [...best.values()].sort((a, b) => b.score - a.score).map(({ score, ...own }) => own);
}

function readerOf(side: Corpus["source"], trie: PairIds, written: readonly Words[]) {
  const occurrences = new Occurrences(side);
  return (phrase: number) => {
    const stems = trie.path(phrase);
    const placeIn = (unit: number) =>
      side.sentences[unit].findIndex((_, i, all) => stems.every((stem, k) => all[i + k] === stem));
    return {
      units: occurrences.sentences(stems.map((stem) => side.vocabulary.words[stem]).join(" ")),
      isIn: (unit: number) => placeIn(unit) >= 0,
      leadIn(units: readonly number[]): string | undefined {
        const leads = units.map((unit) => written[unit][placeIn(unit) - 1]?.toLowerCase() ?? "");
        const [lead] = commonest(leads, 1);
        const isFixed = leads.filter((own) => own === lead).length >= LEAST_SHARE * leads.length;
        return isFixed && /\p{L}/u.test(lead) ? lead : undefined;
      },
      /** A sentence's first capital is not the phrase's own. */
      formsIn(units: readonly number[]): string[] {
        const places = units.map(placeIn);
        const forms = units.map((unit, k) =>
          written[unit].slice(places[k], places[k] + stems.length).join(" "),
        );
        const isLower = forms.some((form, k) => places[k] > 0 && !isCapitalized(form));
        const plain = forms.map((form, k) =>
          isLower && places[k] === 0 ? form[0].toLowerCase() + form.slice(1) : form,
        );
        return commonest(plain, MOST_FORMS);
      },
    };
  };
}
