/** A sentence to decode, as subword ids. */
export interface Problem {
  readonly src: readonly number[];
  readonly mt: readonly number[];
  /** Outputs to score however poor they look, such as the MT itself. */
  readonly given: readonly (readonly number[])[];
  /** Whether an output may begin with these tokens. Default: any may. */
  readonly allows?: (tokens: readonly number[]) => boolean;
}

export interface Hypothesis {
  /** Without the final END. */
  readonly tokens: readonly number[];
  /** Each scorer's own sum, unweighted. */
  readonly features: readonly number[];
  /** The weighted sum of the features. */
  readonly score: number;
}

/** How one hypothesis can go on, in one scorer's view. */
export interface Continuation<State> {
  /** The tokens that this scorer would like to see tried. */
  suggest?(): readonly number[];
  score(token: number): number;
  advance(token: number): State;
}

/** One term of the search's weighted sum. The search never looks inside a state. */
export interface Scorer<State = unknown> {
  readonly name: string;
  /** A state for each problem of a batch. */
  start(batch: readonly Problem[]): State[] | Promise<State[]>;
  /** The states come from one batch, in its order, and have all advanced equally far. The result holds until the next step. */
  step(states: readonly State[]): Continuation<State>[] | Promise<Continuation<State>[]>;
  /** Called with a batch's first states, once it is solved. */
  end?(starts: readonly State[]): void;
}
