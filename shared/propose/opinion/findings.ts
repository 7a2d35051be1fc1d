/** What each difference of a second translation does to a text's warnings. */
import type { Guard } from "../../check/guard.js";
import { without } from "../../collections/lists.js";
import { revised } from "../../text/replace.js";
import type { Subject } from "../proposer.js";
import { type Difference, split } from "./differences.js";
import { longestFor } from "./limit.js";

export interface Finding {
  readonly subject: Subject;
  readonly difference: Difference;
  /** The text with this difference alone. */
  readonly result: string;
  /** The kinds of the warnings that it clears. */
  readonly cleared: readonly string[];
  /** The stretches of the text that those warnings point at. */
  readonly blamed: readonly string[];
  /** It joins all the others. */
  readonly isWhole: boolean;
}

export function findingsFor(subject: Subject, guard: Pick<Guard, "warningsFor">): Finding[] {
  const { draft, text } = subject;
  const { alternative = text, src, mt, context } = draft;
  if (alternative === text || alternative.length > longestFor(src, text)) return [];
  const kindsIn = (own: string) => guard.warningsFor(own).map(({ kind }) => kind);
  const { parts, whole } = split(text, alternative, mt, context);
  return [...parts, ...(whole ? [whole] : [])].map((difference) => {
    const result = revised(text, [difference]);
    const cleared = without(kindsIn(text), kindsIn(result));
    const blamed = guard
      .warningsFor(text)
      .flatMap(({ kind, place }) =>
        place && cleared.includes(kind) ? text.slice(place.start, place.end) : [],
      );
    return { subject, difference, result, cleared, blamed, isWhole: difference === whole };
  });
}
