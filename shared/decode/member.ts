import type { Ensemble } from "../model/ensemble.js";
import { type Network, type Tensors, tensor } from "../model/network.js";
import { END, START } from "../model/vocabulary.js";
import { roomFor } from "./batches.js";
import type { Continuation, Scorer } from "./scorer.js";

/** Keeps logarithms finite, so that a weight may be zero or negative. */
const LEAST_PROBABILITY = 1e-30;

/** An encoded batch, with the keys and values of every position that has been decoded for it. */
interface Context {
  readonly memory: Tensors;
  readonly cache: Float32Array[];
  cached: number;
}

/** A hypothesis is a path in a tree, so that no cache is copied when the beam is reordered. */
interface State {
  readonly context: Context;
  readonly problem: number;
  readonly length: number;
  readonly token: number;
  readonly parent?: State;
  /** Where the parent's keys and values stand in the cache. */
  readonly parentRow: number;
}

/** A neural member's log-probabilities. It suggests every token that is likelier than `floor`. */
export function member(
  { name, input, network }: Ensemble["members"][number],
  floor: number,
): Scorer<State> {
  return {
    name,

    async start(batch) {
      const length = roomFor(batch[0]) * (input === "src+mt" ? 2 : 1);
      const ids = new Int32Array(batch.length * length);
      batch.forEach(({ src, mt }, i) => {
        ids.set(
          [...(input === "mt" ? [] : src), START, ...(input === "src" ? [] : mt), END],
          i * length,
        );
      });
      const tokens = tensor(ids, batch.length, length);
      const memory = { tokens, ...(await network.encode({ tokens })) };
      const cache = Array.from(
        { length: network.layers },
        () => new Float32Array(ids.length * network.cacheWidth),
      );
      const context = { memory, cache, cached: 0 };
      return batch.map((_, problem) => ({
        context,
        problem,
        length: 1,
        token: START,
        parentRow: -1,
      }));
    },

    async step(states) {
      const { context } = states[0];
      const outputs = await network.decode({
        ...context.memory,
        ...slotsOf(states),
        ...pathsOf(states),
        ...cacheOf(context, network),
      });
      const firstRow = context.cached;
      remember(context, outputs, network);

      const inputs = context.memory.tokens.data as Int32Array;
      const length = context.memory.tokens.dims[1];
      const all = outputs.probabilities.data as Float32Array;
      const width = all.length / states.length;
      return states.map((state, i): Continuation<State> => {
        const { problem } = state;
        const probabilities = addCopies(
          all.subarray(i * width, (i + 1) * width),
          inputs.subarray(problem * length, (problem + 1) * length),
        );
        return {
          suggestions: likelierThan(floor, probabilities),
          score: (token) => Math.log(Math.max(probabilities[token], LEAST_PROBABILITY)),
          advance: (token) => ({
            context,
            problem,
            length: state.length + 1,
            token,
            parent: state,
            parentRow: firstRow + i,
          }),
        };
      });
    },
  };
}

/** Groups the hypotheses by problem, so that each beam attends to one copy of its input. */
function slotsOf(states: readonly State[]): Tensors {
  const counts = new Int32Array(states[0].context.memory.tokens.dims[0]);
  const ranks = states.map(({ problem }) => counts[problem]++);
  // A matrix product with a single row takes a kernel of its own, which rounds differently.
  const room = Math.max(2, ...counts);
  const slots = new Int32Array(counts.length * room);
  const places = Int32Array.from(states, ({ problem }, i) => problem * room + ranks[i]);
  for (let i = 0; i < places.length; i++) slots[places[i]] = i;
  return { slots: tensor(slots, counts.length, room), places: tensor(places, states.length) };
}

function pathsOf(states: readonly State[]): Tensors {
  const { length } = states[0];
  const history = new Int32Array(states.length * length);
  const ancestors = new Int32Array(states.length * (length - 1));
  states.forEach((last, i) => {
    for (let state: State | undefined = last; state; state = state.parent) {
      history[i * length + state.length - 1] = state.token;
      if (state.parent) ancestors[i * (length - 1) + state.length - 2] = state.parentRow;
    }
  });
  return {
    history: tensor(history, states.length, length),
    ancestors: tensor(ancestors, states.length, length - 1),
  };
}

function cacheOf({ cache, cached }: Context, { cacheWidth }: Network): Tensors {
  const rows = Math.max(cached, 1);
  return Object.fromEntries(
    cache.map((floats, layer) => [
      `cache${layer}`,
      tensor(floats.subarray(0, rows * cacheWidth), rows, cacheWidth),
    ]),
  );
}

function remember(context: Context, outputs: Tensors, { cacheWidth }: Network): void {
  const used = context.cached * cacheWidth;
  context.cache.forEach((floats, layer) => {
    const present = outputs[`present${layer}`].data as Float32Array;
    if (used + present.length > floats.length) {
      context.cache[layer] = new Float32Array(2 * (used + present.length));
      context.cache[layer].set(floats);
    }
    context.cache[layer].set(present, used);
  });
  context.cached += outputs.present0.dims[0];
}

/** `row` ends with the probability of copying each input position. Adds these to their tokens. */
function addCopies(row: Float32Array, input: Int32Array): Float32Array {
  const vocabulary = row.length - input.length;
  for (let j = 0; j < input.length; j++) row[input[j]] += row[vocabulary + j];
  return row.subarray(0, vocabulary);
}

function likelierThan(floor: number, probabilities: Float32Array): number[] {
  const tokens = [];
  for (let token = END; token < probabilities.length; token++) {
    if (probabilities[token] > floor) tokens.push(token);
  }
  return tokens;
}
