import { hunks } from "../../../text/diff.js";
import type { Words } from "../../../text/tokenize.js";
import { isContent } from "./links.js";

/** An elided word counts with the next, whose first sound it depends on. */
const joined = (words: Words): string[] =>
  words
    .join(" ")
    .replace(/ ?' (?=\p{L})/gu, "'")
    .split(" ");

/** Whether a repair only trades words one for one, and no small word for one of content. */
export function isSwap(before: Words, after: Words): boolean {
  const [old, fresh] = [before, after].map(joined);
  const contentIn = (words: Words) => words.filter((word) => isContent({ word })).length;
  return (
    contentIn(before) === contentIn(after) &&
    hunks(old, fresh).every(
      ({ from, to, newFrom, newTo }) =>
        to - from === newTo - newFrom &&
        [...old.slice(from, to), ...fresh.slice(newFrom, newTo)].every((token) =>
          /^\p{L}[\p{L}\p{M}'-]*$/u.test(token),
        ),
    )
  );
}
