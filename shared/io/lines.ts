import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { promisify } from "node:util";
import { createGunzip, gzip } from "node:zlib";
import { pMapIterable } from "p-map";
import { InputError } from "../errors.js";
import { writeWhole } from "../files.js";

/** Streams pass many items at a time, because a promise for each would cost more than the work. */
export type Batches<T> = Iterable<readonly T[]> | AsyncIterable<readonly T[]>;

/** Level 4 takes under half the default's time, for a table that is 8% larger. */
const pack = (text: string) => promisify(gzip)(text, { level: 4 });

// A pipeline's failure reaches whoever reads its last stream.
const ignore = (): void => {};

/** The lines of a UTF-8 file, gunzipped if its name ends in `.gz`. A line keeps its `\r`. */
export async function* readLineBatches(path: string): AsyncGenerator<string[]> {
  const file = createReadStream(path);
  const bytes: Readable = path.endsWith(".gz")
    ? pipeline(file, createGunzip({ chunkSize: 2 ** 16 }), ignore)
    : file;
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let rest = "";
  try {
    for await (const chunk of bytes) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield lines;
    }
    rest += decoder.decode();
  } catch (cause) {
    if (!(cause instanceof Error) || "syscall" in cause) throw cause;
    throw new InputError(
      "unreadable",
      `${path} can't be read (${cause.message}). It must be UTF-8, and be named .gz if and only if it is gzipped.`,
      { cause },
    );
  }
  if (rest) yield [rest];
}

/** Writes the lines whole or not at all, gzipped if the name ends in `.gz`. */
export async function writeLineBatches(path: string, batches: Batches<string>): Promise<void> {
  async function* text() {
    for await (const lines of batches) if (lines.length > 0) yield `${lines.join("\n")}\n`;
  }
  // The first lines may take minutes of work, during which an open file would hold up Ctrl-C.
  const rest = text();
  const { value: first = "" } = await rest.next();
  async function* all() {
    yield first;
    yield* rest;
  }
  // A gzip file may have many members. Other threads pack them while the next lines are made.
  const packed = () => pMapIterable(all(), pack, { concurrency: 4 });
  await writeWhole(path, path.endsWith(".gz") ? packed() : all());
}

/** Groups lines, or items that `format` turns into lines, for `writeLineBatches`. */
export function* inBatches<T>(
  items: Iterable<T>,
  format: (item: T) => string = String,
): Generator<string[]> {
  let batch: string[] = [];
  for (const item of items) {
    if (batch.push(format(item)) < 1000) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** The bytes of a text that comes in pieces, about a megabyte at a time. */
export function* blocksOf(parts: Iterable<string>): Generator<Buffer> {
  let block = "";
  for (const part of parts) {
    block += part;
    if (block.length < 2 ** 20) continue;
    yield Buffer.from(block);
    block = "";
  }
  yield Buffer.from(block);
}

export async function collect<T>(batches: Batches<T>): Promise<T[]> {
  const items: T[] = [];
  for await (const batch of batches) for (const item of batch) items.push(item);
  return items;
}
