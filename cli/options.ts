import { InvalidArgumentError, Option } from "commander";
import { DEVICES } from "../shared/model/network.js";
import { parseLanguages } from "../shared/text/language.js";

/** Options that several commands share. */

export function count(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value))
    throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(value);
}

export const tokenized = (): Option =>
  new Option("--tokenized", "the text is already split at spaces");

export const languages = (): Option =>
  new Option("--languages <pair>", "the source and target language, such as en-de").argParser(
    parseLanguages,
  );

export const columns = (): Option =>
  new Option(
    "--columns <source,mt[,pe]>",
    "a table's columns, by header or by number from 1",
  ).argParser((list) => list.split(","));

export const beam = (): Option =>
  new Option("--beam <n>", "the width of the search (default: 12)").argParser(count);

export const device = (): Option =>
  new Option("--device <name>", "where the model runs").choices(DEVICES).default("cpu");

export const threads = (): Option =>
  new Option("--threads <n>", "how many cores to use (default: all, up to 8)").argParser(count);
