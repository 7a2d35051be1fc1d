/** Markup that is safe to put in a page as it is. */
export interface Html {
  readonly markup: string;
}

type Content = Html | string | number | false | undefined | readonly Content[];

/** Escapes every value that isn't itself made by `html`. `false` and `undefined` leave nothing. */
export function html(template: TemplateStringsArray, ...values: Content[]): Html {
  return { markup: String.raw({ raw: template }, ...values.map(render)) };
}

function render(content: Content): string {
  if (content === false || content === undefined) return "";
  if (typeof content !== "object") {
    return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  }
  return "markup" in content ? content.markup : content.map(render).join("");
}

/** JSON that can't end the script element that holds it. */
export function embeddedJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
