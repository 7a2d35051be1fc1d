import { type Card, embeddedEstimator, readCard } from "./card.js";
import { FAULTS, type Fault, loadReader, type Pair, type Reading, suspicionOf } from "./reader.js";

export interface Estimate {
  /** The effort that is left, from 0 to 1: about the share of the words that an editor would change. */
  readonly risk: number;
  /** The stretches of `text` that are likeliest to need a change, as `[start, end)` offsets. */
  readonly doubtful: readonly (readonly [start: number, end: number])[];
  /** The fault of meaning that the network most suspects, if it strongly suspects that there is one. */
  readonly fault?: Fault;
  readonly suspicions: Reading["suspicions"];
}

export interface Estimator {
  /** One estimate for each pair, which never depends on the other pairs or on the threads. */
  estimate(pairs: readonly Pair[], onProgress?: (done: number) => void): Promise<Estimate[]>;
}

/** The faults that the network holds to be likelier than not. */
export const suspectedIn = (estimate?: Estimate): Fault[] =>
  FAULTS.filter((fault) => estimate && estimate.suspicions[fault] >= 0.5);

/** So many pairs are in memory as pieces at once. */
const WINDOW = 1000;

const loaded = new Map<number | undefined, Promise<Estimator>>();

/** Loads once in a process, however many editors ask. By default it takes each core, up to 8. */
export function loadEstimator({ threads }: { threads?: number } = {}): Promise<Estimator> {
  const estimator = loaded.get(threads) ?? open(threads);
  loaded.set(threads, estimator);
  return estimator;
}

async function open(threads?: number): Promise<Estimator> {
  const { thresholds } = await readCard();
  const read = await loadReader(embeddedEstimator(), threads);
  return {
    async estimate(pairs, onProgress) {
      const estimates: Estimate[] = [];
      for (let first = 0; first < pairs.length; first += WINDOW) {
        const readings = await read(pairs.slice(first, first + WINDOW));
        estimates.push(...readings.map((one, i) => judge(one, pairs[first + i], thresholds)));
        onProgress?.(estimates.length);
      }
      return estimates;
    },
  };
}

function judge(reading: Reading, { src, text }: Pair, thresholds: Card["thresholds"]): Estimate {
  const { risk, suspicions, words } = reading;
  const doubtful: [number, number][] = [];
  for (const { start, end } of words.filter(({ doubt }) => doubt > thresholds.doubt)) {
    const last = doubtful.at(-1);
    if (last && text.slice(last[1], start).trim() === "") last[1] = end;
    else doubtful.push([start, end]);
  }
  const fault = FAULTS.reduce((a, b) => (suspicions[b] > suspicions[a] ? b : a));
  // Names, codes and figures are rightly copied, and the network has learned nothing of them.
  const isProse = src !== text && [src, text].every((side) => /\p{L}/u.test(side));
  return {
    risk: Math.round(1000 * risk) / 1000,
    doubtful,
    suspicions,
    ...(isProse && suspicionOf(reading) > thresholds.fault && { fault }),
  };
}
