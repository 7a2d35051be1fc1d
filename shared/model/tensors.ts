import { MessageChannel } from "node:worker_threads";
import type { Tensor } from "onnxruntime-node";
import { runtime } from "./runtime.js";

export type Tensors = Readonly<Record<string, Tensor>>;

type Numbers = Int32Array | Float32Array;

export function tensor(data: Numbers, ...dims: number[]): Tensor {
  return new (runtime().Tensor)(data instanceof Int32Array ? "int32" : "float32", data, dims);
}

export function rowOf({ data, size, dims }: Tensor, i: number): Numbers {
  return (data as Numbers).subarray((i * size) / dims[0], ((i + 1) * size) / dims[0]);
}

/** A copy of these rows of each tensor. */
export function rowsOf(tensors: Tensors, rows: readonly number[]): Tensors {
  const parts = Object.entries(tensors).map(([name, whole]) => {
    const size = whole.size / whole.dims[0];
    const data = new (whole.type === "int32" ? Int32Array : Float32Array)(rows.length * size);
    for (const [i, row] of rows.entries()) data.set(rowOf(whole, row), i * size);
    return [name, tensor(data, rows.length, ...whole.dims.slice(1))];
  });
  return Object.fromEntries(parts);
}

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees arrays at once, by transferring them to a closed port. The runtime returns megabytes for each
 * segment in new arrays, and V8 would collect its whole heap for every 64 MB of them.
 */
export function free(arrays: readonly Tensor["data"][]): void {
  nowhere.postMessage(
    null,
    arrays.map((array) => (array as Numbers).buffer as ArrayBuffer),
  );
}
