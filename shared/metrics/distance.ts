/** Cells further than this from the diagonal are never visited. */
export const BEAM_WIDTH = 25;

const UNREACHABLE = 2 ** 29;

/** A cheapest way to turn the hypothesis into the reference without shifts. */
export interface Alignment {
  /** For each reference word, how many hypothesis words come up to and including its place. */
  readonly places: number[];
  readonly hypothesisWrong: boolean[];
  readonly referenceWrong: boolean[];
}

/**
 * Levenshtein distance within a beam, from hypotheses of one length to one reference. Cell (i, j)
 * is the cost of turning i words into j, and row i stores only the columns in [first[i], end[i]).
 */
export class BeamDistance {
  private readonly first = [0];
  private readonly end: number[];
  /** Cell (i, j) is at `origin[i] + j`. */
  private readonly origin = [0];
  private readonly cells: number[];
  private readonly trial: number[];

  constructor(
    length: number,
    private readonly reference: readonly number[],
  ) {
    const slope = reference.length / length;
    // The rows of a very short hypothesis must still overlap.
    const width = slope / 2 > BEAM_WIDTH ? Math.ceil(slope / 2 + BEAM_WIDTH) : BEAM_WIDTH;
    let size = reference.length + 1;
    this.end = [size];
    for (let i = 1; i <= length; i++) {
      const diagonal = Math.floor(i * slope);
      this.first.push(Math.max(0, diagonal - width));
      this.end.push(Math.min(reference.length + 1, diagonal + width));
      this.origin.push(size - this.first[i]);
      size += this.end[i] - this.first[i];
    }
    this.cells = new Array<number>(size).fill(0);
    for (let j = 0; j <= reference.length; j++) this.cells[j] = j;
    this.trial = this.cells.slice();
  }

  /** Makes this the current hypothesis, and gives its distance. */
  measure(hypothesis: readonly number[]): number {
    const { cells } = this;
    for (let i = 1; i <= hypothesis.length; i++) this.fillRow(i, hypothesis[i - 1], cells, cells);
    return cells[cells.length - 1];
  }

  /** The distance of the current hypothesis if `words` stood in place of its own, from `start` on. */
  measureVariant(hypothesis: readonly number[], start: number, words: readonly number[]): number {
    const { cells, trial } = this;
    for (let i = start + 1; i <= hypothesis.length; i++) {
      const changed = i - 1 - start < words.length;
      const word = changed ? words[i - 1 - start] : hypothesis[i - 1];
      this.fillRow(i, word, i === start + 1 ? cells : trial, trial);
      // Past the change, a row that is the current one plus a constant stays so to the end.
      if (!changed && this.isParallel(i)) {
        const cell = this.origin[i] + this.first[i];
        return cells[cells.length - 1] + trial[cell] - cells[cell];
      }
    }
    return trial[trial.length - 1];
  }

  /** Traces the current hypothesis back. Ties go to a match or substitution, then to a deletion. */
  align(hypothesis: readonly number[]): Alignment {
    const { reference } = this;
    const places = reference.map(() => 0);
    const hypothesisWrong = hypothesis.map(() => true);
    const referenceWrong = reference.map(() => true);
    for (let i = hypothesis.length, j = reference.length; i > 0 && j > 0; ) {
      const wrong = hypothesis[i - 1] !== reference[j - 1];
      const cost = this.at(i, j);
      if (cost === this.at(i - 1, j - 1) + Number(wrong)) {
        places[--j] = i--;
        hypothesisWrong[i] = referenceWrong[j] = wrong;
      } else if (cost === this.at(i - 1, j) + 1) i--;
      else places[--j] = i;
    }
    return { places, hypothesisWrong, referenceWrong };
  }

  private at(i: number, j: number, cells = this.cells): number {
    return j >= this.first[i] && j < this.end[i] ? cells[this.origin[i] + j] : UNREACHABLE;
  }

  private fillRow(i: number, word: number, above: number[], cells: number[]): void {
    const { reference } = this;
    const row = this.origin[i];
    const rowAbove = this.origin[i - 1];
    const endAbove = this.end[i - 1];
    let diagonal = this.at(i - 1, this.first[i] - 1, above);
    let left = UNREACHABLE;
    for (let j = this.first[i], end = this.end[i]; j < end; j++) {
      const up = j < endAbove ? above[rowAbove + j] : UNREACHABLE;
      const substitution = j > 0 && word === reference[j - 1] ? 0 : 1;
      left = Math.min(diagonal + substitution, up + 1, left + 1);
      cells[row + j] = left;
      diagonal = up;
    }
  }

  private isParallel(i: number): boolean {
    const { cells, trial } = this;
    const first = this.origin[i] + this.first[i];
    const gap = trial[first] - cells[first];
    for (let cell = this.origin[i] + this.end[i] - 1; cell > first; cell--) {
      if (trial[cell] - cells[cell] !== gap) return false;
    }
    return true;
  }
}
