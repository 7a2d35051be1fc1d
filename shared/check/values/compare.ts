/** Whether a translation has its source's values, with their units and signs. */
import { without } from "../../collections/lists.js";
import type { Severity, Warning } from "../../segment.js";
import type { Translated } from "../check.js";
import { type Piece, placeOf } from "../syntax/syntax.js";
import { calendarWarnings } from "./calendar.js";
import { mismatchOf, type Side, scaled, sidesOf } from "./match.js";
import type { Figure } from "./numbers.js";
import { changedWords, isSpelledIn, SMALL } from "./spelled.js";
import { unitOf } from "./units.js";

const warning = (kind: string, message: string, source?: Piece, target?: Piece): Warning => ({
  kind,
  severity: "critical",
  message,
  ...(target && { place: placeOf(target) }),
  ...(source && { sourcePlace: placeOf(source) }),
});

const replaced = (figure: Piece, other: Piece): Warning =>
  warning(
    "number",
    `The translation has ${other.text} in place of the source's number ${figure.text}.`,
    figure,
    other,
  );

/** A value that is kept has its unit and its sign. */
function keptWarnings(source: Side, target: Side): Warning[] {
  return source.figures.flatMap((figure) => {
    const twins = target.figures.filter(({ values }) => values[0] === figure.values[0]);
    if (twins.length === 0 || figure.values.length === 0) return [];
    if (figure.sign === "minus" && twins.every(({ sign }) => !sign))
      return warning(
        "number",
        `The source's -${figure.text} has lost its minus sign.`,
        figure,
        twins[0],
      );
    const unit = unitOf(source.text, figure);
    const units = unit ? twins.map((twin) => unitOf(target.text, twin)) : [];
    if (!unit || !units.every((own) => own !== unit && own?.dimension === unit.dimension))
      return [];
    const message = `The unit of ${figure.text} is ${unit.name} in the source, and ${units[0]?.name} in the translation.`;
    return warning("unit", message, figure, twins[0]);
  });
}

/** Both values are there, but one has the other's unit, as in `2 pills every 8 hours` and `8 Pillen alle 2 Stunden`. */
function crossedWarnings(source: Side, target: Side): Warning[] {
  if (source.figures.length < 2) return [];
  const [wanted, found] = [source, target].map(({ text, figures }) =>
    figures.map((figure) => ({ figure, value: figure.values[0], unit: unitOf(text, figure) })),
  );
  /** Those with a unit whose value the other side has, but never with that unit. */
  const straysIn = (side: typeof wanted, others: typeof wanted) =>
    side.filter(({ value, unit }) => {
      const twins = others.filter((own) => value !== undefined && own.value === value);
      return unit && twins.length > 0 && twins.every((own) => own.unit !== unit);
    });
  const strays = straysIn(found, wanted);
  for (const { figure, unit } of straysIn(wanted, found)) {
    const other = strays.find((own) => own.unit === unit)?.figure;
    if (!other) continue;
    const message = `The unit of the source's ${figure.text} goes with ${other.text} in the translation.`;
    return [warning("unit", message, figure, other)];
  }
  return [];
}

/** `1.5 billion` is not `1,5 Billionen`, though both have the figure 1.5. */
function scaleWarnings(source: Side, target: Side): Warning[] {
  const isWordy = ({ text, figures }: Side) =>
    figures.some(({ end }) => /^\s\p{L}{7}/u.test(text.prose.slice(end, end + 8)));
  if (!isWordy(source) || !isWordy(target)) return [];
  const [wanted, found] = [source, target].map((side) =>
    scaled(side).filter(({ values }) => values[0] >= 1e6 && values.length > 1),
  );
  return wanted.flatMap((figure) => {
    const twins = found.filter(({ values }) => values[1] === figure.values[1]);
    if (twins.length === 0 || twins.some(({ values }) => values[0] === figure.values[0])) return [];
    const message = `The source's ${figure.text} stands for ${figure.values[0]}, and the translation's for ${twins[0].values[0]}.`;
    return warning("number", message, figure, twins[0]);
  });
}

/** The one figure in which two lists of the same length differ. It is missed otherwise where a number comes twice. */
function swapIn(source: Side, target: Side): Figure[] | undefined {
  const [wanted, found] = [source, target].map(({ figures }) =>
    figures.map(({ parts }) => parts.join()),
  );
  const [lost, extra] = [without(wanted, found), without(found, wanted)];
  if (lost.length !== 1 || extra.length !== 1) return undefined;
  return [source.figures[wanted.indexOf(lost[0])], target.figures[found.indexOf(extra[0])]];
}

export function valueWarnings(translated: Translated): Warning[] {
  const [source, target] = sidesOf(translated);
  const words = changedWords(source, target);
  const inWords = [
    ...calendarWarnings(source.text, target.text, source.figures, target.figures),
    ...(words ? [replaced(...words)] : []),
  ];
  if (source.figures.length + target.figures.length === 0) return inWords;
  const [missing, surplus] = mismatchOf(source, target);
  const extra = surplus.filter(
    (figure) =>
      !source.text.profile.numerals ||
      !isSpelledIn(source.text, figure.values[0]) ||
      (figure.values[0] <= 1 && missing.length > 0),
  );
  const swap = swapIn(source, target);
  if (swap && missing.length + surplus.length === 1) {
    missing[0] = swap[0];
    extra[0] = swap[1];
  }
  const lost = missing.filter(
    (figure) => extra.length > 0 || !isSpelledIn(target.text, figure.values[0]),
  );
  const changes = lost.map((figure, i) => {
    const other = extra.find(({ text }) => text === figure.text) ?? extra[i];
    if (!other)
      return warning("number", `The translation lacks the source's number ${figure.text}.`, figure);
    if (other.text !== figure.text) return replaced(figure, other);
    const message = `${figure.text} means ${figure.values[0]} in the source, and ${other.values[0]} in the translation's language.`;
    // Without a unit or a currency, `80,443` may be a list.
    const severity: Severity = unitOf(source.text, figure) ? "critical" : "major";
    return { ...warning("number", message, figure, other), severity };
  });
  const added = (lost.length === 0 && source.text.profile.numerals ? extra : [])
    .filter(({ values: [value] }) => !(Number.isInteger(value) && value <= SMALL))
    .map((figure) => ({
      ...warning(
        "number",
        `The source lacks the translation's number ${figure.text}.`,
        undefined,
        figure,
      ),
      severity: "major" as const,
    }));
  return [
    ...changes,
    ...added,
    ...keptWarnings(source, target),
    ...scaleWarnings(source, target),
    ...crossedWarnings(source, target),
    ...inWords,
  ];
}
