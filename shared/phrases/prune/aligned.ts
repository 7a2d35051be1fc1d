import { InputError } from "../../errors.js";
import { type Alignment, parseLinks } from "../links.js";
import type { PhrasePair } from "../table.js";

export interface AlignedPair {
  readonly source: string[];
  readonly target: string[];
  readonly links: Alignment;
}

/** A pair's words and links, for the methods that can't do without them. */
export function aligned(pair: PhrasePair): AlignedPair {
  const [source, target] = [pair.source.split(" "), pair.target.split(" ")];
  const links = parseLinks(pair.alignment ?? "", source.length, target.length);
  if (links?.length) return { source, target, links };
  throw new InputError(
    "table-alignment",
    `"${pair.source} ||| ${pair.target}" has no word alignment that fits it. This method needs one in the fourth field, such as "0-0 1-1".`,
  );
}
