import { editGpuShards } from "../shared/pipeline/shards.js";
import { pipeline } from "./environment.js";
import { logFailure, logger } from "./telemetry.js";

try {
  logger.info("No shard waits for a GPU", { segments: await editGpuShards(pipeline) });
} catch (error) {
  logFailure(error);
  process.exitCode = 1;
}
