import { byContingency, type Contingency, logBinomials } from "./contingency.js";
import { aroundAlpha, type Method } from "./method.js";

export const barnard: Method = {
  name: "barnard",
  summary: "significance by Barnard's unconditional test",
  defaultThreshold: "a+e",
  named: aroundAlpha((total) => barnardTest(total)({ source: 1, target: 1, both: 1 })),
  prepare: ({ corpus }) => ({
    score: byContingency(corpus(), barnardTest(corpus().source.sentences.length)),
  }),
};

/** A sum stops at terms this small, where the largest is near 1. */
const NEGLIGIBLE = 1e-7;
/** Keeps the observed table inside its own tail, whatever the rounding. */
const SLACK = 1e-7;
/** Tails are computed for this many totals at a time. */
const BLOCK = 32;
/** The step of the grid where it is logarithmic. */
const GRID_STEP = 0.15;

/**
 * Gives −ln p of the one-sided Barnard's test with the pooled z statistic, in `total` sentence pairs.
 *
 * Let x of the Cs sentences with the source phrase hold the target phrase, and t of all N. At a rate
 * π the p-value is Σₜ Binomial(t; N, π) H(t), where H(t) is the hypergeometric chance that x is high
 * enough for z to reach the observed one. H does not depend on π. It is a sawtooth, with a tooth for
 * each x, and p is a mean of nearby H. So only rates beside teeth above the best p so far are tried.
 */
export function barnardTest(total: number): (counts: Contingency) => number {
  const choose = logBinomials(total);
  const tails = new Float64Array(total + BLOCK + 1);
  const filledBy = new Int32Array(Math.ceil(tails.length / BLOCK));
  const [tips, heights] = [new Int32Array(total + 1), new Float64Array(total + 1)];
  const deviation = (t: number): number => Math.sqrt((t * (total - t)) / total);
  let call = 0;

  return ({ source, target, both }) => {
    if (both * total <= source * target) return 0;
    call++;
    const rest = total - source;
    const share = source / total;
    /** z reaches the observed one where x ≥ share · t + excess · deviation(t). */
    const excess = (both - share * target) / deviation(target);
    const logTerm = (x: number, t: number) =>
      choose(source, x) + choose(rest, t - x) - choose(total, t);
    /** The hypergeometric term of x + 1 over that of x. */
    const ratio = (x: number, t: number) =>
      ((source - x) * (t - x)) / ((x + 1) * (rest - t + x + 1));

    // A tooth's tip is the last t at which x is enough. A geometric series bounds H there.
    let highest = both;
    heights[highest] = -Infinity;
    for (let x = 1; x <= source; x++) {
      const [a, b] = [share ** 2 + excess ** 2 / total, 2 * x * share + excess ** 2];
      const root = (2 * x * x) / (b + Math.sqrt(Math.max(0, b * b - 4 * a * x * x)));
      const t = Math.min(Math.floor(root + SLACK), total - 1);
      const possible = t >= x && t > tips[x - 1];
      tips[x] = t;
      heights[x] = possible ? Math.min(0, logTerm(x, t) - Math.log1p(-ratio(x, t))) : -Infinity;
      if (heights[x] > heights[highest]) highest = x;
    }
    /** H and p are held as multiples of eˢᶜᵃˡᵉ, since they can be far below the smallest double. */
    const scale = heights[highest];

    const fill = (block: number): void => {
      filledBy[block] = call;
      let [x, term, tail] = [0, 0, 0];
      for (let t = block * BLOCK; t < (block + 1) * BLOCK; t++) {
        const needed = Math.max(1, Math.ceil(share * t + excess * deviation(t) - SLACK));
        if (t >= total || needed > Math.min(t, source)) term = tail = 0;
        else if (term > 0 && t - x <= rest) {
          const step = (term * (rest - t + 1 + x)) / ((t - x) * (total - t + 1));
          tail += step * x;
          for (term = step * t; x < needed; x++) {
            tail -= term;
            term *= ratio(x, t);
          }
        } else {
          x = needed;
          term = Math.exp(logTerm(x, t) - scale);
          tail = 0;
          for (let k = x, next = term; next > tail * NEGLIGIBLE; next *= ratio(k++, t))
            tail += next;
        }
        tails[t] = tail;
      }
    };
    const tailAt = (t: number): number => {
      const block = (t / BLOCK) | 0;
      if (filledBy[block] !== call) fill(block);
      return tails[t];
    };

    const best = { p: 0, log: -Infinity, mean: 0, reach: 0 };
    /** Tries the rate mean / N. The next point of the grid is `reach` away. */
    const probe = (mean: number, reach: number): void => {
      if (mean <= 0 || mean >= total) return;
      const odds = mean / (total - mean);
      const mode = Math.round(mean);
      const peak = Math.exp(choose(total, mode) + mode * Math.log(odds) - total * Math.log1p(odds));
      let p = -peak * tailAt(mode);
      for (let t = mode, weight = peak; weight > NEGLIGIBLE; t++) {
        p += weight * tailAt(t);
        weight *= (odds * (total - t)) / (t + 1);
      }
      for (let t = mode, weight = peak; weight > NEGLIGIBLE; t--) {
        p += weight * tailAt(t);
        weight *= t / (odds * (total - t + 1));
      }
      if (p > best.p) Object.assign(best, { p, log: scale + Math.log(p), mean, reach });
    };

    probe(tips[highest], Math.max(deviation(tips[highest]) / 2, GRID_STEP * tips[highest]));
    for (let x = 1, next = 0; x <= source; x++) {
      if (heights[x] <= best.log || tips[x] < next) continue;
      const [tip, width] = [tips[x], deviation(tips[x])];
      if (tip - tips[x - 1] > 1.5 * width) {
        // A wide tooth makes a peak of its own, a little before its tip.
        const first = Math.max(next, tip - 4 * width, 0.25);
        for (next = first; next < tip + width / 2; next += width / 2) probe(next, width / 2);
      } else {
        next = tip + Math.max(width / 2, GRID_STEP * Math.min(tip, total - tip));
        probe(tip, next - tip);
      }
    }
    // Homes in on the best point of the grid.
    for (let reach = best.reach; reach > deviation(best.mean) / 40; reach /= 2) {
      const { mean } = best;
      probe(mean - reach, reach);
      if (best.mean === mean) probe(mean + reach, reach);
    }
    return Math.max(0, -best.log);
  };
}
