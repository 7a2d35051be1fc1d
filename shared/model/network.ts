import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import { ModelError } from "../errors.js";
import { runtime } from "./runtime.js";
import type { Tensors } from "./tensors.js";

export const DEVICES = ["cpu", "cuda", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];

export const WEIGHTS = "weights.safetensors";

/** One set of weights behind its two graphs. docs/models.md lists their inputs and outputs. */
export interface Network {
  readonly layers: number;
  /** The floats that one decoded position keeps in each layer. */
  readonly cacheWidth: number;
  /** The checksum of the vocabulary that it was trained with. */
  readonly vocabulary: string;
  encode(inputs: Tensors): Promise<Tensors>;
  decode(inputs: Tensors): Promise<Tensors>;
  release(): Promise<void>;
}

/** What a weights file says of itself: the network's shape, and its vocabulary's checksum. */
export async function readHeader(
  folder: string,
): Promise<{ shape: Record<string, number>; vocabulary: string }> {
  const weights = await readFile(join(folder, WEIGHTS));
  const header = JSON.parse(weights.toString("utf8", 8, 8 + weights.readUInt32LE())).__metadata__;
  return { shape: JSON.parse(header.shape), vocabulary: header.vocabulary };
}

export async function loadNetwork(folder: string, device: Device): Promise<Network> {
  const { shape, vocabulary } = await readHeader(folder);
  const encoder = await openGraph(folder, "encoder", device);
  const decoder = await openGraph(folder, "decoder", device);
  return {
    layers: shape.decoder_layers,
    cacheWidth: 2 * shape.width,
    vocabulary,
    encode: (inputs) => encoder.run(inputs),
    decode: (inputs) => decoder.run(inputs),
    async release() {
      await Promise.all([encoder.release(), decoder.release()]);
    },
  };
}

async function openGraph(folder: string, part: string, device: Device): Promise<InferenceSession> {
  const path = join(folder, `${part}.${device === "cpu" ? "cpu" : "gpu"}.onnx`);
  try {
    // One provider alone, so that a missing GPU is an error. One thread, as each core has a worker.
    return await runtime().InferenceSession.create(path, {
      executionProviders: [device],
      intraOpNumThreads: 1,
      enableMemPattern: false,
      logSeverityLevel: 3,
    });
  } catch (cause) {
    const message = `The model can't run on ${device}. Install that device's drivers, or use --device cpu. The runtime says: ${(cause as Error).message}`;
    throw new ModelError("device", message, { cause });
  }
}
