import type { Scanned } from "../scan.js";
import { perLocale } from "./locale.js";
import { entryAfter, type Figure } from "./numbers.js";

export interface Unit {
  readonly dimension: string;
  /** Its size in its dimension's base unit, and where its zero lies. A currency has no fixed size. */
  readonly factor: number;
  readonly zero: number;
  readonly name: string;
}

/** `name or symbols:factor`. A first name that `Intl` knows brings its words in every language. */
const DIMENSIONS: Readonly<Record<string, string>> = {
  length:
    "nm:1e-9 µm,μm:1e-6 millimeter,mm:1e-3 centimeter,cm:0.01 meter,m:1 kilometer,km:1e3 inch:0.0254 foot,ft:0.3048 yard,yd:0.9144 mile,mi:1609.344",
  mass: "ng:1e-9 µg,μg,mcg:1e-6 mg:1e-3 gram,g:1 kilogram,kg:1e3 t,tonne,tonnes,Tonnen:1e6 ounce,oz:28.3495 pound,lb,lbs:453.592",
  volume: "µl,μl:1e-6 milliliter,ml,mL:1e-3 cl:0.01 dl:0.1 liter,l,L:1 gallon,gal:3.78541",
  time: "millisecond,ms:1e-3 second,s:1 minute,min:60 hour,h:3600 day:86400 week:604800 month:2629800 year:31557600",
  data: "byte:1 kilobyte,kB,KB,KiB:1e3 megabyte,MB,MiB:1e6 gigabyte,GB,GiB:1e9 terabyte,TB,TiB:1e12",
  speed: "km/h,kph:1 mph:1.609344",
  temperature: "celsius,°C:1 fahrenheit,°F:0.5555556:32",
  voltage: "mV:1e-3 V:1 kV:1e3",
  current: "mA:1e-3 A:1",
  power: "mW:1e-3 W:1 kW:1e3 MW:1e6",
  frequency: "Hz:1 kHz:1e3 MHz:1e6 GHz:1e9",
  pressure: "Pa:1 hPa,mbar:100 kPa:1e3 bar:1e5 psi:6894.76",
  money:
    "€,EUR,euro,euros,Euro:NaN $,USD,dollar,dollars,Dollar:NaN £,GBP:NaN ¥,JPY,CNY:NaN CHF:NaN",
};

const UNITS = Object.entries(DIMENSIONS).flatMap(([dimension, list]) =>
  list.split(" ").map((entry) => {
    const [names, factor, zero = 0] = entry.split(":");
    const symbols = names.split(",");
    return { symbols, dimension, name: symbols[0], factor: Number(factor), zero: Number(zero) };
  }),
);
const SYMBOLS = new Map(UNITS.flatMap((unit) => unit.symbols.map((own) => [own, unit] as const)));

/** A locale's words for units, in lower case. Those of two letters or fewer are too often other words. */
const wordsOf = perLocale((tag) => {
  const known = new Set(Intl.supportedValuesOf("unit"));
  const words = new Map<string, Unit>();
  for (const unit of UNITS.filter(({ name }) => known.has(name))) {
    const format = new Intl.NumberFormat(tag, {
      style: "unit",
      unit: unit.name,
      unitDisplay: "long",
    });
    for (const { type, value } of [1, 2, 5].flatMap((count) => format.formatToParts(count)))
      if (type === "unit" && !/^[a-z]{1,2}$/i.test(value)) words.set(value.toLowerCase(), unit);
  }
  return words;
});

/** The unit after a figure, or the currency before it. */
export function unitOf(side: Scanned, figure: Figure): Unit | undefined {
  const before = /(?:[€$£¥]|\b[A-Z]{3})(?=\s?$)/.exec(
    side.prose.slice(Math.max(0, figure.start - 5), figure.start),
  );
  const currency = SYMBOLS.get(before?.[0] ?? "");
  if (currency?.dimension === "money") return currency;
  return entryAfter(
    side,
    figure,
    (word) => SYMBOLS.get(word) ?? wordsOf(side.language).get(word.toLowerCase()),
  );
}

/** A converted value is rounded, and a pound or a gallon is not the same everywhere. */
const ROUNDING = 0.1;

export function isSameAmount(value: number, unit: Unit, other: number, otherUnit: Unit): boolean {
  const converted = ((value - unit.zero) * unit.factor) / otherUnit.factor + otherUnit.zero;
  return unit.dimension === otherUnit.dimension && Math.abs(converted - other) <= ROUNDING * other;
}
