/**
 * A language model as it lies in memory, which loads several times as fast as ARPA. In 32-bit
 * little-endian numbers: the count of n-grams, each one's context, last word, log-probability and
 * back-off weight, a column at a time, and then the words as a JSON array.
 */
import { PairIds, WordIds } from "./ids.js";
import { LanguageModel } from "./model.js";

export function pack({ vocabulary, ngrams, logProbs, backoffs }: LanguageModel): Buffer {
  const ids = new Int32Array(ngrams.size).map((_, id) => id);
  const columns = [
    Int32Array.of(ngrams.size),
    ids.map((id) => ngrams.first(id)),
    ids.map((id) => ngrams.second(id)),
    logProbs,
    backoffs,
    Buffer.from(JSON.stringify(vocabulary.words)),
  ];
  return Buffer.concat(
    columns.map(({ buffer, byteOffset, byteLength }) =>
      Buffer.from(buffer, byteOffset, byteLength),
    ),
  );
}

export function unpack(bytes: Buffer): LanguageModel {
  const size = bytes.readInt32LE();
  const start = (column: number): number => 4 * (1 + column * size);
  const column = (i: number) => new Uint8Array(bytes.subarray(start(i), start(i + 1))).buffer;

  const vocabulary = new WordIds();
  for (const word of JSON.parse(bytes.toString("utf8", start(4)))) vocabulary.add(word);
  const ngrams = new PairIds(size);
  const [contexts, words] = [new Int32Array(column(0)), new Int32Array(column(1))];
  for (let id = 1; id < size; id++) ngrams.add(contexts[id], words[id]);
  return new LanguageModel(
    vocabulary,
    ngrams,
    new Float32Array(column(2)),
    new Float32Array(column(3)),
  );
}
