/** Stretches of text that a model may move, but never spell or change. */

/** How a format's inline codes appear in a segment: `<1>`, `</1>` and `<2/>`. */
export const NUMBERED_TAG = /<\/?\d+\/?>/g;

export const MARKUP = String.raw`<\/?[A-Za-z][\w:.-]*(?:=[^\s<>]+|(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*)\s*\/?>|${NUMBERED_TAG.source}`;

const address = String.raw`\b(?:(?:https?|ftps?|file):\/\/|www\.)[^\s<>"„“”«»]*[^\s<>"„“”«»'’.,;:!?)\]]`;
const email = String.raw`(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}`;
const path = String.raw`(?:\b[A-Z]:|\\\\\w+)(?:\\[^\s\\"“”<>]*[^\s\\"“”<>.,;:)])+`;
/** Templates, comments, tags that are not well-formed, code in backticks, and wiki links. */
const enclosed = String.raw`<[%!?][^<>]*>|<[a-z]+(?: [a-z-]+){1,3}>|\x60[^\x60\n]+\x60|\[\[[^[\]]+\]\]|\[\/?(?:[biu]|url|color|size)(?:=[^\][\s]+)?\]`;
const entity = String.raw`&(?:[A-Za-z]\w{1,31}|#\d{1,7}|#x[\dA-Fa-f]{1,6});`;
const printf = String.raw`%(?:\d+\$|\(\w+\)|<\w+>)?[-+0#,']?\d*(?:\.[\d*]+)?(?:ll?|hh?|z)?[sdiufFeEgGxXcp@](?![a-zäöüß])|%L?\d+|%\w+%|%%`;
const variable = String.raw`%#@\w+@|\$\w?\([\w.:]+\)|\$[A-Za-z_]\w*\$?|#[A-Z_][A-Z_\d]+#|\\[nrt]`;
/** Text that is set off for its direction of writing. */
const isolate = String.raw`[\u2066-\u2068\u202A\u202B][^\u2066-\u2069\u202A-\u202C]*[\u2069\u202C]`;
const symbol = String.raw`\p{RI}{2}|[\p{Extended_Pictographic}\p{Co}\uFFFC](?:[\p{M}\p{Emoji_Modifier}]|\u200D\p{Extended_Pictographic})*`;

/** `{0}`, `{{name}}` and ICU's `{count, plural, …}`, which nests. */
const braces = (depth: number): string =>
  depth === 0 ? String.raw`\{[^{}]*\}` : String.raw`\{(?:[^{}]|${braces(depth - 1)})*\}`;

/** The source of a `u`-flag regular expression that matches one atom. */
export const ATOM = [
  address,
  email,
  path,
  MARKUP,
  enclosed,
  entity,
  `[$%]?${braces(5)}`,
  variable,
  printf,
  isolate,
  symbol,
].join("|");
