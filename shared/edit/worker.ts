import { Piscina } from "piscina";
import { createEngine, type Engine } from "./engine.js";
import type { Call } from "./threads.js";

let engine: Promise<Engine> | undefined;

/** The pool calls this with each chunk of work. */
export default async function work([name, args]: Call): Promise<unknown> {
  engine ??= createEngine(Piscina.workerData);
  return Reflect.apply((await engine)[name], undefined, args);
}
