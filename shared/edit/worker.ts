import { Piscina } from "piscina";
import type { Draft, Edit } from "../segment.js";
import { createEngine, type Engine } from "./engine.js";

let engine: Promise<Engine> | undefined;

/** The pool calls this with each chunk of drafts. */
export default async function edit(drafts: Draft[]): Promise<Edit[]> {
  engine ??= createEngine(Piscina.workerData);
  return (await engine).edit(drafts);
}
