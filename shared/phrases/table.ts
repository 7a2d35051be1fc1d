import { InputError } from "../errors.js";
import { splitWords } from "./corpus.js";

export interface PhrasePair {
  /** Words with one space between them. */
  readonly source: string;
  readonly target: string;
  /** p(source | target), lex(source | target), p(target | source), lex(target | source). */
  readonly scores: readonly number[];
  /** Links inside the pair, such as `0-0 1-2`. */
  readonly alignment?: string;
  /** How often the target, the source and the pair were extracted. */
  readonly counts?: readonly number[];
}

const SEPARATOR = " ||| ";

/** A line of Moses's format. */
export function formatPair({ source, target, scores, alignment, counts }: PhrasePair): string {
  const fields = [source, target, scores.map(formatScore).join(" "), alignment, counts?.join(" ")];
  return `${fields.join(SEPARATOR)} |||`;
}

/** C's `%g`, for the range of a probability. */
export function formatScore(score: number): string {
  // A pair that was seen once has it twice.
  if (score === 1) return "1";
  const text = score.toPrecision(6);
  // Most scores need only their last zeros taken off, which is quicker than reading them back.
  if (score >= 1e-4 && score <= 1) return text.replace(/\.?0+$/, "");
  const rounded = Number(text);
  if (rounded === 0 || Math.abs(rounded) >= 1e-4) return String(rounded);
  return rounded.toExponential().replace(/e-(\d)$/, "e-0$1");
}

/** Never negative, and never too large for a double. */
const NUMBER = String.raw`(?:\d{1,99}(?:\.\d*)?|\.\d+)(?:[eE](?:-\d+|\+?0?\d\d?))?`;
const SCORES = new RegExp(String.raw` *${NUMBER}(?: +${NUMBER}){0,999}\s*(?:\|\|\||$)`, "y");

/**
 * A pair that keeps its line, so that pruning can write it back as it was. Most pruning needs only
 * the phrases, so the other fields are checked at once but converted on demand.
 */
export class TableLine implements PhrasePair {
  readonly source: string;
  readonly target: string;
  readonly #scoresAt: number;

  /** `name` and `number` are for messages. */
  constructor(
    readonly line: string,
    name = "The table",
    number = 1,
  ) {
    const first = line.indexOf(SEPARATOR);
    const second = line.indexOf(SEPARATOR, first + SEPARATOR.length - 1);
    this.source = tidy(line.slice(0, first));
    this.target = tidy(line.slice(first + SEPARATOR.length, second));
    this.#scoresAt = SCORES.lastIndex = second + SEPARATOR.length;
    if (second < 0 || !this.source || !this.target || !SCORES.test(line)) {
      throw new InputError(
        "table",
        `${name}, line ${number}: expected "source ||| target ||| scores", with scores that are probabilities, not logarithms.`,
      );
    }
  }

  get scores(): number[] {
    return this.#field(0).split(/ +/).map(Number);
  }

  get alignment(): string {
    return this.#field(1);
  }

  get counts(): number[] | undefined {
    return this.#field(2).match(/\S+/g)?.map(Number);
  }

  /** The line with one more score. */
  withScore(score: number): string {
    const end = this.line.indexOf(this.#field(0), this.#scoresAt) + this.#field(0).length;
    return `${this.line.slice(0, end)} ${formatScore(score)}${this.line.slice(end)}`;
  }

  #field(n: number): string {
    return (
      this.line
        .slice(this.#scoresAt)
        .split("|||", n + 1)
        [n]?.trim() ?? ""
    );
  }
}

function tidy(phrase: string): string {
  const loose = phrase[0] === " " || phrase[phrase.length - 1] === " " || phrase.includes("  ");
  return loose ? splitWords(phrase).join(" ") : phrase;
}
