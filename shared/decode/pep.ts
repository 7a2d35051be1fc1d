import { END } from "../model/vocabulary.js";
import type { Continuation, Scorer } from "./scorer.js";

/** Nothing changes from step to step, so the state is its own continuation. */
interface Inputs extends Continuation<Inputs> {}

/** The post-editing penalty (Junczys-Dowmunt and Grundkiewicz 2016): −1 for a token not in the inputs. */
export const pep: Scorer<Inputs> = {
  name: "pep",
  start: (batch) =>
    batch.map(({ src, mt }) => {
      const seen = new Set([...src, ...mt, END]);
      const state: Inputs = { score: (token) => (seen.has(token) ? 0 : -1), advance: () => state };
      return state;
    }),
  step: (states) => [...states],
};
