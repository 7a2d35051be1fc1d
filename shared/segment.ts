/** The plain data that passes between reading, editing, writing and reporting. */

/** BCP 47 tags, such as `en` and `de-CH`. */
export interface Languages {
  readonly source: string;
  readonly target: string;
}

/**
 * What the editor gets to see of a segment: never its reference.
 *
 * A format's own inline codes appear as numbered tags, `<1>` … `</1>` and `<2/>`, with the same
 * number for the same code in `src` and `mt`. Markup that is part of the text stays as it is.
 */
export interface Draft {
  readonly src: string;
  readonly mt: string;
  /** A second translation. Its differences from `mt` are proposals like any others. */
  readonly alternative?: string;
  /** The segments beside it, which only an LLM gets to see. */
  readonly around?: { readonly before?: Passage; readonly after?: Passage };
  /** The most characters that the translation may have, not counting numbered tags. */
  readonly maxLength?: number;
  /** The syntaxes that its file names for it, as gettext does: `c` for `c-format`, `no-c` for `no-c-format`. */
  readonly formats?: readonly string[];
  /** Set where it is one of a message's plural forms. */
  readonly plural?: PluralForm;
  /** What tells equal strings apart: a `msgctxt`, a resource name, or a table's key column. */
  readonly key?: string;
  /** Hashes of the sources before and after it, by which a memory tells equal strings apart. 0 is none. */
  readonly neighbours?: readonly [before: number, after: number];
  /** The pair that its file declares. Default: the editor's. */
  readonly languages?: Languages;
  /** Drafts with the same name here, and the same languages, are surveyed as one document. */
  readonly document?: string;
  /** Set where its document has been surveyed. */
  readonly context?: Context;
}

export interface PluralForm {
  /** The source's plural, whose placeholders every form goes by. */
  readonly src: string;
  /** It serves only a few numbers, as a singular does, and so may spell its number out. */
  readonly isRare?: boolean;
  /** Set on the first form of a message that has another number of forms than its file asks for. */
  readonly forms?: { readonly found: number; readonly wanted: number };
}

export interface Passage {
  readonly source: string;
  readonly translation: string;
}

export type Surveyed = Draft & {
  readonly context: Context;
  /** The estimator found that a memory's words for it say more or less than its source. */
  readonly isDisputed?: boolean;
};

export type Address = "formal" | "informal";

/** What the survey found of a whole document. It is all that an edit knows of the other segments. */
export interface Context {
  /** With their regions and scripts, where those are known. */
  readonly languages: Languages;
  /** The target language with the region that the text's spelling shows, where `languages` names none. */
  readonly spelling?: string;
  /** The text is already split at spaces. */
  readonly tokenized: boolean;
  /** Set where a document that declares no pair is plainly in this other one. Nothing in it is edited. */
  readonly detected?: Languages;
  /** How it speaks to the reader, if it does. */
  readonly address?: Address | "mixed";
  /** The quotes that it uses most, if it has any. */
  readonly quotes?: readonly [open: string, close: string];
  /** What each proposer's surveyor found, which means something only to that proposer. */
  readonly findings: Readonly<Record<string, unknown>>;
}

export interface Segment extends Draft {
  /** How a person finds the segment in the file: its unit id, row or line. */
  readonly id: string;
  /** A human post-edit of `mt`, to score against or learn from. */
  readonly pe?: string;
  /** Its translation may serve as memory: the file has it as a person's work. */
  readonly approved?: boolean;
  /** When its translation was last changed, in seconds since 1970. */
  readonly changed?: number;
  /** Why the file forbids editing this segment. */
  readonly skip?: Protection;
}

export type Protection =
  | "locked"
  | "confirmed"
  | "not-mt"
  | "unknown-state"
  | "tracked-changes"
  | "empty"
  | "other-language";

/** A few words for a chart or a filter, and a sentence for the segment. */
export type Explanation = readonly [label: string, sentence: string];

