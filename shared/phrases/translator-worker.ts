import { InputError } from "../errors.js";
import { unpack } from "../lm/packed.js";
import type { Words } from "../text/tokenize.js";
import { type DecoderOptions, PhraseDecoder, type Translation } from "./decoder.js";
import { TableLine } from "./table.js";

export interface Setup extends Pick<DecoderOptions, "beam" | "distortionLimit"> {
  readonly lines: readonly string[];
  readonly lm: Uint8Array;
}

export interface Batch {
  readonly inputs: readonly Words[];
  readonly weights: readonly number[];
  readonly count: number;
}

export type NBest = Omit<Translation, "phrases">[];

export const decodeBatch = (decoder: PhraseDecoder, { inputs, weights, count }: Batch): NBest[] =>
  inputs.map((input) => decoder.decode(input, weights, count).map(({ phrases, ...own }) => own));

let decoder: PhraseDecoder | undefined;

/** The pool calls this with each batch. */
export default async function work(batch: Batch): Promise<NBest[]> {
  const { lines, lm, ...options }: Setup = (await import("piscina")).Piscina.workerData;
  try {
    decoder ??= new PhraseDecoder(
      lines.map((line) => new TableLine(line)),
      unpack(Buffer.from(lm)),
      options,
    );
    return decodeBatch(decoder, batch);
  } catch (error) {
    // An Error would lose its class and code on the way to the main thread.
    throw error instanceof InputError ? { code: error.code, message: error.message } : error;
  }
}
