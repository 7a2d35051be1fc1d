import { END } from "../model/vocabulary.js";
import { solveInBatches } from "./batches.js";
import { absorb, endAlike, type Path, readings } from "./recombine.js";
import type { Continuation, Hypothesis, Problem, Scorer } from "./scorer.js";

export interface SearchOptions {
  /** With 0, only the given outputs are scored. */
  readonly beam: number;
  /** A hypothesis this far below the best of its length is dropped. Default: none is. */
  readonly cut?: number;
  /** So is one this far below the whole first given output, which it could hardly beat. */
  readonly slack?: number;
  /** Of hypotheses that end in this many equal tokens, only the best is followed. Default: all are. */
  readonly span?: number;
}

interface Live extends Path {
  readonly states: readonly unknown[];
  /** The problem's given outputs that begin with these tokens. */
  readonly given: Problem["given"];
  /** Whether it only goes on to those, since a better one that ends alike explores for it. */
  readonly isAbsorbed: boolean;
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
  readonly floor: number;
  readonly allows: Problem["allows"];
  live: Live[];
  readonly finished: Path[];
}

/** Beam search. Each problem's n-best list holds its given outputs, and is sorted by score per token. */
export function search<P extends Problem>(
  problems: readonly P[],
  scorers: readonly Scorer[],
  weights: readonly number[],
  { beam, cut = Infinity, slack = Infinity, span = Infinity }: SearchOptions,
): Promise<Hypothesis[][]> {
  async function run(beams: Beam[], width: number): Promise<Beam[]> {
    for (let live = beams.flatMap((beam) => beam.live); live.length > 0; ) {
      const steps = await Promise.all(
        scorers.map((scorer, i) => scorer.step(live.map(({ states }) => states[i]))),
      );
      let row = 0;
      for (const beam of beams) {
        const extensions: Extension[] = [];
        for (const parent of beam.live) {
          const ways = steps.map((step) => step[row]);
          const explores = width > 0 && !parent.isAbsorbed && parent.score >= beam.floor;
          extensions.push(...extend(parent, ways, weights, explores, beam));
          row++;
        }
        const grown = survivors(extensions, beam, width, cut).flatMap((best) =>
          advance(beam, best),
        );
        beam.live = recombined(grown, span, cut, width);
      }
      live = beams.flatMap((beam) => beam.live);
    }
    return beams;
  }

  return solveInBatches(problems, async (batch) => {
    const starts = await Promise.all(scorers.map((scorer) => scorer.start(batch)));
    const begin = (i: number, given: Problem["given"], floor = -Infinity): Beam => {
      const [features, states] = [scorers.map(() => 0), starts.map((start) => start[i])];
      const root = {
        tokens: [],
        features,
        score: 0,
        states,
        given,
        detours: [],
        isAbsorbed: false,
      };
      const { mt, allows } = batch[i];
      return { longest: longestOutput(mt.length), allows, floor, live: [root], finished: [] };
    };
    const firsts = slack < Infinity ? batch.map(({ given }, i) => begin(i, [given[0]])) : [];
    const floors = (await run(firsts, 0)).map(({ finished }) => finished[0].score - slack);
    const beams = batch.map(({ given }, i) => begin(i, given, floors[i]));
    await run(beams, beam);
    for (const [i, scorer] of scorers.entries()) scorer.end?.(starts[i]);
    return beams.map(nBest);
  });
}

export const longestOutput = (mtLength: number): number => Math.ceil(1.5 * mtLength) + 4;

function extend(
  parent: Live,
  ways: Extension["ways"],
  weights: readonly number[],
  explores: boolean,
  { longest, allows }: Beam,
): Extension[] {
  const given = parent.given.map((output) => output[parent.tokens.length] ?? END);
  const tokens = new Set(given);
  if (explores && parent.tokens.length >= longest) tokens.add(END);
  else if (explores)
    for (const way of ways) for (const token of way.suggest?.() ?? []) tokens.add(token);

  const extensions: Extension[] = [];
  for (const token of tokens) {
    const isGiven = given.includes(token);
    if (!isGiven && allows?.([...parent.tokens, token]) === false) continue;
    let score = parent.score;
    for (let i = 0; i < ways.length; i++) score += weights[i] * ways[i].score(token);
    extensions.push({ parent, ways, token, score, isGiven });
  }
  return extensions;
}

/** The beam narrows by one for each hypothesis that has finished. Given outputs need no place in it. */
function survivors(
  extensions: Extension[],
  { finished, floor }: Beam,
  width: number,
  cut: number,
): Extension[] {
  let least = floor;
  for (const { score } of [...extensions, ...finished]) least = Math.max(least, score - cut);
  const isClose = ({ score }: { score: number }): boolean => score >= least;
  const room = width - finished.filter(isClose).length;
  return extensions
    .filter((extension) => extension.isGiven || isClose(extension))
    .sort((a, b) => b.score - a.score)
    .filter(({ isGiven }, rank) => isGiven || rank < room);
}

function advance({ finished }: Beam, { parent, ways, token, score }: Extension): Live[] {
  const { tokens, detours, isAbsorbed } = parent;
  const features = ways.map((way, i) => parent.features[i] + way.score(token));
  if (token === END) {
    finished.push({ tokens, features, score, detours });
    return [];
  }
  const states = ways.map((way) => way.advance(token));
  const given = parent.given.filter((output) => output[tokens.length] === token);
  return [{ tokens: [...tokens, token], features, score, states, given, detours, isAbsorbed }];
}

/** `live` is sorted, best first. */
function recombined(live: readonly Live[], span: number, cut: number, width: number): Live[] {
  const kept: Live[] = [];
  for (const path of live) {
    const at = kept.findIndex(
      (other) => !path.isAbsorbed && !other.isAbsorbed && endAlike(other.tokens, path.tokens, span),
    );
    if (at < 0) {
      kept.push(path);
      continue;
    }
    kept[at] = { ...kept[at], detours: absorb(kept[at], path, live[0].score - cut, width) };
    if (path.given.length > 0) kept.push({ ...path, detours: [], isAbsorbed: true });
  }
  return kept;
}

const perToken = ({ score, tokens }: Hypothesis): number => score / (tokens.length + 1);

/** A hypothesis that was followed to its end takes the place of the same one by a detour. */
function nBest({ finished, allows }: Beam): Hypothesis[] {
  const all = finished.map(readings);
  const detoured = all
    .flatMap((list) => list.slice(1))
    .filter(({ tokens }) => allows?.(tokens) ?? true);
  const followedLast = [...detoured, ...all.map(([own]) => own)];
  const distinct = new Map(followedLast.map((found) => [found.tokens.join(), found]));
  return [...distinct.values()].sort((a, b) => perToken(b) - perToken(a));
}
