import { serving } from "../io/threads.js";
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

export default serving(async ({ lines, lm, ...options }: Setup) => {
  const pairs = lines.map((line) => new TableLine(line));
  const decoder = new PhraseDecoder(pairs, unpack(Buffer.from(lm)), options);
  return (batch: Batch) => decodeBatch(decoder, batch);
});
