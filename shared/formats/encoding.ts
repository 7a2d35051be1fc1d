import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { InputError } from "../errors.js";
import type { File } from "./format.js";
import { libraries } from "./libraries.js";

export interface Decoded {
  /** Without its byte order mark. */
  readonly text: string;
  /** Says which code page was guessed, if one was. */
  readonly notes: readonly string[];
  /** Whether the file's encoding has every character of this text. */
  holds(text: string): boolean;
  /** The text in the file's encoding. If that can't hold it, in UTF-8 after `utf8Mark`. */
  encode(text: string, utf8Mark?: string): Uint8Array;
}

export const BYTE_ORDER_MARK = "\uFEFF";
const SAMPLE_BYTES = 2 ** 16;

/** `declared` is the encoding that the file names for itself. */
export function decode({ name, bytes }: File, declared?: string): Decoded {
  const buffer = bufferOf(bytes);
  const known = evidentEncoding(buffer, declared);
  const encoding = known ?? guessEncoding(buffer);
  const whole = iconv.decode(buffer, encoding, { stripBOM: false });
  const bytesOf = (text: string) => iconv.encode(text, encoding, { addBOM: false });
  if (whole.includes("\0") || !bytesOf(whole).equals(buffer)) {
    const at = whole.search(/[\0\uFFFD]/);
    const fault = whole[at] === "\0" ? "a NUL byte" : `bytes that are not ${encoding}`;
    const line = whole.slice(0, at).split("\n").length;
    const message = `${name} has ${fault} at line ${line}. Save it again as UTF-8 text.`;
    throw new InputError("encoding", message);
  }
  const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const unicode = /^utf/i.test(encoding);
  const survives = (text: string) => unicode || iconv.decode(bytesOf(text), encoding) === text;
  // iconv-lite, like a browser, takes ASCII and ISO 8859 for Windows code pages. Others don't.
  const lastUnused = /ascii/i.test(encoding) ? 0xff : /8859|latin/i.test(encoding) ? 0x9f : 0;
  const holds = (text: string) =>
    unicode || (survives(text) && bytesOf(text).every((byte) => byte < 0x80 || byte > lastUnused));
  return {
    text: whole.slice(mark.length),
    notes: known || unicode ? [] : [`The file is not Unicode, and was read as ${encoding}.`],
    holds,
    encode: (text, utf8Mark = "") =>
      survives(text) ? bytesOf(mark + text) : Buffer.from(utf8Mark + text),
  };
}

/** The ASCII that a file starts with, in whatever encoding: enough to tell its format. */
export function headOf({ bytes }: File): string {
  return bufferOf(bytes)
    .toString("latin1", 0, SAMPLE_BYTES)
    .replace(/[^\t-~]/g, "");
}

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The bytes outrank the declaration, which editors leave as it was when they save. */
function evidentEncoding(buffer: Buffer, declared = ""): string | undefined {
  if (/^\xFF\xFE|^\xFE\xFF/.test(buffer.toString("latin1", 0, 2))) return undefined;
  if (buffer[0] === 0 || buffer[1] === 0) return buffer[0] === 0 ? "UTF-16BE" : "UTF-16LE";
  const usable = iconv.encodingExists(declared) && !/^(utf-?(16|32)|ucs|unicode)/i.test(declared);
  if (isUtf8(buffer) && !(usable && isAscii(buffer))) return "UTF-8";
  return usable ? declared : undefined;
}

function guessEncoding(buffer: Buffer): string {
  const start = Math.max(0, buffer.findIndex((byte) => byte > 127) - SAMPLE_BYTES / 2);
  const guess = libraries.chardet().detect(buffer.subarray(start, start + SAMPLE_BYTES)) ?? "";
  // What passes for Latin-1 was saved by Windows, whose code page also has „ “ – and €.
  if (guess === "ISO-8859-1") return "windows-1252";
  return iconv.encodingExists(guess) ? guess : "UTF-8";
}
