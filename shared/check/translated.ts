import { type Parsed, parse } from "../language/sentence.js";
import type { Surveyed } from "../segment.js";
import type { Translated } from "./check.js";
import { type Scanned, scan, syntaxOf } from "./scan.js";

/** Tokenizes only for a check that asks. */
class Lazy implements Translated {
  #src?: Parsed;
  #target?: Parsed;
  readonly original: Scanned;
  readonly translation: Scanned;

  constructor(
    readonly draft: Surveyed,
    text: string,
    sibling?: Lazy,
  ) {
    const { source, target } = draft.context.languages;
    this.original = sibling?.original ?? scan(draft.src, source, syntaxOf(draft));
    this.translation = scan(text, target, this.original.syntax);
    if (sibling) this.#src = sibling.#src;
  }

  get src(): Parsed {
    this.#src ??= parse(this.original.raw, "source", this.draft.context, this.draft.mt);
    return this.#src;
  }

  get target(): Parsed {
    this.#target ??= parse(this.translation.raw, "target", this.draft.context, this.draft.src);
    return this.#target;
  }
}

/** More than a chunk of drafts, and so few that a large job does not hold all that it has read. */
const KEPT = 2000;
const latest = new Map<Surveyed, Lazy>();

/** A draft with one of its translations. The rules and the guard share what was read last. */
export function translatedOf(draft: Surveyed, text: string): Translated {
  const last = latest.get(draft);
  if (last?.translation.raw === text) return last;
  const translated = new Lazy(draft, text, last);
  if (latest.size >= KEPT) latest.clear();
  latest.set(draft, translated);
  return translated;
}

/** What is let go of at once costs the garbage collector nothing. */
export function forget(draft: Surveyed): void {
  latest.delete(draft);
}
