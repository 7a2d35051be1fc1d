/** Pairs the figures of a source with those of its translation, however each locale writes them. */
import type { Translated } from "../check.js";
import type { Scanned } from "../scan.js";
import { monthsIn } from "./calendar.js";
import { scalesOf } from "./locale.js";
import { entryAfter, type Figure, figuresIn, isAmbiguous } from "./numbers.js";
import { isSameAmount, unitOf } from "./units.js";

export interface Side {
  readonly text: Scanned;
  readonly figures: readonly Figure[];
}

const rounded = (value: number): number => Number(value.toPrecision(12));

/** With `1.5 million` as 1,500,000, and `3万5000` as 35,000. */
export function scaled({ text, figures }: Side): Figure[] {
  const scales = scalesOf(text.language);
  const all = figures.map((figure) => {
    const scale = entryAfter(text, figure, (word) => scales.get(word.toLowerCase()));
    const values = figure.values.map((value) => rounded(value * (scale ?? 1)));
    return { ...figure, values: scale ? [...values, ...figure.values] : values, scale };
  });
  for (const [i, own] of all.entries()) {
    const next = all[i + 1];
    if (!own.scale || !next || next.start - own.end > 2) continue;
    for (const part of [own, next]) part.values.push(own.values[0] + next.values[0]);
  }
  return all;
}

const meaningsOf = ({ values, hour }: Figure): readonly number[] =>
  hour === undefined ? values : [...values, hour, hour || 24];

/** A year may lose its century. */
const isIn = (pool: ReadonlySet<number>, part: number): boolean =>
  pool.has(part) ||
  [1900, 2000].some((century) => {
    const year = part < 100 ? part : part - century;
    return year >= 10 && year < 100 && pool.has(part < 100 ? century + year : year);
  });

/** The figures of each side that the other lacks. `14.3.2026` and `15.30` count by their parts. */
function unmatched(source: Side, target: Side): Figure[][] {
  const sides = [source, target].map(scaled);
  const pools = [source, target].map(
    ({ text }, i) =>
      new Set([
        ...sides[i].flatMap((own) => [
          ...meaningsOf(own),
          ...(own.values.length === 0 || own.hour !== undefined ? own.parts : []),
          // `6 PM` may become `18:00`.
          ...(own.hour === undefined ? [] : [0]),
        ]),
        ...monthsIn(text).map(({ value }) => value),
      ]),
  );
  const isSpread = ({ parts, hour }: Figure, pool: ReadonlySet<number>): boolean =>
    parts.length > 1 &&
    parts.every((part, k) => isIn(pool, part) || (k === 0 && pool.has(hour ?? -1)));
  for (const [i, figures] of sides.entries())
    for (const figure of figures.filter((own) => isSpread(own, pools[1 - i])))
      for (const part of figure.parts) pools[i].add(part);
  return sides.map((figures, i) =>
    figures.filter(
      (own) =>
        own.text !== "00" &&
        !meaningsOf(own).some((value) => isIn(pools[1 - i], value)) &&
        !isSpread(own, pools[1 - i]),
    ),
  );
}

/** A larger table of figures is not compared, since the time grows with the square. */
const MOST_FIGURES = 300;

export function sidesOf({ original, translation }: Translated): [Side, Side] {
  const figures = [original, translation].map(figuresIn);
  const [wanted, found] = figures.some(({ length }) => length > MOST_FIGURES) ? [[], []] : figures;
  return [
    { text: original, figures: wanted },
    { text: translation, figures: found },
  ];
}

/** `24/7` is no amount, and most languages have words for it. */
const isIdiom = ({ text: { prose } }: Side, { start }: Figure): boolean =>
  [start, start - 3].some((at) => /^24[/x]7(?!\/?\d)/.test(prose.slice(Math.max(0, at), at + 6)));

/** The source's figures that the translation lacks, and those that it has instead. */
export function mismatchOf(source: Side, target: Side): Figure[][] {
  const spelling = ({ figures }: Side) =>
    figures
      .map(({ text }) => text)
      .sort()
      .join(" ");
  if (
    spelling(source) === spelling(target) &&
    !source.figures.some(({ text }) => isAmbiguous(text))
  )
    return [[], []];
  const [lost, extra] = unmatched(source, target);
  const isConverted = (figure: Figure, other: Figure): boolean => {
    const [from, to] = [unitOf(source.text, figure), unitOf(target.text, other)];
    return (
      !!from && !!to && from !== to && isSameAmount(figure.values[0], from, other.values[0], to)
    );
  };
  // `Figure 16.152` and `version 2.100` are no amounts.
  const isLabel = (figure: Figure, other: Figure): boolean =>
    figure.text === other.text &&
    figure.text.includes(".") &&
    !unitOf(source.text, figure) &&
    !(
      Number.isInteger(figure.values[0]) &&
      /^ \p{L}/u.test(source.text.prose.slice(figure.end, figure.end + 2))
    );
  const agree = (figure: Figure, other: Figure): boolean =>
    isLabel(figure, other) || isConverted(figure, other);
  return [
    lost.filter(
      (figure) => !isIdiom(source, figure) && !target.figures.some((other) => agree(figure, other)),
    ),
    extra.filter((other) => !source.figures.some((figure) => agree(figure, other))),
  ];
}

/** The figures that were copied as they were, and so mean something else. Each comes with the source's. */
export function miscopiedIn(translated: Translated): [source: Figure, copy: Figure][] {
  if (!/\d[.,]\d{3}/.test(translated.translation.prose)) return [];
  const [lost, extra] = mismatchOf(...sidesOf(translated));
  return extra.flatMap((copy) => {
    const figure = lost.find(({ text }) => text === copy.text);
    return figure ? [[figure, copy] as [Figure, Figure]] : [];
  });
}
