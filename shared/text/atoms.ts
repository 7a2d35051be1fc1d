/** Stretches of text that a model may move, but never spell or change. */

const address = String.raw`\b(?:(?:https?|ftps?|file):\/\/|www\.)[^\s<>"„“”«»]*[^\s<>"„“”«»'’.,;:!?)\]]`;
const email = String.raw`(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}`;
export const MARKUP = String.raw`<\/?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*\s*\/?>|<\/?\d+\/?>`;
const entity = String.raw`&(?:[A-Za-z]\w{1,31}|#\d{1,7}|#x[\dA-Fa-f]{1,6});`;
const printf = String.raw`%(?:\d+\$|\(\w+\))?[-+0#]?\d*(?:\.\d+)?(?:ll?|hh?|z)?[sdiufFeEgGxXcp@](?![a-zäöüß])|%\d+|%\w+%|%%`;
const variable = String.raw`\$[A-Z_][A-Z_\d]*\$?|#[A-Z_][A-Z_\d]+#|\\[nrt]`;
const symbol = String.raw`\p{RI}{2}|[\p{Extended_Pictographic}\p{Co}\uFFFC](?:[\p{M}\p{Emoji_Modifier}]|\u200D\p{Extended_Pictographic})*`;

/** `{0}`, `{{name}}` and ICU's `{count, plural, …}`, which nests. */
const braces = (depth: number): string =>
  depth === 0 ? String.raw`\{[^{}]*\}` : String.raw`\{(?:[^{}]|${braces(depth - 1)})*\}`;

/** The source of a `u`-flag regular expression that matches one atom. */
export const ATOM = [
  address,
  email,
  MARKUP,
  entity,
  `[$%]?${braces(5)}`,
  printf,
  variable,
  symbol,
].join("|");
