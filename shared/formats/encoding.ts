import { isUtf8 } from "node:buffer";
import { detect } from "chardet";
import iconv from "iconv-lite";
import { InputError } from "../errors.js";
import type { File } from "./format.js";

export interface Decoded {
  /** Without its byte order mark. */
  readonly text: string;
  /** Gives the bytes of a text in the file's encoding, or in UTF-8 if that can't hold it. */
  encode(text: string): Uint8Array;
}

export function decode({ name, bytes }: File): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = isUtf8(buffer) ? "UTF-8" : (detect(buffer) ?? "");
  if (!iconv.encodingExists(encoding)) {
    throw new InputError("encoding", `${name} is not text. Save it as UTF-8.`);
  }
  const whole = iconv.decode(buffer, encoding, { stripBOM: false });
  const mark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
  return {
    text: whole.slice(mark.length),
    encode(text) {
      const encoded = iconv.encode(mark + text, encoding);
      return iconv.decode(encoded, encoding) === text ? encoded : Buffer.from(`\uFEFF${text}`);
    },
  };
}
