import type { Draft, Edit } from "../segment.js";
import { createEngine, type Engine, type Settings } from "./engine.js";

let engine: Promise<Engine> | undefined;

/** The pool calls this with each chunk of drafts. A pool's settings never change. */
export default async function edit(task: { settings: Settings; drafts: Draft[] }): Promise<Edit[]> {
  engine ??= createEngine(task.settings);
  return (await engine).edit(task.drafts);
}
