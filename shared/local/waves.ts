import { InputError, inputError } from "../errors.js";
import type { Found } from "./find.js";
import { STRETCH } from "./resume.js";
import { HELD_BYTES, type Work } from "./work.js";

/**
 * The jobs in order, so many at a time that they fill the threads. An input that could not be read
 * comes with its error.
 */
export async function* wavesOf<Job>({ inputs, jobs, errors }: Work<Job>) {
  let wave: ({ input: Found; job: Job } | { input: Found; error: InputError })[] = [];
  let [size, bytes] = [0, 0];
  for (const input of inputs) {
    const own = jobs.get(input);
    if (bytes > HELD_BYTES || (size > 0 && size + (own?.size ?? 0) > STRETCH)) {
      yield wave;
      [wave, size, bytes] = [[], 0, 0];
    }
    size += own?.size ?? 0;
    bytes += own?.bytes ?? 0;
    const job = (await own?.take().catch(inputError)) ?? (errors.get(input) as InputError);
    wave.push(job instanceof InputError ? { input, error: job } : { input, job });
  }
  yield wave;
}

export const sizeOf = ({ jobs }: Work<unknown>): number =>
  [...jobs.values()].reduce((sum, { size }) => sum + size, 0);
