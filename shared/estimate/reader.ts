/** What the network makes of a whole segment, before any threshold. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Languages } from "../segment.js";
import { LEXICON, PIECES } from "./card.js";
import { adjusted, type Lexicon } from "./lexicon.js";
import { loadNetwork, type Scores } from "./network.js";
import { type Part, partsOf } from "./parts.js";
import { createSplitter } from "./pieces.js";

/** In the order of the network's outputs. */
export const FAULTS = ["unrelated", "omission", "addition", "negation"] as const;
export type Fault = (typeof FAULTS)[number];

export interface Pair {
  readonly src: string;
  readonly text: string;
  /** The network needs none. They only choose the lexicon. */
  readonly languages?: Languages;
}

/** Every score is from 0 to 1. */
export interface Reading {
  readonly risk: number;
  readonly suspicions: Readonly<Record<Fault, number>>;
  /** The words and marks of `text`, by their offsets. */
  readonly words: readonly { start: number; end: number; doubt: number }[];
}

/** The faults exclude each other, so their sum is the suspicion that there is one. */
export const suspicionOf = ({ suspicions }: Pick<Reading, "suspicions">): number =>
  FAULTS.reduce((sum, fault) => sum + suspicions[fault], 0);

export type Reader = (pairs: readonly Pair[]) => Promise<Reading[]>;

const TAG = /<\/?(?:(\d+)\/?|[a-z][^<>]{0,500})>/gi;
/** Says which value fills a placeholder, as in `%2$s` and `{1}`. */
const POSITION = /(?<=[%*])\d+\$|(?<=\{)\d+(?=[}:!])/g;
const blank = (text: string): string => " ".repeat(text.length);

export async function loadReader(folder: string, threads?: number): Promise<Reader> {
  const network = await loadNetwork(folder, threads);
  const split = createSplitter(await readFile(join(folder, PIECES), "utf8"));
  const lexicon: Lexicon = JSON.parse(await readFile(join(folder, LEXICON), "utf8"));

  return async (pairs) => {
    const segments = pairs.map(({ src, text }) => {
      const [source, target] = withoutPositions(withoutMarkup([src, text])).map((text) => ({
        text,
        pieces: split(text),
      }));
      return partsOf(source, target);
    });
    const scores = (await network(segments.flat())).values();
    return segments.map((parts, i) =>
      combine(
        parts.map((part) => {
          const own = scores.next().value as Scores;
          return { ...part, ...own, risk: adjusted(own.risk, part, lexicon, pairs[i].languages) };
        }),
      ),
    );
  };
}

/** Blanks numbered tags, and those that both sides have. Others, such as `<file>`, may be words. */
function withoutMarkup(sides: string[]): string[] {
  const tags = sides.map((side) => new Set(side.match(TAG)));
  return sides.map((side) =>
    side.replace(TAG, (tag, number) =>
      number || tags.every((set) => set.has(tag)) ? blank(tag) : tag,
    ),
  );
}

/** A translator numbers placeholders to change their order, which adds nothing to the text. */
function withoutPositions(sides: string[]): string[] {
  const areNumbered = sides.every((side) => side.search(POSITION) >= 0);
  return areNumbered ? sides : sides.map((side) => side.replace(POSITION, blank));
}

function combine(parts: readonly (Part & Scores)[]): Reading {
  const words: Reading["words"][number][] = [];
  let [effort, size] = [0, 0];
  for (const { source, target, risk, doubts } of parts) {
    const weight = 1 + source.length + target.length;
    effort += weight * risk;
    size += weight;
    for (const [i, { start, end }] of target.entries()) {
      const last = words.at(-1);
      if (last?.start === start) last.doubt = Math.max(last.doubt, doubts[i]);
      else words.push({ start, end, doubt: doubts[i] });
    }
  }
  const suspicions = parts
    .map((part, i) => suspicionsIn(part, [parts[i - 1], parts[i + 1]]))
    .reduce((a, b) => (suspicionOf({ suspicions: b }) > suspicionOf({ suspicions: a }) ? b : a));
  return { risk: effort / size, suspicions, words };
}

function suspicionsIn(part: Part & Scores, neighbours: readonly (Scores | undefined)[]) {
  const [unrelated, omission, addition, negation] = part.faults;
  // A cut inside a sentence looks like an omission or an addition, and can strand a negation.
  if (!part.isWhole) return { unrelated, omission: 0, addition: 0, negation: 0 };
  // What one part lacks and the next has over was only cut into the wrong part.
  const notBeside = (fault: Fault) =>
    1 - Math.max(...neighbours.map((other) => other?.faults[FAULTS.indexOf(fault)] ?? 0));
  return {
    unrelated,
    omission: omission * notBeside("addition"),
    addition: addition * notBeside("omission"),
    negation,
  };
}
