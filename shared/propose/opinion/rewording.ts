/** Whether a difference changes words that nothing speaks against. */
import { sizeOf } from "../../check/scan.js";
import { without } from "../../collections/lists.js";
import { profileOf } from "../../language/index.js";
import { similarity } from "../../text/origins.js";
import { isIdeograph } from "../../text/tokenize.js";
import { isProse } from "./dependence.js";
import type { Difference } from "./differences.js";
import type { Finding } from "./findings.js";

/** In letters: two forms of a word begin with as many alike, and a shorter word is likelier to be grammar. */
const STEM = 4;
/** The similarity of a word and its opposite with a prefix. */
const OPPOSITE = 0.5;

const stemOf = (word: string): string => word.toLowerCase().slice(0, STEM);

/** A word of content goes, and no form of it comes. */
export const dropsContent = ({ removed, added }: Difference): boolean =>
  removed.some(
    (word) =>
      isProse(word) &&
      sizeOf(word) > STEM &&
      !added.some((other) => stemOf(other) === stemOf(word)),
  );

export function rewords(
  { subject: { draft }, difference: { removed, added }, blamed }: Finding,
  cleared: readonly string[],
): boolean {
  const isNegation = cleared.includes("negation");
  const isFormOf = (word: string) => (other: string) =>
    stemOf(word) === stemOf(other) || (isNegation && similarity(word, other) >= OPPOSITE);
  const beyond = (words: readonly string[], others: readonly string[]) =>
    without(words, others).filter((word) => isProse(word) && !others.some(isFormOf(word)));
  const [gone, come] = [beyond(removed, added), beyond(added, removed)];
  const unblamed = gone.filter((word) => !blamed.some((stretch) => stretch.includes(word)));

  // A negation takes the place of an article, and in Japanese it is an ending.
  const { negation, negative } = profileOf(draft.context.languages.target);
  const negates = (word: string) =>
    isNegation && (isIdeograph(word) || negation?.test(word) || negative?.test(word));
  const fresh = come.filter((word) => !negates(word) && !draft.src.includes(word));
  if (!isNegation) return unblamed.length > 0 || fresh.length > gone.length;
  // It may also bring a particle, such as the `ne` of `ne … pas`.
  const isParticle = (word: string) => unblamed.length === 0 && sizeOf(word) <= 2;
  return unblamed.some((word) => sizeOf(word) >= STEM) || !fresh.every(isParticle);
}
