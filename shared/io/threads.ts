import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { EmendError, InputError, ModelError, UsageError } from "../errors.js";

/** One for each core, up to eight, since each holds its own copy of a model. */
export const defaultThreads = (): number => Math.min(availableParallelism(), 8);

export interface Workers<Task, Result> {
  run(task: Task): Promise<Result>;
  close(): Promise<void>;
}

const ERRORS = { InputError, ModelError, UsageError };
/** An error loses its class and its own fields on the way from a worker, so it travels as data. */
interface Thrown {
  readonly kind?: keyof typeof ERRORS;
  readonly fields: { readonly code: string; readonly message: string };
}

/** Threads that each load `file`, whose default export comes from `serving`. They start when there is work for them. */
export function workersFor<Task, Result>(
  file: URL,
  maxThreads: number,
  workerData?: unknown,
): Workers<Task, Result> {
  const options = { filename: file.href, workerData, maxThreads };
  const started = new Set<Promise<Result>>();
  let pool: Promise<Piscina<Task, Result>> | undefined;
  return {
    async run(task) {
      pool ??= import("piscina").then(
        ({ Piscina }) => new Piscina({ ...options, minThreads: 0, idleTimeout: Infinity }),
      );
      const result = pool.then((own) => own.run(task));
      started.add(result);
      try {
        return await result;
      } catch (error) {
        if (error instanceof Error) throw error;
        const { kind, fields } = error as Thrown;
        throw kind
          ? new ERRORS[kind](fields.code, fields.message)
          : Object.assign(new Error(), fields);
      } finally {
        started.delete(result);
      }
    },
    // Ending a worker that is starting may never return, and one in the runtime aborts the process.
    async close() {
      await Promise.allSettled(started);
      await (await pool)?.close();
    },
  };
}

/** A worker's side of `workersFor`. `prepare` gets its `workerData`, once. */
export function serving<Data, Task, Result>(
  prepare: (data: Data) => Promise<(task: Task) => Result | Promise<Result>>,
): (task: Task) => Promise<Result> {
  let ready: ReturnType<typeof prepare> | undefined;
  return async (task) => {
    try {
      ready ??= prepare((await import("piscina")).Piscina.workerData);
      return await (await ready)(task);
    } catch (error) {
      const isOurs = error instanceof EmendError;
      if (!(error instanceof Error && (isOurs || "syscall" in error))) throw error;
      const kind = Object.entries(ERRORS).find(([, own]) => error instanceof own)?.[0];
      throw { kind, fields: { ...error, message: error.message } };
    }
  };
}
