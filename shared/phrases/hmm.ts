/** The chance that a word translates nothing. */
const NULL = 0.15;
/** A jump that misses the next position by d has the weight DECAYᵈ + FLOOR, plus NEXT if d = 0. */
const DECAY = 0.55;
const NEXT = 2;
const FLOOR = 0.01;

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
  const buffer = new Float64Array((words + 4) * width + words);
  const [outgoing, from, to] = [1, 2, 3].map((n) =>
    buffer.subarray((words + n) * width, (words + n + 1) * width),
  );
  const scales = buffer.subarray((words + 4) * width);
  jump(from.fill(1, 1), outgoing, -1);

  // Row j of the buffer is the distribution over positions before word j.
  buffer[0] = 1;
  for (let j = 0; j < words; j++) {
    const row = j * width;
    const cell = j * (length + 1);
    for (let i = 0; i < width; i++) from[i] = buffer[row + i] / outgoing[i];
    jump(from, to, 1);
    for (let i = 0; i <= length; i++) {
      const linked = i > 0 ? (1 - NULL) * to[i] * cells[cell + i] : 0;
      buffer[row + width + i] = linked + NULL * cells[cell] * buffer[row + i];
      scales[j] += buffer[row + width + i];
    }
    for (let i = 0; i <= length; i++) buffer[row + width + i] /= scales[j];
  }

  from.fill(0)[length + 1] = 1;
  jump(from, to, -1);
  const backward = to.map((weight, i) => weight / outgoing[i]);
  from.fill(0);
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
    jump(from, to, -1);
    for (let i = 0; i <= length; i++) backward[i] = to[i] / outgoing[i] + stay * backward[i];
  }
}

/** to[i] = Σₖ from[k] · (the weight of a jump that lands on i when k + step is expected). */
function jump(from: Float64Array, to: Float64Array, step: 1 | -1): void {
  const width = from.length;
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
