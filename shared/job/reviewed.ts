/** Which segments of a returned file a person has been through. */
import type { Segment } from "../segment.js";

interface Returned {
  readonly segment: Segment;
  readonly isChanged: boolean;
}

/** The chance below which a stretch with no change is too long to have been read. */
const UNREAD = 0.01;

/** The confirmed and the changed or, with no marks in the file, all but the `unread` stretches, once any was changed. */
export function reviewedAmong<T extends Returned>(
  all: readonly T[],
): { reviewed: T[]; unread: T[] } {
  const isConfirmed = ({ segment }: T) => segment.skip === "confirmed";
  if (all.some(isConfirmed))
    return { reviewed: all.filter((one) => isConfirmed(one) || one.isChanged), unread: [] };
  const changes = all.flatMap(({ isChanged }, i) => (isChanged ? i : []));
  if (changes.length === 0) return { reviewed: [], unread: [] };
  const unread = [-1, ...changes].flatMap((before, k) => {
    const stretch = all.slice(before + 1, changes[k]);
    // At most this, if the changes fell at random: that all miss one of the stretches between them.
    const chance = (changes.length + 1) * (1 - stretch.length / all.length) ** changes.length;
    return chance < UNREAD ? stretch : [];
  });
  const isUnread = new Set(unread);
  return { reviewed: all.filter((one) => !isUnread.has(one)), unread };
}

/** Only the `offers` can show a change, so any other segment goes with the next of them, or else the last. */
export function aroundUnread(
  segments: readonly Segment[],
  offers: readonly Returned[],
  unread: readonly Returned[],
): Segment[] {
  const isUnread = new Set(unread);
  let next = 0;
  return segments.filter((segment) => {
    const offer = offers[Math.min(next, offers.length - 1)];
    if (offer?.segment === segment) next++;
    return isUnread.has(offer);
  });
}