/** As in MQM, mildest first. A critical fault breaks the product or reverses the meaning, and a minor one is style. */
export const SEVERITIES = ["minor", "major", "critical"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A stretch of a text, tags included, in UTF-16 units. */
export interface Place {
  readonly start: number;
  readonly end: number;
}

/** A fault that is still in the delivered text. One with neither place is about the whole segment. */
export interface Warning {
  /** The name of the check that found it, such as `number`. */
  readonly kind: string;
  readonly message: string;
  readonly severity: Severity;
  /** Where the delivered text is wrong. */
  readonly place?: Place;
  /** What of the source the delivered text lacks or gets wrong. */
  readonly sourcePlace?: Place;
}

/** A unit of a translation memory whose source is like a segment's. */
export interface Match {
  /** 100 for the same source, and 99 where only numbers, tags, placeholders or a final stop differ. */
  readonly percent: number;
  readonly source: string;
  readonly target: string;
}

/** A whole translation as one proposer would have it. */
export interface Offer {
  /** Who proposed it, such as `memory`, `glossary`, `model` or `learned`. */
  readonly origin: string;
  readonly text: string;
  /** By how much its score beat that of the text before it. */
  readonly gain: number;
  /** The unit that its words come from. */
  readonly match?: Match;
}

/** Of a customer's held-back segments with a risk as low as some limit, how many were edited. */
export interface TrackRecord {
  readonly segments: number;
  readonly edited: number;
}

/** What the estimator makes of the delivered text. */
export interface Assessment {
  /** The effort that is left, from 0 to 1: about the share of words that an editor would change. */
  readonly risk?: number;
  /** The stretches that are likeliest to need a change, as `[start, end)` offsets. */
  readonly doubtful?: readonly (readonly [start: number, end: number])[];
  /** The segment could go unread, on this evidence. Only a learned model can say so. */
  readonly unread?: TrackRecord;
}

/** Why an LLM gave no opinion of a segment. */
export type Miss = "budget" | "unavailable" | "timeout" | "refused" | "bad-reply";

/** What an LLM made of a segment, whatever was taken of it. Its `reason` may be empty. */
export type Opinion =
  { readonly translation: string; readonly reason: string } | { readonly missed: Miss };

/** From this risk, a segment is worth a second look. */
export const HIGH_RISK = 0.5;

/** What became of one segment. */
export type Edit = Assessment & {
  readonly warnings?: readonly Warning[];
  /** Proposals that passed every check, but were in doubt. They change no text. */
  readonly suggestions?: readonly Offer[];
  /** The segment's best match in the memory, used or not. */
  readonly match?: Match;
  /** Set where an LLM was to be asked. */
  readonly llm?: Opinion;
} & (
    | {
        readonly outcome: "edited";
        /** The origin of the first change. */
        readonly reason: string;
        readonly text: string;
        /** Of all the changes. */
        readonly gain: number;
        /** The text after each origin's changes, in turn. The last is `text`. */
        readonly changes?: readonly Offer[];
        /** The faults of the MT, which stay in a file that does not take the edit. */
        readonly mtWarnings?: readonly Warning[];
      }
    | { readonly outcome: "unchanged"; readonly reason: "no-better" }
    | {
        readonly outcome: "unchanged";
        /** `margin` where the proposal is a suggestion, and else the check that stopped it. */
        readonly reason: string;
        readonly proposal: string;
      }
    | {
        readonly outcome: "skipped";
        readonly reason: Protection | "too-long";
        /** The pair that its whole document is in, where that is why. */
        readonly detected?: Languages;
      }
    | { readonly outcome: "failed"; readonly reason: string }
  );

/** A glossary entry. */
export interface Term {
  readonly source: string;
  /** Translations to use, best first. A do-not-translate term prefers its own source. */
  readonly preferred: readonly string[];
  readonly forbidden: readonly string[];
  /** Default: the editor's. */
  readonly languages?: Languages;
  /** What the glossary says of its translations, by their text. */
  readonly grammar?: Readonly<Record<string, TermGrammar>>;
}

export type Gender = "m" | "f" | "n";
export type WordClass = "noun" | "verb" | "adjective";

export interface TermGrammar {
  readonly gender?: Gender;
  readonly wordClass?: WordClass;
}

/** A draft with what a person made of it. */
export interface Triplet {
  readonly src: string;
  readonly mt: string;
  readonly pe: string;
  readonly alternative?: string;
  /** Its file locks it, so no LLM gets to see it. */
  readonly locked?: boolean;
}
