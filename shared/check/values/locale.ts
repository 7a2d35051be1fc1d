/** What CLDR knows of how a locale writes values. Each fact is looked up once, when it is first needed. */

export function perLocale<T>(find: (tag: string) => T): (tag: string) => T {
  const known = new Map<string, T>();
  return (tag) => {
    if (!known.has(tag)) known.set(tag, find(tag));
    return known.get(tag) as T;
  };
}

const LATIN = { numberingSystem: "latn" };

export interface Separators {
  readonly decimal: string;
  readonly group: string;
}

/** Nothing for a language that CLDR lacks, since `Intl` would answer for English. */
export const separatorsOf = perLocale((tag): Separators | undefined => {
  if (Intl.NumberFormat.supportedLocalesOf(tag).length === 0) return undefined;
  const parts = new Intl.NumberFormat(tag, LATIN).formatToParts(1234567.8);
  const [decimal, group] = ["decimal", "group"].map(
    (wanted) => parts.find(({ type }) => type === wanted)?.value ?? "",
  );
  return { decimal, group };
});

/** Words such as `Millionen`, `Mio` and `万`, in lower case, with what they multiply by. */
export const scalesOf = perLocale((tag) => {
  const scales = new Map([["k", 1e3]]);
  for (const compactDisplay of ["short", "long"] as const) {
    const format = new Intl.NumberFormat(tag, { ...LATIN, notation: "compact", compactDisplay });
    for (const value of [3, 4, 5, 6, 7, 8, 9, 12].flatMap((n) =>
      [1, 2, 5].map((m) => m * 10 ** n),
    )) {
      const parts = format.formatToParts(value);
      const [word, digits] = ["compact", "integer"].map((wanted) =>
        parts.flatMap(({ type, value }) => (type === wanted ? value : [])).join(" "),
      );
      if (word) scales.set(word.toLowerCase().replace(".", ""), value / Number(digits || 1));
    }
  }
  return scales;
});

function namesOf(tag: string, options: Intl.DateTimeFormatOptions[], dates: Date[]): string[][] {
  const formats = options.map(
    (own) => new Intl.DateTimeFormat(tag, { ...own, timeZone: "UTC", calendar: "gregory" }),
  );
  return dates.map((date) =>
    formats
      .flatMap((format) => format.formatToParts(date))
      .filter(({ type, value }) => /month|weekday|dayPeriod/.test(type) && !/\d/.test(value))
      .map(({ value }) => value.toLowerCase().replace(/\.$/, "")),
  );
}

const datesOf = (count: number, parts: (i: number) => [number, number, number]): Date[] =>
  Array.from({ length: count }, (_, i) => new Date(Date.UTC(2024, ...parts(i))));
const numbered = (names: string[][]): Map<string, number> =>
  new Map(names.flatMap((own, i) => own.map((name) => [name, i + 1] as const)));

/** By name, in lower case, from 1. A month has another form beside a day than alone. */
export const monthsOf = perLocale((tag) =>
  numbered(
    namesOf(
      tag,
      [{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }],
      datesOf(12, (i) => [i, 1, 0]),
    ),
  ),
);

export const weekdaysOf = perLocale((tag) =>
  numbered(
    namesOf(
      tag,
      [{ weekday: "long" }],
      datesOf(7, (i) => [0, i + 1, 0]),
    ),
  ),
);

/** For each hour from noon on, the stems of the words that put a time there, such as `abend` and `soir`. */
export const afternoonOf = perLocale((tag) =>
  namesOf(
    tag,
    [
      { hour: "numeric", hour12: true },
      { hour: "numeric", hour12: true, dayPeriod: "long" },
    ],
    datesOf(12, (i) => [0, 1, 12 + i]),
  ).map((names) => names.map((name) => (name.split(/[ ’]/).at(-1) ?? name).slice(0, 5))),
);

export const clockOf = perLocale((tag) => {
  const parts = new Intl.DateTimeFormat(tag).formatToParts(0).map(({ type }) => type);
  return {
    hasTwelveHours: new Intl.DateTimeFormat(tag, { hour: "numeric" }).resolvedOptions().hour12,
    isMonthFirst: parts.indexOf("month") < parts.indexOf("day"),
  };
});
