import { serving } from "../io/threads.js";
import type { Legend } from "./count.js";
import { createScorer } from "./score.js";
import { formatPair } from "./table.js";

/** Gives the rows' lines as one text, which passes between threads quicker than a list. */
export function createFormatter(legend: Legend): (rows: Int32Array) => string {
  const score = createScorer(legend);
  return (rows) => Array.from(score(rows), formatPair).join("\n");
}

export default serving(async (legend: Legend) => createFormatter(legend));
