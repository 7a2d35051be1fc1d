/** Tercom's greedy search for shifts (Snover et al. 2006), with sacreBLEU's limits and tie-breaks. */
import { BEAM_WIDTH, BeamDistance } from "./distance.js";
import { wordIds } from "./ngrams.js";

const MAX_SHIFT_SIZE = 10;
const MAX_SHIFT_DISTANCE = 50;
/** The search ends once it has met this many shifts, which bounds the time for a long segment. */
const MAX_SHIFT_CANDIDATES = 1000;
/** A path with no more edits than this can't leave the beam, whatever matches surround it. */
const SURELY_IN_BEAM = Math.floor((BEAM_WIDTH - 2) / 2);

/** Moves `length` words from `start` to before the word at `target`. */
interface Shift {
  readonly start: number;
  readonly length: number;
  readonly target: number;
}

/** The insertions, deletions, substitutions and shifts that turn the hypothesis into the reference. */
export function terEdits(hypothesis: readonly string[], reference: readonly string[]): number {
  return editsWithoutSearch(hypothesis, reference) ?? search(...wordIds(hypothesis, reference));
}

/** Settles most near-identical pairs from the stretch in which they differ. */
function editsWithoutSearch(a: readonly string[], b: readonly string[]): number | undefined {
  const shorter = Math.min(a.length, b.length);
  if (shorter === 0) return a.length + b.length;
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;

  const longest = Math.max(a.length, b.length) - head - tail;
  if (longest > SURELY_IN_BEAM) return undefined;
  if (longest === 1 || head + tail === shorter) return longest;
  const [hyp, ref] = wordIds(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  const distance = new BeamDistance(hyp.length, ref).measure(hyp);
  return distance <= shiftProof(hyp, ref) ? distance : undefined;
}

/**
 * No shift pays at or below this distance: a shift costs an edit, and can't mend the words that
 * only one side has.
 */
function shiftProof(hypothesis: readonly number[], reference: readonly number[]): number {
  const unused = new Array<number>(hypothesis.length + reference.length).fill(0);
  for (const word of reference) unused[word]++;
  let shared = 0;
  for (const word of hypothesis) if (unused[word]-- > 0) shared++;
  return Math.max(hypothesis.length, reference.length) - shared + 1;
}

function search(hypothesis: number[], reference: readonly number[]): number {
  const beam = new BeamDistance(hypothesis.length, reference);
  const floor = shiftProof(hypothesis, reference);
  for (let shifts = 0, allowance = MAX_SHIFT_CANDIDATES; ; shifts++) {
    const distance = beam.measure(hypothesis);
    if (distance <= floor) return shifts + distance;
    const candidates = candidateShifts(hypothesis, reference, beam, allowance);
    allowance -= candidates.length;
    if (allowance <= 0) return shifts + distance;

    let best: { from: number; words: number[] } | undefined;
    let lowest = distance;
    for (const shift of candidates.sort(byPreference)) {
      const from = Math.min(shift.start, shift.target);
      const words = shifted(hypothesis, shift);
      const result = beam.measureVariant(hypothesis, from, words);
      if (result < lowest) [best, lowest] = [{ from, words }, result];
      if (lowest < floor) break;
    }
    if (!best) return shifts + distance;
    for (const [i, word] of best.words.entries()) hypothesis[best.from + i] = word;
  }
}

/** Shifts that would put a misplaced phrase where the reference has it and lacks a match. */
function candidateShifts(
  hypothesis: readonly number[],
  reference: readonly number[],
  beam: BeamDistance,
  allowance: number,
): Shift[] {
  const { places, hypothesisWrong, referenceWrong } = beam.align(hypothesis);
  const found: Shift[] = [];
  for (let start = 0; start < hypothesis.length && found.length < allowance; start++) {
    const last = Math.min(reference.length - 1, start + MAX_SHIFT_DISTANCE);
    for (let match = Math.max(0, start - MAX_SHIFT_DISTANCE); match <= last; match++) {
      const room = Math.min(MAX_SHIFT_SIZE, hypothesis.length - start, reference.length - match);
      let misplaced = false;
      let wanted = false;
      for (let n = 0; n < room && hypothesis[start + n] === reference[match + n]; n++) {
        misplaced ||= hypothesisWrong[start + n];
        wanted ||= referenceWrong[match + n];
        const length = n + 1;
        const inPlace = places[match] > start && places[match] <= start + length;
        if (!misplaced || !wanted || inPlace) continue;
        for (let j = match - 1, previous = -1; j <= match + n; j++) {
          const target = j < 0 ? 0 : places[j];
          if (target !== previous) found.push({ start, length, target });
          previous = target;
        }
      }
    }
  }
  return found;
}

/** Among shifts that gain as much, the longest wins, then the earliest. */
function byPreference(a: Shift, b: Shift): number {
  return b.length - a.length || a.start - b.start || a.target - b.target;
}

/** The stretch that a shift rearranges, in its new order. */
function shifted(words: readonly number[], { start, length, target }: Shift): number[] {
  const end = start + length;
  const phrase = words.slice(start, end);
  if (target < start) return phrase.concat(words.slice(target, start));
  // A target inside the phrase counts from the words that follow it.
  return words.slice(end, target > end ? target : target + length).concat(phrase);
}
