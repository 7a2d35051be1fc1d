/** A glossary or memory that names no languages is read from left to right, unless its words say otherwise. */
import { InputError } from "../errors.js";
import { loadDetector } from "../language/detect.js";
import type { Languages } from "../segment.js";

/** By how much the other way round must fit better, of at most 2. A sound list of a few terms hardly ever comes near. */
const SWAPPED = 0.25;
const ROWS = { least: 3, most: 200 };

/** Throws `InputError` if the rows go from the pair's target to its source. `name` begins the message. */
export async function refuseSwapped(
  name: string,
  rows: readonly { readonly src: string; readonly target: string }[],
  pair: Languages,
): Promise<void> {
  const translated = rows.filter(({ src, target }) => src !== target).slice(0, ROWS.most);
  if (translated.length < ROWS.least) return;
  const { fit } = await loadDetector();
  const [left, right] = [translated.map(({ src }) => src), translated.map(({ target }) => target)];
  const fitAs = (sources: string[], targets: string[]) =>
    fit(sources, pair.source) + fit(targets, pair.target);
  if (fitAs(right, left) - fitAs(left, right) < SWAPPED) return;
  throw new InputError(
    "languages",
    `${name} seems to go from ${pair.target} to ${pair.source}, but is wanted the other way round. Swap its sides, or head its columns with their languages.`,
  );
}
