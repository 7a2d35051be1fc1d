import { createRequire } from "node:module";

/** Call this on the main thread before any worker: the runtime reads only the real environment. */
export function disableTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = "1";
}

let loaded: typeof import("onnxruntime-node") | undefined;

/** Loaded on first use, so that telemetry is off by then and other commands never pay for it. */
export function runtime(): NonNullable<typeof loaded> {
  if (!loaded) {
    disableTelemetry();
    loaded = createRequire(import.meta.url)("onnxruntime-node") as NonNullable<typeof loaded>;
  }
  return loaded;
}
