import type { Member } from "./batch-decoder.js";
import { member } from "./member.js";
import { pep } from "./pep.js";
import { rescore } from "./rescore.js";
import type { Hypothesis, Problem, Scorer } from "./scorer.js";
import { search } from "./search.js";
import { normalized } from "./weights.js";

/** What the search adds to the members' scores. */
const PENALTIES: readonly Scorer[] = [pep];
/** The cut and the slack are in nats. A wider search costs time, and finds no better edits. */
const PRUNING = { cut: 3, slack: 1, span: 3 };
/** A member that is alone has none to raise a hypothesis from far behind. */
const LONE_CUT = 2;
/** How many of the search's own hypotheses the rescoring members read. */
const RESCORED = 4;

type Members = readonly Member[];

export interface Decoded {
  /** The given outputs and the best hypotheses, with one feature for each of the decoder's names. */
  readonly list: readonly Pick<Hypothesis, "tokens" | "features">[];
  /** The surprise at the MT of a rescoring member that reads only the source, in nats a subword. */
  readonly strangeness: number;
}

/** Some members search, and the others then score the best that was found. */
export interface Decoder {
  /** The searching members, the rescoring members, and the penalties. */
  readonly names: readonly string[];
  decode(problems: readonly Problem[], weights: readonly number[]): Promise<Decoded[]>;
}

export function createDecoder(members: Members, beam: number): Decoder {
  const searching = members.filter(({ rescores }) => !rescores);
  const rescoring = members.filter(({ rescores }) => rescores);
  const scorers = [...searching.map(member), ...PENALTIES];
  const cut = members.length > 1 ? PRUNING.cut : LONE_CUT;
  const options = { ...PRUNING, beam, cut };
  const translator = rescoring.findIndex(({ input }) => input === "src");
  const names = [...searching, ...rescoring, ...PENALTIES].map(({ name }) => name);

  return {
    names,
    async decode(problems, weights) {
      const tuned = weights.slice(0, searching.length);
      // Tuning may leave all the weight to rescoring members, which still need good hypotheses.
      const leading = tuned.some((weight) => weight > 0) ? tuned : tuned.map(() => 1);
      const own = normalized(leading, searching.length);
      const penalties = normalized(weights, members.length).slice(members.length, names.length);
      const found = await search(problems, scorers, [...own, ...penalties], options);
      const lists =
        rescoring.length > 0 ? found.map((list, i) => shortlist(list, problems[i])) : found;
      const judged = await judge(problems, lists, rescoring);
      return lists.map((list, i) => ({
        list: list.map(({ tokens, features }, k) => ({
          tokens,
          features: features
            .map((value) => atMtLength(value, tokens, problems[i]))
            // Less the MT's own, which is left unread when it has no rival.
            .toSpliced(searching.length, 0, ...judged.map((all) => all[i][k + 1] - all[i][0])),
        })),
        strangeness: -(judged[translator]?.[i][0] ?? 0) / (problems[i].mt.length + 1),
      }));
    },
  };
}

function shortlist(list: readonly Hypothesis[], { given }: Problem): Hypothesis[] {
  const wanted = new Set(given.map(String));
  return list.filter(({ tokens }, rank) => rank < RESCORED || wanted.has(String(tokens)));
}

/** By member and problem: the scores of the MT and of each hypothesis. An MT with no rival gets 0. */
async function judge(
  problems: readonly Problem[],
  lists: readonly (readonly Hypothesis[])[],
  members: Members,
): Promise<number[][][]> {
  const contested = problems.flatMap(({ src, mt }, i) =>
    lists[i].length > 1 ? { src, mt, i, given: [mt, ...lists[i].map(({ tokens }) => tokens)] } : [],
  );
  const judged = [];
  for (const reader of members) {
    const found = await rescore(contested, reader);
    const scores = lists.map(() => [0, 0]);
    contested.forEach((problem, k) => {
      scores[problem.i] = found[k].map((sum, n) => atMtLength(sum, problem.given[n], problem));
    });
    judged.push(scores);
  }
  return judged;
}

/** Scores are normalized to the MT's length, so that a margin means the same in every sentence. */
function atMtLength(score: number, tokens: readonly number[], { mt }: Problem): number {
  return (score * (mt.length + 1)) / (tokens.length + 1);
}
