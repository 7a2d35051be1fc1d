import { availableParallelism } from "node:os";

/** One for each core, up to eight, since each holds its own copy of a model. */
export const defaultThreads = (): number => Math.min(availableParallelism(), 8);
