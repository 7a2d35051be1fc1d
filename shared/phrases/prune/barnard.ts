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

/** A sum stops at terms that are this small a part of it. */
const NEGLIGIBLE = 1e-7;
/** Keeps the observed table inside its own tail, whatever the rounding. */
const SLACK = 1e-7;
/** Tails are computed for this many totals at a time. */
const BLOCK = 32;
/** The step of the grid where it is logarithmic. */
const GRID_STEP = 0.15;
/** Teeth are only sampled this many nats below the highest, or when all is within GENTLE of p = 1. */
const FAR_BELOW = 8;
const GENTLE = 50;
const LEVEL = 0.98;

interface Tooth {
  /** The total t at which H peaks, and a bound on ln H there. */
  readonly tip: number;
  readonly height: number;
  /** Whether it is wider than the binomial, which would otherwise smooth it away. */
  readonly wide: boolean;
}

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
  const deviation = (t: number): number => Math.sqrt((t * (total - t)) / total);
  /** C(N, t + 1) / C(N, t). */
  const steps = tails.map((_, t) => (total - t) / (t + 1));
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

    /** The last t at which x is enough: the lower root of (x − share · t)² = (excess · deviation)². */
    const tipOf = (x: number): number => {
      const [a, b] = [share ** 2 + excess ** 2 / total, 2 * x * share + excess ** 2];
      const root = (2 * x * x) / (b + Math.sqrt(Math.max(0, b * b - 4 * a * x * x)));
      return Math.min(Math.floor(root + SLACK), total - 1);
    };
    const teeth: Tooth[] = [];
    let highest: Tooth = { tip: target, height: logTerm(both, target), wide: false };
    const least = excess ** 2 / ((1 - share) ** 2 + excess ** 2 / total);
    for (let x = Math.max(1, Math.floor(least)); x <= source; x++) {
      const tip = tipOf(x);
      const run = tip - tipOf(x - 1);
      if (tip < x || run === 0) continue;
      // A geometric series bounds the tail.
      const height = Math.min(0, logTerm(x, tip) - Math.log1p(-ratio(x, tip)));
      const tooth = { tip, height, wide: run > 1.5 * deviation(tip) };
      teeth.push(tooth);
      if (height > highest.height) highest = tooth;
      if (height < highest.height - FAR_BELOW || (!tooth.wide && highest.height > -GENTLE)) {
        x += Math.floor((GRID_STEP / 2) * Math.min(x, source - x));
      }
    }
    /** H and p are held as multiples of eˢᶜᵃˡᵉ, since they can be far below the smallest double. */
    const scale = highest.height;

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

    const best = { p: 0, log: -Infinity, mean: 0, reach: 0 };
    /** Tries the rate mean / N. The next point of the grid is `reach` away. */
    const probe = (mean: number, reach: number): number => {
      if (mean <= 0 || mean >= total) return 0;
      const spread = 4 * deviation(mean) + 4;
      const from = Math.max(0, Math.floor(mean - spread));
      const to = Math.min(total, Math.ceil(mean + spread));
      for (let block = Math.floor(from / BLOCK); block * BLOCK <= to; block++) {
        if (filledBy[block] !== call) fill(block);
      }
      const odds = mean / (total - mean);
      let weight = Math.exp(choose(total, from) + from * Math.log(odds) - total * Math.log1p(odds));
      let p = 0;
      for (let t = from; t <= to; t++) {
        p += weight * tails[t];
        weight *= odds * steps[t];
      }
      if (p > best.p)
        [best.p, best.log, best.mean, best.reach] = [p, scale + Math.log(p), mean, reach];
      return p;
    };

    probe(highest.tip, Math.max(deviation(highest.tip) / 2, GRID_STEP * highest.tip));
    let next = 0;
    for (const { tip, height, wide } of teeth) {
      if (height <= best.log || tip < next) continue;
      const width = deviation(tip);
      if (wide) {
        // A wide tooth makes a peak of its own, a little before its tip.
        const first = Math.max(next, tip - 4 * width, 0.25);
        for (next = first; next < tip + width / 2; next += width / 2) probe(next, width / 2);
      } else {
        next = tip + Math.max(width / 2, GRID_STEP * Math.min(tip, total - tip));
        probe(tip, next - tip);
      }
    }
    // Homes in on the best point of the grid, until p is level on both sides of it.
    for (let { reach } = best, level = false; !level && reach > 0.01; reach /= 2) {
      const { mean } = best;
      level = Math.min(probe(mean - reach, reach), probe(mean + reach, reach)) > LEVEL * best.p;
    }
    return Math.max(0, -best.log);
  };
}
