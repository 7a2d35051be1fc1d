import { learnInBatch } from "../shared/pipeline/learning.js";
import { editGpuShards } from "../shared/pipeline/shards.js";
import { pipeline } from "./environment.js";
import { logDecision, logFailure, logger } from "./telemetry.js";

try {
  logger.info("No shard waits for a GPU", { segments: await editGpuShards(pipeline) });
  logDecision(await learnInBatch(pipeline));
} catch (error) {
  logFailure(error);
  process.exitCode = 1;
}
