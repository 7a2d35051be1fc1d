/** The links inside a phrase pair. */
import { pathIn } from "../lm/ids.js";

/** For each word of one side, the positions that it is linked to on the other. */
export type Linked = readonly (readonly number[])[];

export interface Shape {
  readonly source: Linked;
  readonly target: Linked;
  readonly text: string;
}

/** Reads the trie that `extract` makes of them, each once. */
export function shapeReader(trie: Int32Array): (id: number) => Shape {
  const described: Shape[] = new Array(trie.length / 2).fill(undefined);
  return (id) => {
    described[id] ??= describe(pathIn(trie, id));
    return described[id];
  };
}

function describe([length, ...masks]: number[]): Shape {
  const positions = Array.from({ length }, (_, i) => i);
  const target = masks.map((mask) => positions.filter((i) => mask & (1 << i)));
  return {
    source: positions.map((i) => [...masks.keys()].filter((j) => masks[j] & (1 << i))),
    target,
    text: target.flatMap((linked, j) => linked.map((i) => `${i}-${j}`)).join(" "),
  };
}
