/** What there is to learn from a review, in whatever form it comes back. */

import { InputError } from "../errors.js";
import type { Document } from "../formats/document.js";
import type { Input, ReadOptions } from "../formats/format.js";
import { openInput, partnersOf } from "../formats/index.js";
import { type Decision, isDecisions, type Rejected, readDecisions } from "../review/decisions.js";
import type { Draft, Segment, Triplet } from "../segment.js";
import { finder, targetOf } from "./apply.js";
import { type Declared, unitsAmong } from "./memory.js";
import { aroundUnread, reviewedAmong } from "./reviewed.js";
import type { Row } from "./sift.js";

/** A triplet, with what its file says of it. */
export type PostEdit = Triplet & Pick<Draft, "key" | "languages"> & { readonly row: Row };

export interface Review {
  readonly postEdits: readonly PostEdit[];
  readonly rejected: readonly Rejected[];
  /** Approved translations that have no raw MT. */
  readonly units?: readonly (Declared & { readonly row?: Row })[];
  /** The segments that the reviewer seems to have passed over. */
  readonly unread?: readonly Row[];
}

export const joinReviews = (reviews: readonly Review[]): Review => ({
  postEdits: reviews.flatMap(({ postEdits }) => postEdits),
  rejected: reviews.flatMap(({ rejected }) => rejected),
  units: reviews.flatMap(({ units = [] }) => units),
  unread: reviews.flatMap(({ unread = [] }) => unread),
});

/** `sentAs` gives a document as it went to the reviewer, where that is known. Any damaged part is an error. */
export function readReview(
  input: Input,
  options: ReadOptions,
  sentAs?: (name: string) => Document | undefined,
): Review {
  const [{ bytes }] = input.files;
  if (isDecisions(bytes)) return reviewIn(input.name, readDecisions(input.name, bytes));
  return joinReviews(
    openInput(input, options).parts.flatMap((part) => {
      if ("error" in part) throw part.error;
      const { name, document } = part;
      const sent = sentAs?.(name);
      if (sent) return reviewBetween(name, sent, document);
      const file = partnersOf(name).find((own) => /\.pe$/i.test(own)) ?? name;
      const postEdits = document.segments.flatMap(
        ({ id, src, mt, pe, alternative, key, languages, skip }) =>
          src.trim() && mt.trim() && pe
            ? {
                src,
                mt,
                pe,
                alternative,
                key,
                languages,
                locked: skip === "locked" || undefined,
                row: { file, id },
              }
            : [],
      );
      return [{ postEdits, rejected: [] }, reviewOfTargets(name, document)];
    }),
  );
}

/** A segment with an open change is no approved translation, but its rejections count. */
function reviewIn(file: string, decisions: readonly Decision[]): Review {
  return joinReviews(
    decisions.map(({ src, mt, text: pe, key, languages, reviewed, rejected = [] }, i) => {
      const postEdit = { src, mt, pe, key, languages };
      return {
        postEdits: reviewed === "whole" ? [{ ...postEdit, row: { file, id: String(i + 1) } }] : [],
        rejected: rejected.map((text) => ({ ...postEdit, text })),
      };
    }),
  );
}

const finalOf = (segment: Segment): string => segment.pe ?? segment.mt;

/**
 * From targets with no raw MT. In an output of `--suggest`, a linguist wrote over the MT, so a suggestion
 * that was not taken stands for it. The only change that shows is a suggestion that was taken.
 */
function reviewOfTargets(file: string, { segments, suggestionFor }: Document): Review {
  const offers = segments.flatMap((segment, i) => {
    const text = suggestionFor?.(i);
    return text ? { segment, text, isChanged: text === finalOf(segment) } : [];
  });
  const { reviewed, unread } = reviewedAmong(offers);
  const review = joinReviews(
    reviewed
      .filter(({ segment, isChanged }) => !isChanged && finalOf(segment).trim())
      .map(({ segment, text }) => {
        const { src, mt, key, languages } = segment;
        const own = { src, pe: finalOf(segment), key, languages };
        // One that has its raw MT is read as any other post-edit.
        return {
          postEdits: segment.pe ? [] : [{ ...own, mt: text, row: { file, id: segment.id } }],
          rejected: [{ ...own, mt, text }],
        };
      }),
  );
  // A table passes for approved, but is still raw MT where its suggestions are untouched.
  const isRaw =
    offers.length > 0 &&
    reviewed.length === 0 &&
    !segments.some(({ skip }) => skip === "confirmed");
  const passed = new Set(aroundUnread(segments, offers, unread));
  const reached = isRaw ? [] : segments.filter((segment) => !passed.has(segment));
  const counted = new Set(review.postEdits.map(({ src, pe }) => `${src}\0${pe}`));
  const units = unitsAmong(reached, file).filter(
    ({ src, mt, target }) => !mt && !counted.has(`${src}\0${target}`),
  );
  return { ...review, units, unread: [...passed].map(({ id }) => ({ file, id })) };
}

/** From the document that was sent beside the one that came back, paired by segment. */
function reviewBetween(name: string, sent: Document, returned: Document): Review {
  const find = finder(sent.segments);
  const pairs = returned.segments.flatMap((segment, index) => {
    const i = find({ ...segment, index });
    if (i === undefined || sent.segments[i].skip || !finalOf(segment).trim()) return [];
    const mt = targetOf(sent.segments[i]);
    return { segment, mt, text: sent.suggestionFor?.(i), isChanged: mt !== finalOf(segment) };
  });
  if (pairs.length === 0) {
    const message = `${name} shares no segment with the file that was sent, or only protected ones.`;
    throw new InputError("unpaired", message);
  }
  const { reviewed, unread } = reviewedAmong(pairs);
  const review = joinReviews(
    reviewed.map(({ segment, mt, text }) => {
      const { src, key, languages } = segment;
      const postEdit = { src, mt, pe: finalOf(segment), key, languages };
      const isRejected = text && text !== postEdit.pe;
      return {
        postEdits: [{ ...postEdit, row: { file: name, id: segment.id } }],
        rejected: isRejected ? [{ ...postEdit, text }] : [],
      };
    }),
  );
  return { ...review, unread: unread.map(({ segment: { id } }) => ({ file: name, id })) };
}
