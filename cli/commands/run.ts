import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { type RunOptions, runBatch } from "../../shared/local/run.js";
import { STRICTNESSES } from "../../shared/model/manifest.js";
import { summaryText } from "../../shared/report/index.js";
import { addLlmOptions, type LlmFlags, opinionOptions } from "../llm.js";
import {
  beam,
  columns,
  device,
  encoding,
  glossary,
  languages,
  memory,
  noEstimator,
  overwrite,
  style,
  threads,
  tokenized,
} from "../options.js";
import { progressBar } from "../progress.js";

/** From this many segments, memory matters more than the time to collect garbage. */
const LARGE_RUN = 40_000;

export function define(command: Command): void {
  command
    .description("Post-edit machine-translated files, and report on the edits")
    .argument("<inputs...>", "files, folders or zips")
    .requiredOption("--out <dir>", "the folder for the edited files and the report")
    .option(
      "--model <dir>",
      "a model folder, or none (default: the embedded model, for English to German)",
    )
    .addOption(memory())
    .addOption(glossary())
    .addOption(style())
    .addOption(
      new Option("--strictness <level>", "how sure an edit must be")
        .choices(STRICTNESSES)
        .default("normal"),
    )
    .option("--suggest", "leave every target alone, and put each edit beside it")
    .option("--notes", "put warnings and risk into each file, beside their segments")
    .addOption(overwrite())
    .addOption(tokenized())
    .addOption(languages())
    .addOption(columns())
    .addOption(encoding())
    .addOption(noEstimator())
    .addOption(beam())
    .addOption(threads())
    .addOption(device());
  addLlmOptions(command)
    .addHelpText(
      "after",
      "\nExample:\n  emend run manual.xlf strings/ --glossary terms.csv --out edited",
    )
    .action(async (inputs: string[], options: Omit<RunOptions, "llm"> & LlmFlags) => {
      const draw = progressBar("segments");
      const report = await runBatch(inputs, {
        ...options,
        ...opinionOptions(options),
        onProgress(done, total) {
          // V8 would let the heap grow to four times what is in use.
          if (total >= LARGE_RUN) setFlagsFromString("--heap-growing-percent=25");
          draw(done, total);
        },
      });
      console.log(`${summaryText(report)}\n\nReport: ${resolve(options.out, "report.html")}`);
      if (report.files.some((file) => "error" in file)) process.exitCode = 1;
    });
}
