/** The estimator's graph. Its card lists the inputs and outputs. */

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ModelError } from "../errors.js";
import { defaultThreads } from "../io/threads.js";
import { runtime } from "../model/runtime.js";
import { rowOf, tensor } from "../model/tensors.js";
import { GRAPH } from "./card.js";
import type { Part } from "./parts.js";
import { END, type Piece, START } from "./pieces.js";

export interface Scores {
  readonly risk: number;
  /** In the order of `FAULTS`. */
  readonly faults: Float32Array;
  /** For each piece of the target. */
  readonly doubts: Float32Array;
}

export type Network = (parts: readonly Part[]) => Promise<Scores[]>;

/** A call blocks the event loop. This many pieces keep a core busy for a tenth of a second. */
const PIECES_PER_THREAD = 320;
const [SOURCE, TARGET] = [1, 2];

export async function loadNetwork(folder: string, most = defaultThreads()): Promise<Network> {
  const threads = Math.min(most, availableParallelism());
  const session = await runtime()
    .InferenceSession.create(join(folder, GRAPH), {
      intraOpNumThreads: threads,
      enableMemPattern: false,
      logSeverityLevel: 3,
      // On a busy machine, threads that spin would keep out those that they wait for.
      extra: { session: { intra_op: { allow_spinning: "0" } } },
    })
    .catch((cause) => {
      const message = `The estimator in ${folder} can't be loaded. Install Emend again, or use --no-estimator. The runtime says: ${cause.message}`;
      throw new ModelError("model-damaged", message, { cause });
    });

  async function run(batch: readonly Part[]): Promise<Scores[]> {
    const input = (valuesOf: (pieces: readonly Piece[], side: number) => number[]) => {
      const values = batch.flatMap((part) => [
        ...valuesOf(part.source, SOURCE),
        ...valuesOf(part.target, TARGET),
      ]);
      return tensor(Int32Array.from(values), batch.length, values.length / batch.length);
    };
    const framed = (pieces: readonly Piece[]) => [START, ...pieces.map(({ id }) => id), END];
    const { risk, faults, doubts } = await session.run({
      tokens: input(framed),
      sides: input((pieces, side) => framed(pieces).fill(side)),
      positions: input((pieces) => [...framed(pieces).keys()]),
    });
    return batch.map(({ source }, i) => ({
      risk: rowOf(risk, i)[0],
      faults: rowOf(faults, i) as Float32Array,
      doubts: rowOf(doubts, i).subarray(source.length + 3, -1) as Float32Array,
    }));
  }

  return async (parts) => {
    // Only parts of one length share a call. Nothing is padded, so none affects another's result.
    const byLength = new Map<number, number[]>();
    for (const [i, { source, target }] of parts.entries()) {
      const length = source.length + target.length + 4;
      if (!byLength.get(length)?.push(i)) byLength.set(length, [i]);
    }
    const scores = new Array<Scores>(parts.length);
    for (const [length, places] of byLength) {
      const size = Math.ceil((threads * PIECES_PER_THREAD) / length);
      for (let first = 0; first < places.length; first += size) {
        const batch = places.slice(first, first + size);
        const results = await run(batch.map((place) => parts[place]));
        for (const [i, place] of batch.entries()) scores[place] = results[i];
      }
    }
    return scores;
  };
}
