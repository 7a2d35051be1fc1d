import type { Tokenized } from "./tokenize.js";

/** Tokens `[from, to)`. */
export type Span = readonly [from: number, to: number];

/** Cuts a text and its translation into sentences, but only where both have a matching break. */
export function alignSentences(src: Tokenized, mt: Tokenized): { src: Span; mt: Span }[] {
  const [srcBreaks, mtBreaks] = [src, mt].map(breaksIn);
  const cuts =
    srcBreaks.length === mtBreaks.length
      ? srcBreaks.map((at, i) => [at, mtBreaks[i]])
      : mutuallyNearest(srcBreaks, mtBreaks, mt.tokens.length / src.tokens.length);
  const edges = [[0, 0], ...cuts, [src.tokens.length, mt.tokens.length]];
  return edges
    .slice(1)
    .map(([srcTo, mtTo], i) => ({ src: [edges[i][0], srcTo], mt: [edges[i][1], mtTo] }));
}

/** The tokens that begin a line, or a sentence other than the first. */
function breaksIn({ text, tokens }: Tokenized): number[] {
  const breaks = [];
  let ended = false;
  for (let i = 1; i < tokens.length; i++) {
    const gap = text.slice(tokens[i - 1].end, tokens[i].start);
    const stopped: boolean = ended || /^[.!?]$/.test(tokens[i - 1].text);
    const begins = /^["„“«»(¿¡]?\p{Lu}/u.test(text.slice(tokens[i].start, tokens[i].start + 2));
    if (/[\n\r]/.test(gap) || (stopped && gap && begins) || /^[。！？]$/.test(tokens[i - 1].text))
      breaks.push(i);
    ended = stopped && !gap && /^["')]$/.test(tokens[i].text);
  }
  return breaks;
}

/** How far apart two matching breaks may lie, as a share of the text before them, or in tokens. */
const DRIFT = { share: 0.15, tokens: 3 };

function mutuallyNearest(left: number[], right: number[], ratio: number): number[][] {
  const distance = (a: number, b: number): number => Math.abs(a * ratio - b);
  return left.flatMap((a) => {
    const b = right.reduce((x, y) => (distance(a, y) < distance(a, x) ? y : x), right[0]);
    const isMutual = left.every((other) => other === a || distance(other, b) > distance(a, b));
    return isMutual && distance(a, b) <= DRIFT.tokens + DRIFT.share * b ? [[a, b]] : [];
  });
}
