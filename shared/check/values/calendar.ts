/** Times, dates, months and weekdays. */
import type { Warning } from "../../segment.js";
import { listedIn, type Scanned } from "../scan.js";
import { type Piece, piecesOf, placeOf } from "../syntax/syntax.js";
import { afternoonOf, clockOf, monthsOf, weekdaysOf } from "./locale.js";
import type { Figure } from "./numbers.js";

type Named = Piece & { readonly value: number };

function namesIn({ prose }: Scanned, names: ReadonlyMap<string, number>): Named[] {
  return listedIn(prose, names).flatMap((word) => {
    const value = names.get(word.text.toLowerCase());
    return value ? { ...word, value } : [];
  });
}

export const monthsIn = (side: Scanned): Named[] => namesIn(side, monthsOf(side.language));

/** `may` and `mars` are months only beside a number. */
const datedMonths = (side: Scanned): Named[] =>
  monthsIn(side).filter(({ start, end }) =>
    /\d/.test(side.prose.slice(Math.max(0, start - 4), end + 3)),
  );

const weekdaysIn = (side: Scanned): Named[] => namesIn(side, weekdaysOf(side.language));

const NUMERIC_DATE = /(?<![\d./-])(?:0?[1-9]|1[0-2])([./])(?:0?[1-9]|1[0-2])\1\d{4}(?!\d)/g;
const partsOf = ({ text }: Piece): number[] => text.split(/\D/).map(Number);

/** A name counts as changed only where another stands in its place, since `Intl` knows not every form. */
function changed(original: Scanned, translation: Scanned, find: typeof monthsIn): Warning[] {
  const wanted = find(original);
  const found = wanted.length > 0 ? find(translation) : [];
  const [lost, extra] = [
    [wanted, found],
    [found, wanted],
  ].map(([some, others]) => some.find(({ value }) => !others.some((one) => one.value === value)));
  if (!lost || !extra) return [];
  const message = `The translation has ${extra.text} in place of the source's ${lost.text}.`;
  return [dateWarning("critical", message, lost, extra)];
}

const dateWarning = (
  severity: Warning["severity"],
  message: string,
  source: Piece,
  target: Piece,
): Warning => ({
  kind: "date",
  severity,
  message,
  place: placeOf(target),
  sourcePlace: placeOf(source),
});

/** `03/04/2026` is in March in the United States, and in April in most other places. */
function misreadDates(original: Scanned, translation: Scanned): Warning[] {
  const dates = piecesOf(NUMERIC_DATE, original.prose).filter((date) => {
    const [first, second] = partsOf(date);
    // Who writes a date with full stops puts the day first.
    return (
      first !== second && (date.text.includes("/") || !clockOf(original.language).isMonthFirst)
    );
  });
  if (dates.length === 0) return [];
  if (clockOf(original.language).isMonthFirst === clockOf(translation.language).isMonthFirst)
    return [];
  const copies = piecesOf(NUMERIC_DATE, translation.prose);
  // English without a region may be written either way.
  const severity = [original.language, translation.language].includes("en") ? "minor" : "major";
  return dates.flatMap((date) => {
    const copy = copies.find((own) => partsOf(own).join() === partsOf(date).join());
    const message = `${copy?.text} keeps the source's order of day and month, which readers of this language take the other way.`;
    return copy ? dateWarning(severity, message, date, copy) : [];
  });
}

/** `6:30 PM` must become `18:30`, or say that it is in the evening. */
function misreadHours(
  translation: Scanned,
  wanted: readonly Figure[],
  found: readonly Figure[],
): Warning[] {
  return wanted.flatMap((time) => {
    const { hour = 0, parts } = time;
    if (hour <= 12 || found.some((own) => own.parts[0] === hour || own.hour === hour)) return [];
    const copy = found.find((own) => own.parts[0] === parts[0]);
    const text = translation.prose.toLowerCase();
    // People draw the lines between the day's parts loosely, but "midday" is no word for eight.
    const stems = afternoonOf(translation.language)
      .slice(hour - 13)
      .flat();
    if (!copy || stems.some((stem) => text.includes(stem))) return [];
    const message = `The source's time is after noon, at ${hour} o'clock, and the translation's is not.`;
    return dateWarning("major", message, time, copy);
  });
}

export function calendarWarnings(
  original: Scanned,
  translation: Scanned,
  wanted: readonly Figure[],
  found: readonly Figure[],
): Warning[] {
  const weekdays = changed(original, translation, weekdaysIn);
  if (wanted.length === 0) return weekdays;
  return [
    ...weekdays,
    ...changed(original, translation, datedMonths),
    ...misreadDates(original, translation),
    ...misreadHours(translation, wanted, found),
  ];
}
