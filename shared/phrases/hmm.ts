/** Alignment takes time and memory by the product of two lengths. */
export const LONGEST_SENTENCE = 1000;

/** The chance that a word translates nothing. */
const NULL = 0.15;
/** A jump that misses the next position by d has the weight DECAYᵈ + FLOOR, plus NEXT if d = 0. */
const DECAY = 0.55;
const NEXT = 2;
const FLOOR = 0.01;

// Scratch space, since allocating it for each sentence would cost as much as the arithmetic.
const [outgoing, from, to, backward, scales] = Array.from(
  { length: 5 },
  () => new Float64Array(LONGEST_SENTENCE + 2),
);
let buffer = new Float64Array(0);

/**
 * Forward-backward for the alignment HMM of Vogel et al. (1996). A word that translates nothing
 * leaves the position as it was. Jump weights are geometric, so a step takes linear time.
 *
 * `cells` has a row for each word, and in it the word's probability given nothing (column 0) and
 * given each of the other sentence's `length` words. They are replaced by the links' posteriors.
 */
export function linkPosteriors(cells: Float64Array, words: number, length: number): void {
  // Position 0 is the start of the other sentence, and `length + 1` its end.
  const width = length + 2;
  if (buffer.length < (words + 1) * width) buffer = new Float64Array(2 * (words + 1) * width);
  from.fill(1, 1, width)[0] = 0;
  jump(from, outgoing, width, -1);

  // Row j of the buffer is the distribution over positions before word j.
  buffer.fill(0, 0, (words + 1) * width)[0] = 1;
  scales.fill(0, 0, words);
  for (let j = 0; j < words; j++) {
    const row = j * width;
    const cell = j * (length + 1);
    for (let i = 0; i < width; i++) from[i] = buffer[row + i] / outgoing[i];
    jump(from, to, width, 1);
    for (let i = 0; i <= length; i++) {
      const linked = i > 0 ? (1 - NULL) * to[i] * cells[cell + i] : 0;
      buffer[row + width + i] = linked + NULL * cells[cell] * buffer[row + i];
      scales[j] += buffer[row + width + i];
    }
    for (let i = 0; i <= length; i++) buffer[row + width + i] /= scales[j];
  }

  from.fill(0, 0, width)[length + 1] = 1;
  jump(from, to, width, -1);
  for (let i = 0; i <= length; i++) backward[i] = to[i] / outgoing[i];
  from[length + 1] = 0;
  for (let j = words - 1; j >= 0; j--) {
    const row = j * width;
    const cell = j * (length + 1);
    const stay = (NULL * cells[cell]) / scales[j];
    let total = 0;
    let unlinked = 0;
    for (let i = 0; i <= length; i++) {
      total += buffer[row + width + i] * backward[i];
      unlinked += stay * buffer[row + i] * backward[i];
    }
    cells[cell] = unlinked / total;
    for (let i = 1; i <= length; i++) {
      from[i] = ((1 - NULL) * cells[cell + i] * backward[i]) / scales[j];
      const linked = Math.max(0, buffer[row + width + i] - stay * buffer[row + i]);
      cells[cell + i] = (linked * backward[i]) / total;
    }
    jump(from, to, width, -1);
    for (let i = 0; i <= length; i++) backward[i] = to[i] / outgoing[i] + stay * backward[i];
  }
}

/** The same for IBM Model 1, in which every position is as likely as any other. */
export function model1Posteriors(cells: Float64Array, words: number, length: number): void {
  for (let row = 0; row < words * (length + 1); row += length + 1) {
    let total = 0;
    for (let i = 0; i <= length; i++) total += cells[row + i];
    for (let i = 0; i <= length; i++) cells[row + i] /= total;
  }
}

/** to[i] = Σₖ from[k] · (the weight of a jump that lands on i when k + step is expected). */
function jump(from: Float64Array, to: Float64Array, width: number, step: 1 | -1): void {
  const first = step > 0 ? 0 : width - 1;
  let total = 0;
  let behind = 0;
  to[first] = 0;
  for (let n = 1, k = first; n < width; n++, k += step) {
    behind = behind * DECAY + from[k];
    to[k + step] = behind + NEXT * from[k];
    total += from[k];
  }
  total += from[width - 1 - first];
  let ahead = 0;
  for (let n = 0, k = width - 1 - first; n < width; n++, k -= step) {
    ahead = (ahead + from[k]) * DECAY;
    to[k] += ahead + FLOOR * total;
  }
}
