import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile, mkdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../errors.js";
import { writeWhole } from "../files.js";
import type { File } from "../formats/format.js";
import { blocksOf } from "../io/lines.js";
import { checksum } from "../model/manifest.js";
import type { Parts } from "../report/files.js";
import { identity, onDisk } from "./paths.js";

/** What Emend keeps for itself in an output folder. */
export const OWN_FOLDER = ".emend";

export interface OutputOptions {
  /** Replace files that Emend did not write, or that a person has changed since. Never an input. */
  readonly overwrite?: boolean;
}

/**
 * The output folder. A file in it is replaced or removed only if it is just as Emend wrote it, which
 * a list of receipts shows. Each is a checksum of a name and its content, and so holds no text.
 */
export class Outputs {
  /** Whether it had any when it was opened. */
  readonly hasReceipts: boolean;
  readonly #claimed = new Set<string>();

  private constructor(
    readonly folder: string,
    private readonly inputs: ReadonlySet<string>,
    private readonly receipts: Set<string>,
    private readonly overwrite: boolean,
  ) {
    this.hasReceipts = receipts.size > 0;
  }

  static async open(
    folder: string,
    inputs: readonly string[],
    { overwrite = false }: OutputOptions = {},
  ): Promise<Outputs> {
    await mkdir(folder, { recursive: true });
    const receipts = await readFile(receiptsIn(folder), "utf8").catch(() => "");
    const identities = new Set(await Promise.all(inputs.map(identity)));
    return new Outputs(folder, identities, new Set(receipts.match(/.+/g)), overwrite);
  }

  /** Takes a file that has no receipt for Emend's own, if `proof` shows that it is. */
  async adopt(name: string, proof: (bytes: Buffer) => boolean | Promise<boolean>): Promise<void> {
    const bytes = await this.read(name);
    if (bytes && !this.#isOwn({ name, bytes }) && (await proof(bytes)))
      await this.#record(receiptFor({ name, bytes }));
  }

  /** Keeps these names from the outputs, and fails now if they could not be written later. */
  async reserve(names: readonly string[]) {
    for (const name of names) {
      await this.#claim(name);
      await this.#mayReplace(name);
    }
    return async (files: readonly Parts[], mode = 0o666): Promise<void> => {
      for (const { name, parts } of files) {
        const path = join(this.folder, name);
        await writeWhole(path, this.#recorded(name, parts), mode & (await modeOf([path])));
      }
    };
  }

  /** `mode` is the most that the file may allow. */
  async write(file: File, mode = 0o666): Promise<void> {
    await this.#claim(file.name);
    if (!(await this.#mayReplace(file.name, file.bytes))) return;
    const path = join(this.folder, file.name);
    // The receipt comes first, so that no interruption leaves a file without one.
    await this.#record(receiptFor(file));
    await writeWhole(path, file.bytes, mode & (await modeOf([path])));
  }

  /** Removes the old output of an input that has failed. One that a person changed stays, with a warning. */
  async retract(name: string): Promise<string | undefined> {
    if (this.#claimed.has(name.toLowerCase()) || (await this.#isInput(name))) return undefined;
    const bytes = await this.read(name);
    const path = join(this.folder, name);
    if (bytes && !this.#isOwn({ name, bytes })) return `${path} is older, and was left as it is.`;
    if (bytes) await rm(path);
    return undefined;
  }

  read(name: string): Promise<Buffer | undefined> {
    return readFile(join(this.folder, name)).catch(ifAbsent);
  }

  /** A report may be too large to hold. */
  #checksumOf(name: string): Promise<string | undefined> {
    const hash = createHash("sha256");
    return pipeline(createReadStream(join(this.folder, name)), hash).then(
      () => hash.digest("hex"),
      ifAbsent,
    );
  }

  async #claim(name: string): Promise<void> {
    // Names that differ only in case are one file on macOS and Windows. The first to ask gets it.
    if (this.#claimed.has(name.toLowerCase())) {
      throw new InputError(
        "name-taken",
        `Another output or the report is already named ${name}. Rename the input.`,
      );
    }
    this.#claimed.add(name.toLowerCase());
    if (await this.#isInput(name)) {
      const message = `Writing ${join(this.folder, name)} would overwrite an input. Choose another --out.`;
      throw new InputError("overwrite", message);
    }
  }

  /** A file's bytes, which end only once it has its receipt. */
  async *#recorded(name: string, parts: Iterable<string>): AsyncGenerator<Uint8Array> {
    const hash = createHash("sha256");
    for (const block of blocksOf(parts)) {
      hash.update(block);
      yield block;
    }
    await this.#mayReplace(name);
    await this.#record(receiptOf(name, hash.digest("hex")));
  }

  /** Throws rather than lose a person's work. False where their file has these bytes already. */
  async #mayReplace(name: string, fresh?: Uint8Array): Promise<boolean> {
    const sum = this.overwrite ? undefined : await this.#checksumOf(name);
    if (!sum || this.receipts.has(receiptOf(name, sum))) return true;
    if (fresh && checksum(fresh) === sum) return false;
    const message = `${join(this.folder, name)} was left as it is: it has been changed, or Emend has no record of writing it. Choose another --out, or pass --overwrite to replace it.`;
    throw new InputError("overwrite", message);
  }

  async #isInput(name: string): Promise<boolean> {
    return this.inputs.has(await identity(join(this.folder, name)));
  }

  #isOwn(file: File): boolean {
    return this.receipts.has(receiptFor(file));
  }

  async #record(receipt: string): Promise<void> {
    if (this.receipts.has(receipt)) return;
    this.receipts.add(receipt);
    await mkdir(join(this.folder, OWN_FOLDER), { recursive: true });
    await appendFile(receiptsIn(this.folder), `\n${receipt}`);
  }
}

function ifAbsent(error: NodeJS.ErrnoException): undefined {
  if (["ENOENT", "ENOTDIR", "EISDIR"].includes(error.code ?? "")) return undefined;
  throw error;
}

const receiptsIn = (folder: string): string => join(folder, OWN_FOLDER, "receipts");

const receiptOf = (name: string, sum: string): string => checksum(sum + name);
const receiptFor = ({ name, bytes }: File): string => receiptOf(name, checksum(bytes));

/** The permissions for a file with text from these files: no one may read it who can't read them all. */
export async function modeOf(paths: readonly string[]): Promise<number> {
  let mode = 0o666;
  for (const path of paths) {
    const readers = ((await stat(onDisk(path)).catch(() => undefined))?.mode ?? 0o444) & 0o044;
    mode &= 0o600 | readers | (readers >> 1);
  }
  return mode;
}
