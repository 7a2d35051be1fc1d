import type { Piscina } from "piscina";
import { disableTelemetry } from "../model/runtime.js";
import type { Draft, Edit } from "../segment.js";
import type { Policy } from "./choose.js";
import { chunksOf } from "./chunks.js";
import { createEngine, type Settings } from "./engine.js";

export interface Threads {
  readonly policy: Policy;
  edit(drafts: readonly Draft[], onDone: (count: number) => void): Promise<Edit[]>;
  close(): Promise<void>;
}

/** This thread edits too. Workers start only when there is more than a chunk of work. */
export async function startThreads(settings: Settings, threads: number): Promise<Threads> {
  disableTelemetry();
  const engine = await createEngine(settings);
  let pool: Promise<Piscina> | undefined;

  async function inWorker(drafts: Draft[]): Promise<Edit[]> {
    const filename = new URL("worker.js", import.meta.url).href;
    pool ??= import("piscina").then(
      ({ Piscina }) =>
        new Piscina({
          filename,
          workerData: settings,
          minThreads: 0,
          maxThreads: threads - 1,
          idleTimeout: Number.POSITIVE_INFINITY,
        }),
    );
    return (await pool).run(drafts);
  }

  return {
    policy: engine.policy,

    async edit(drafts, onDone) {
      const waiting = chunksOf(drafts, threads).reverse();
      const edits = new Array<Edit>(drafts.length);

      async function drain(edit: (chunk: Draft[]) => Promise<Edit[]>): Promise<void> {
        for (let positions = waiting.pop(); positions; positions = waiting.pop()) {
          const done = await edit(positions.map((i) => drafts[i])).catch((error) => {
            waiting.length = 0;
            throw error;
          });
          for (const [k, i] of positions.entries()) edits[i] = done[k];
          onDone(positions.length);
        }
      }

      // Every lane must come to rest, since ending a worker in mid-run aborts the process.
      const lanes = Array.from({ length: threads }, (_, lane) =>
        drain(lane === 0 ? engine.edit : inWorker),
      );
      await Promise.allSettled(lanes);
      await Promise.all(lanes);
      return edits;
    },

    async close() {
      await (await pool)?.close();
      await engine.release();
    },
  };
}
