import { MARKUP } from "./atoms.js";
import type { Spliced } from "./splice.js";
import type { Tokenized } from "./tokenize.js";

/** One of a pair of formatting tags. Offsets count in the text without such tags. */
export interface Tag {
  readonly markup: string;
  readonly opens: boolean;
  readonly at: number;
  /** The stretch of text that the pair encloses. */
  readonly from: number;
  readonly to: number;
}

const TAG = new RegExp(MARKUP, "gu");
/** How many tags such as `<br>` a closing tag looks past for its partner. */
const MAX_UNCLOSED = 50;
const nameOf = (markup: string): string => markup.split(/[\s<>/=]+/)[1].toLowerCase();

/** Each well-nested pair of tags in a text, as its opening and closing match. */
function pairsIn(text: string): [RegExpExecArray, RegExpExecArray][] {
  const pairs: [RegExpExecArray, RegExpExecArray][] = [];
  const open: { name: string; match: RegExpExecArray }[] = [];
  for (const match of text.matchAll(TAG)) {
    const name = nameOf(match[0]);
    if (match[0].startsWith("</")) {
      const back = open
        .slice(-MAX_UNCLOSED)
        .reverse()
        .findIndex((opener) => opener.name === name);
      if (back >= 0) pairs.push([open.splice(-1 - back)[0].match, match]);
    } else if (!match[0].endsWith("/>")) open.push({ name, match });
  }
  return pairs;
}

/** Whether `edited` pairs up as many tags as `original`, which it does not if two pairs cross. */
export function nestsAlike(original: string, edited: string): boolean {
  return pairsIn(original).length === pairsIn(edited).length;
}

/** Takes out each pair of tags that encloses some text. Other tags stay, and are atoms. */
export function liftTags(text: string): { plain: string; tags: Tag[] } {
  const pairs = pairsIn(text).filter(([open, close]) =>
    /\S/.test(text.slice(open.index + open[0].length, close.index)),
  );
  const offsets = new Map<RegExpExecArray, number>();
  let plain = "";
  let done = 0;
  for (const match of pairs.flat().sort((a, b) => a.index - b.index)) {
    plain += text.slice(done, match.index);
    offsets.set(match, plain.length);
    done = match.index + match[0].length;
  }
  const pairOf = new Map(pairs.flatMap((pair) => pair.map((match) => [match, pair] as const)));
  const tags = [...offsets].map(([match, at]) => {
    const [from, to] = (pairOf.get(match) ?? []).map((end) => offsets.get(end) ?? at);
    return { markup: match[0], opens: at === from, at, from, to };
  });
  return { plain: plain + text.slice(done), tags };
}

/** Puts tags back on their words. Gives nothing if a pair's words are gone or torn apart. */
export function restoreTags(
  original: Tokenized,
  tags: readonly Tag[],
  spliced: Spliced,
): string | undefined {
  const placed: { markup: string; at: number }[] = [];
  for (const tag of tags) {
    const at = newOffset(tag, original, spliced);
    if (at === undefined) return;
    placed.push({ markup: tag.markup, at });
  }
  return placed
    .sort((a, b) => a.at - b.at)
    .reduceRight(
      (text, { markup, at }) => text.slice(0, at) + markup + text.slice(at),
      spliced.text,
    );
}

function newOffset(tag: Tag, { text, tokens }: Tokenized, spliced: Spliced): number | undefined {
  const isInside = (origin: number): boolean =>
    tokens[origin].end > tag.from && tokens[origin].start < tag.to;
  const inside = spliced.placed.map(({ origin }) =>
    origin === undefined ? undefined : isInside(origin),
  );
  // A pair that reaches beyond this sentence must go on doing so.
  const first = tag.from < 0 ? 0 : inside.indexOf(true);
  const last = tag.to > text.length ? inside.length - 1 : inside.lastIndexOf(true);
  if (!inside.includes(true) || inside.slice(first, last + 1).includes(false)) return;

  const enclosed = tokens.filter((_, i) => isInside(i));
  const old = enclosed[tag.opens ? 0 : enclosed.length - 1];
  const now = spliced.placed[tag.opens ? first : last];
  // A tag within a word stays there only if the text on one side of it is the same.
  if (tag.at > old.start && tag.at < old.end) {
    const word = spliced.text.slice(now.start, now.end);
    const [head, tail] = [text.slice(old.start, tag.at), text.slice(tag.at, old.end)];
    if (word.startsWith(head)) return now.start + head.length;
    return word.endsWith(tail) ? now.end - tail.length : undefined;
  }
  return tag.opens
    ? Math.max(now.start - (old.start - tag.at), spliced.placed[first - 1]?.end ?? 0)
    : Math.min(now.end + (tag.at - old.end), spliced.placed[last + 1]?.start ?? now.end);
}
