import { beginNight, sweep } from "../shared/pipeline/sweep.js";
import { pipeline } from "./environment.js";
import { discreet } from "./middleware.js";
import { count } from "./telemetry.js";

export const handler = discreet<{ night?: boolean }>().handler(async ({ night }) => {
  if (night) return beginNight(pipeline);
  const findings = await sweep(pipeline);
  count("JobsStalled", findings.filter((finding) => finding === "stalled").length);
  count("GpuFallbacks", findings.filter((finding) => finding === "left-gpu").length);
});
