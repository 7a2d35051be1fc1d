import { setImmediate } from "node:timers/promises";
import { UsageError } from "../../errors.js";
import { defaultThreads, workersFor } from "../../io/threads.js";
import { disableTelemetry } from "../../model/runtime.js";
import type { Setup, Subject } from "../../propose/proposer.js";
import type { Draft } from "../../segment.js";
import { createEngine, type Engine } from "../engine.js";
import { chunksOf } from "./chunks.js";

/** What an engine does on any thread. */
export type Lane = Pick<Engine, "edit" | "observe" | "permitted">;

/** A lane's method and its arguments, as a worker gets them. */
export type Call = { [Name in keyof Lane]: [Name, Parameters<Lane[Name]>] }[keyof Lane];

export interface Threads extends Pick<Engine, "surveyors" | "featureNames"> {
  /** Shares the items out in chunks. Results keep their order. */
  share<Item extends Draft | Subject, Result>(
    items: readonly Item[],
    run: (lane: Lane, chunk: Item[]) => Promise<Result[]>,
    onDone?: (count: number) => void,
  ): Promise<Result[]>;
  close(): Promise<void>;
}

/** This thread works too. Workers start only when there is more than a chunk of work. */
export async function startThreads(
  setup: Setup,
  threads = setup.device === "cpu" ? defaultThreads() : 1,
): Promise<Threads> {
  if (!Number.isInteger(threads) || threads < 1)
    throw new UsageError("threads", "At least one thread is needed.");
  disableTelemetry();
  const engine = await createEngine(setup);
  const workers = workersFor<Call, never>(
    new URL("worker.js", import.meta.url),
    threads - 1,
    setup,
  );
  const worker: Lane = {
    edit: (...args) => workers.run(["edit", args]),
    observe: (...args) => workers.run(["observe", args]),
    permitted: (...args) => workers.run(["permitted", args]),
  };

  return {
    surveyors: engine.surveyors,
    featureNames: engine.featureNames,

    async share(items, run, onDone) {
      const lengths = items.map((item: Draft | Subject) => {
        const { src, mt } = "draft" in item ? item.draft : item;
        return Math.max(engine.lengthOf(src), engine.lengthOf(mt));
      });
      const waiting = chunksOf(lengths, threads).reverse();
      const results = new Array(items.length);

      async function drain(lane: Lane): Promise<void> {
        // A worker loads its model before it takes a chunk, which another lane may do meanwhile.
        await lane.edit([]);
        for (let positions = waiting.pop(); positions; positions = waiting.pop()) {
          const done = await run(
            lane,
            positions.map((i) => items[i]),
          );
          for (const [k, i] of positions.entries()) results[i] = done[k];
          onDone?.(positions.length);
          // Without a neural member, nothing else lets workers' results and signals through.
          await setImmediate();
        }
      }

      // Every lane must come to rest before a failure is passed on, and the engine released.
      const lanes = Array.from({ length: Math.min(threads, waiting.length) }, (_, i) =>
        drain(i === 0 ? engine : worker).finally(() => waiting.splice(0)),
      );
      await Promise.allSettled(lanes);
      await Promise.all(lanes);
      return results;
    },

    async close() {
      await workers.close();
      await engine.release();
    },
  };
}
