import type { Problem } from "./scorer.js";

/** Larger batches take more memory, and no less time. */
const POSITIONS_PER_BATCH = 1000;
const ROOM_STEP = 8;

/**
 * The positions that a network sets aside for each side of a problem. It depends on the problem
 * alone, since more padding would change the order of floating-point sums, and so at times the edit.
 */
export function roomFor({ src, mt }: Problem): number {
  return ROOM_STEP * Math.ceil((Math.max(src.length, mt.length) + 2) / ROOM_STEP);
}

/** Runs `solve` on batches of problems that need the same room. Results keep the problems' order. */
export async function solveInBatches<P extends Problem, Result>(
  problems: readonly P[],
  solve: (batch: P[]) => Promise<Result[]>,
  positions = POSITIONS_PER_BATCH,
): Promise<Result[]> {
  const byRoom = new Map<number, number[]>();
  problems.forEach((problem, position) => {
    const room = roomFor(problem);
    byRoom.get(room)?.push(position) ?? byRoom.set(room, [position]);
  });
  const results = new Array<Result>(problems.length);
  for (const [room, alike] of byRoom) {
    const size = Math.ceil(alike.length / Math.ceil((alike.length * room) / positions));
    for (let first = 0; first < alike.length; first += size) {
      const places = alike.slice(first, first + size);
      const solved = await solve(places.map((position) => problems[position]));
      for (const [i, position] of places.entries()) results[position] = solved[i];
    }
  }
  return results;
}
