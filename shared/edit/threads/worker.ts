import { serving } from "../../io/threads.js";
import type { Setup } from "../../propose/proposer.js";
import { createEngine } from "../engine.js";
import type { Call } from "./pool.js";

export default serving(async (setup: Setup) => {
  const engine = await createEngine(setup);
  return ([name, args]: Call): unknown => Reflect.apply(engine[name], undefined, args);
});
