/**
 * The estimator as a guard on what a memory puts in. A unit that a program aligned may hold a clause
 * of its neighbour, or lack one, and no rule sees that.
 */
import { sizeOf } from "../check/scan.js";
import { type Estimate, suspectedIn } from "../estimate/estimator.js";
import type { Fault } from "../estimate/reader.js";
import type { Edit } from "../segment.js";

/** The fault that an edit from a memory seems to have, if its length bears that out. */
export function faultOf(mt: string, edit: Edit, estimate: Estimate): Fault | undefined {
  if (edit.outcome !== "edited" || !edit.changes?.some(({ match }) => match)) return undefined;
  const fault = sizeOf(edit.text) > sizeOf(mt) ? "addition" : "omission";
  return suspectedIn(estimate).includes(fault) ? fault : undefined;
}
