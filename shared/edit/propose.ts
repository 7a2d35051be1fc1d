import { member } from "../decode/member.js";
import { pep } from "../decode/pep.js";
import type { Problem } from "../decode/scorer.js";
import { type Hypothesis, search } from "../decode/search.js";
import { normalized } from "../decode/weights.js";
import type { Ensemble } from "../model/ensemble.js";
import { Spelling } from "../model/spelling.js";
import type { Vocabulary } from "../model/vocabulary.js";
import { closeQuotesEarly } from "../text/quotes.js";
import {
  type Candidate,
  type Feature,
  type Proposal,
  type Proposer,
  sameWords,
} from "./candidate.js";
import type { Reading, Sentence } from "./sentence.js";

/** The longest side, in subwords, that members are trained on. */
const MAX_SUBWORDS = 128;
/** In nats. A wider cut costs time, and finds no better edits. */
const CUT = 3;
const SUGGESTION_FLOOR = 0.01;

export interface ProposingOptions extends Reading {
  readonly ensemble: Ensemble;
  readonly proposers: readonly Proposer[];
  readonly features: readonly Feature[];
  readonly beam: number;
}

export interface Proposing {
  /** The members, the other scorers, and the sentence-level features. */
  readonly names: readonly string[];
  /** Each sentence's candidates, the MT among them. A sentence that is too long has none. */
  propose(sentences: readonly Sentence[], weights: readonly number[]): Promise<Candidate[][]>;
}

interface Task extends Problem {
  readonly sentence: Sentence;
  readonly spelling: Spelling;
  /** The MT comes first. `given` holds the same, as subwords. */
  readonly proposals: readonly Proposal[];
}

interface Scored extends Proposal {
  readonly scores: readonly number[];
}

export function createProposing(options: ProposingOptions): Proposing {
  const { ensemble, proposers, features, beam } = options;
  const members = ensemble.members.map((loaded) => member(loaded, SUGGESTION_FLOOR));
  const scorers = members.length > 0 ? [...members, pep] : [];
  const mendsQuotes = !options.tokenized && options.languages.target !== "en";

  function judge(sentence: Sentence, scored: readonly Scored[], roughness: number): Candidate[] {
    const judges = features.map((feature) => feature.on({ ...sentence, roughness }));
    return scored.map(({ words: written, origin, scores }) => {
      const words = mendsQuotes ? closeQuotesEarly(written, sentence.mt) : written;
      return { words, origin, features: [...scores, ...judges.map((value) => value(words))] };
    });
  }

  return {
    names: [...scorers, ...features].map(({ name }) => name),

    async propose(sentences, weights) {
      const proposalsFor = (sentence: Sentence): Proposal[] => [
        { words: sentence.mt.words, origin: "model" },
        ...proposers.flatMap((proposer) => proposer(sentence)),
      ];
      if (members.length === 0) {
        return sentences.map((sentence) =>
          judge(
            sentence,
            proposalsFor(sentence).map((proposal) => ({ ...proposal, scores: [] })),
            0,
          ),
        );
      }

      const tasks = sentences.map((sentence) =>
        taskFor(sentence, proposalsFor(sentence), ensemble.vocabulary),
      );
      const fitting = tasks.filter(
        ({ src, mt }) => Math.max(src.length, mt.length) <= MAX_SUBWORDS,
      );
      const found = await search(fitting, scorers, normalized(weights, members.length), {
        beam,
        cut: CUT,
      });
      const lists = new Map(fitting.map((task, i) => [task, found[i]]));

      return tasks.map((task) => {
        const scored = (lists.get(task) ?? []).map((hypothesis) => spelledOut(hypothesis, task));
        const mt = scored.find(({ words }) => words === task.sentence.mt.words);
        if (!mt) return [];
        const surprise = members.reduce((sum, _, i) => sum - mt.scores[i], 0) / members.length;
        return judge(task.sentence, scored, surprise / (task.mt.length + 1));
      });
    },
  };
}

function taskFor(sentence: Sentence, proposals: readonly Proposal[], vocabulary: Vocabulary): Task {
  const atoms = [...sentence.mt.tokens, ...sentence.src.tokens].filter(
    ({ atom, text }) => atom || !vocabulary.spells(text),
  );
  const spelling = new Spelling(
    vocabulary,
    atoms.map(({ text }) => text),
  );
  const given = proposals.map(({ words }) => spelling.encode(words));
  return {
    sentence,
    spelling,
    proposals,
    given,
    src: spelling.encode(sentence.src.words),
    mt: given[0],
  };
}

/** Scores are normalized to the MT's length, so that a margin means the same in every sentence. */
function spelledOut({ tokens, features }: Hypothesis, task: Task): Scored {
  const proposal = task.proposals[task.given.findIndex((given) => sameWords(given, tokens))];
  const scores = features.map((value) => (value * (task.mt.length + 1)) / (tokens.length + 1));
  return { ...(proposal ?? { words: task.spelling.decode(tokens), origin: "model" }), scores };
}
