import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Row, Rows } from "../report/summary.js";

/** Keeps a report's rows on disk, in a file that has no name, and so goes with the process. */
export class RowFile implements Rows {
  readonly #file: number;
  readonly #ends: number[] = [0];

  constructor(folder: string) {
    const path = join(folder, `rows-${randomUUID()}`);
    mkdirSync(folder, { recursive: true });
    this.#file = openSync(path, "wx+", 0o600);
    unlinkSync(path);
  }

  get length(): number {
    return this.#ends.length - 1;
  }

  push(row: Row): void {
    const bytes = Buffer.from(JSON.stringify(row));
    writeFileSync(this.#file, bytes);
    this.#ends.push(this.#ends[this.length] + bytes.length);
  }

  at(index: number): Row {
    const position = this.#ends[index];
    const bytes = Buffer.allocUnsafe(this.#ends[index + 1] - position);
    readSync(this.#file, bytes, { position });
    return JSON.parse(bytes.toString());
  }

  *[Symbol.iterator](): Iterator<Row> {
    for (let i = 0; i < this.length; i++) yield this.at(i);
  }

  close(): void {
    closeSync(this.#file);
  }
}
