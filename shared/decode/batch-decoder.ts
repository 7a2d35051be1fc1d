import type { Ensemble } from "../model/ensemble.js";
import type { Network } from "../model/network.js";
import { free, rowOf, rowsOf, type Tensors, tensor } from "../model/tensors.js";
import { END, START } from "../model/vocabulary.js";
import { roomFor } from "./batches.js";
import type { Problem } from "./scorer.js";

/** Keeps logarithms finite, so that a weight may be zero or negative. */
const LEAST_PROBABILITY = 1e-30;

export type Member = Ensemble["members"][number];

/** The beginning of an output. It names its rows of the cache, so reordering a beam copies none. */
export interface Prefix {
  /** Which input of the batch it belongs to. */
  readonly input: number;
  /** From START on. */
  readonly tokens: readonly number[];
  /** The row of each position that has been decoded. */
  readonly rows: readonly number[];
}

/** What the network makes of one position. */
export interface Prediction {
  /** Where this position's keys and values stand in the cache. */
  readonly row: number;
  /** Of each token that could come next. */
  readonly probabilities: Float32Array;
}

export function logProbability({ probabilities }: Prediction, token: number): number {
  return Math.log(Math.max(probabilities[token], LEAST_PROBABILITY));
}

/** A network at work on one encoded batch. It keeps the keys and values of all that it has decoded. */
export class BatchDecoder {
  readonly #cache: Float32Array[];
  #rows = 0;

  static async encode(
    { input, network }: Member,
    batch: readonly Problem[],
  ): Promise<BatchDecoder> {
    const length = roomFor(batch[0]) * (input === "src+mt" ? 2 : 1);
    const ids = new Int32Array(batch.length * length);
    batch.forEach(({ src, mt }, i) => {
      const read = [...(input === "mt" ? [] : src), START, ...(input === "src" ? [] : mt), END];
      ids.set(read, i * length);
    });
    const tokens = tensor(ids, batch.length, length);
    return new BatchDecoder(network, { tokens, ...(await network.encode({ tokens })) });
  }

  private constructor(
    private readonly network: Network,
    private readonly memory: Tensors,
  ) {
    const size = 2 * memory.tokens.size * network.cacheWidth;
    this.#cache = Array.from({ length: network.layers }, () => new Float32Array(size));
  }

  tokensOf(input: number): Int32Array {
    return rowOf(this.memory.tokens, input) as Int32Array;
  }

  /**
   * Predicts from the next `count` positions of each prefix, which are padded where it is shorter. The
   * prefixes have been decoded equally far, and are in the order of their inputs.
   */
  async decode(prefixes: readonly Prefix[], count: number): Promise<Prediction[]> {
    const { cacheWidth } = this.network;
    const known = prefixes[0].rows.length;
    const history = new Int32Array(prefixes.length * (known + count));
    const ancestors = new Int32Array(prefixes.length * known);
    prefixes.forEach(({ tokens, rows }, i) => {
      history.set(tokens, i * (known + count));
      ancestors.set(rows, i * known);
    });
    const cached = Math.max(this.#rows, 1);
    const cache = this.#cache.map((floats, layer) => [
      `cache${layer}`,
      tensor(floats.subarray(0, cached * cacheWidth), cached, cacheWidth),
    ]);
    const owners = prefixes.map(({ input }) => input);
    const busy = [...new Set(owners)];
    // An idle input costs about as much as copying a busy one.
    const copies = 2 * busy.length < this.memory.tokens.dims[0];
    const memory = copies ? rowsOf(this.memory, busy) : this.memory;
    const groups = copies ? owners.map((owner) => busy.indexOf(owner)) : owners;

    const { probabilities, ...present } = await this.network.decode({
      ...memory,
      ...beamsOf(groups, memory.tokens.dims[0], count),
      ...Object.fromEntries(cache),
      history: tensor(history, prefixes.length, known + count),
      ancestors: tensor(ancestors, prefixes.length, known),
    });

    const [, , width] = probabilities.dims;
    const all = probabilities.data as Float32Array;
    const predictions = owners.flatMap((owner, i) => {
      const input = this.tokensOf(owner);
      return Array.from({ length: count }, (_, position) => {
        const at = i * count + position;
        const row = all.subarray(at * width, (at + 1) * width);
        return { row: this.#rows + at, probabilities: addCopies(row, input) };
      });
    });
    this.#remember(present);
    this.#rows += predictions.length;
    free(Object.values({ ...present, ...(copies && memory) }).map(({ data }) => data));
    return predictions;
  }

  release(): void {
    free([...this.#cache, ...Object.values(this.memory).map(({ data }) => data)]);
  }

  #remember(outputs: Tensors): void {
    const used = this.#rows * this.network.cacheWidth;
    this.#cache.forEach((floats, layer) => {
      const present = outputs[`present${layer}`].data as Float32Array;
      if (used + present.length > floats.length) {
        this.#cache[layer] = new Float32Array(2 * (used + present.length));
        this.#cache[layer].set(floats);
        free([floats]);
      }
      this.#cache[layer].set(present, used);
    });
  }
}

/** The predictions of one call share an array, which can't be read afterwards. */
export function discard(predictions: readonly Prediction[]): void {
  if (predictions.length > 0) free([predictions[0].probabilities]);
}

/** Slots that group the hypotheses by their inputs, so that a beam attends to one copy of its input. */
function beamsOf(groups: readonly number[], inputs: number, count: number): Tensors {
  const sizes = new Int32Array(inputs);
  const ranks = groups.map((group) => sizes[group]++);
  // A matrix product with a single row takes a kernel of its own, which rounds differently.
  const room = Math.max(count > 1 ? 1 : 2, ...sizes);
  const slots = new Int32Array(inputs * room);
  const places = Int32Array.from(groups, (group, i) => group * room + ranks[i]);
  for (let i = 0; i < places.length; i++) slots[places[i]] = i;
  return { slots: tensor(slots, inputs, room), places: tensor(places, groups.length) };
}

/** `row` ends with the probability of copying each input position. Adds these to their tokens. */
function addCopies(row: Float32Array, input: Int32Array): Float32Array {
  const vocabulary = row.length - input.length;
  for (let j = 0; j < input.length; j++) row[input[j]] += row[vocabulary + j];
  return row.subarray(0, vocabulary);
}
