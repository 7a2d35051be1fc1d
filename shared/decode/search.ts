import { END } from "../model/vocabulary.js";
import { solveInBatches } from "./batches.js";
import type { Continuation, Problem, Scorer } from "./scorer.js";

export interface SearchOptions {
  readonly beam: number;
  /** A hypothesis this far below the best is dropped, even when the beam has room. */
  readonly cut: number;
}

export interface Hypothesis {
  /** Without the final END. */
  readonly tokens: readonly number[];
  /** Each scorer's own sum, unweighted. */
  readonly features: readonly number[];
  /** The weighted sum of the features. */
  readonly score: number;
}

interface Live extends Hypothesis {
  readonly states: readonly unknown[];
  /** The problem's given outputs that begin with these tokens. */
  readonly given: Problem["given"];
}

interface Extension {
  readonly parent: Live;
  readonly ways: readonly Continuation<unknown>[];
  readonly token: number;
  readonly score: number;
  readonly isGiven: boolean;
}

interface Beam {
  readonly longest: number;
  live: Live[];
  readonly finished: Hypothesis[];
}

/** Beam search. Each problem's n-best list holds its given outputs, and is sorted by score per token. */
export function search<P extends Problem>(
  problems: readonly P[],
  scorers: readonly Scorer[],
  weights: readonly number[],
  options: SearchOptions,
): Promise<Hypothesis[][]> {
  return solveInBatches(problems, async (batch) => {
    const starts = await Promise.all(scorers.map((scorer) => scorer.start(batch)));
    const beams = batch.map(({ mt, given }, i): Beam => {
      const states = starts.map((start) => start[i]);
      const root = { tokens: [], features: scorers.map(() => 0), score: 0, states, given };
      return { longest: longestOutput(mt.length), live: [root], finished: [] };
    });

    for (let live = beams.flatMap((beam) => beam.live); live.length > 0; ) {
      const steps = await Promise.all(
        scorers.map((scorer, i) => scorer.step(live.map(({ states }) => states[i]))),
      );
      let row = 0;
      for (const beam of beams) {
        const extensions = beam.live.flatMap((parent) => {
          const ways = steps.map((step) => step[row]);
          row++;
          return extend(parent, ways, weights, beam.longest);
        });
        beam.live = [];
        for (const extension of survivors(extensions, beam.finished, options))
          advance(beam, extension);
      }
      live = beams.flatMap((beam) => beam.live);
    }
    return beams.map(({ finished }) => finished.sort((a, b) => perToken(b) - perToken(a)));
  });
}

export const longestOutput = (mtLength: number): number => Math.ceil(1.5 * mtLength) + 4;

const perToken = ({ score, tokens }: Hypothesis): number => score / (tokens.length + 1);

function extend(
  parent: Live,
  ways: Extension["ways"],
  weights: readonly number[],
  longest: number,
): Extension[] {
  const given = parent.given.map((output) => output[parent.tokens.length] ?? END);
  const tokens = new Set(given);
  if (parent.tokens.length >= longest) tokens.add(END);
  else for (const way of ways) for (const token of way.suggestions ?? []) tokens.add(token);

  const extensions: Extension[] = [];
  for (const token of tokens) {
    let score = parent.score;
    for (let i = 0; i < ways.length; i++) score += weights[i] * ways[i].score(token);
    extensions.push({ parent, ways, token, score, isGiven: given.includes(token) });
  }
  return extensions;
}

/** The beam narrows by one for each hypothesis that has finished. Given outputs need no place in it. */
function survivors(
  extensions: Extension[],
  finished: readonly Hypothesis[],
  { beam, cut }: SearchOptions,
): Extension[] {
  let best = Number.NEGATIVE_INFINITY;
  for (const { score } of [...extensions, ...finished]) best = Math.max(best, score);
  const isClose = ({ score }: { score: number }): boolean => score >= best - cut;
  const width = beam - finished.filter(isClose).length;
  return extensions
    .filter((extension) => extension.isGiven || isClose(extension))
    .sort((a, b) => b.score - a.score)
    .filter(({ isGiven }, rank) => isGiven || rank < width);
}

function advance(beam: Beam, { parent, ways, token, score }: Extension): void {
  const features = ways.map((way, i) => parent.features[i] + way.score(token));
  if (token === END) {
    beam.finished.push({ tokens: parent.tokens, features, score });
    return;
  }
  beam.live.push({
    tokens: [...parent.tokens, token],
    features,
    score,
    states: ways.map((way) => way.advance(token)),
    given: parent.given.filter((output) => output[parent.tokens.length] === token),
  });
}
