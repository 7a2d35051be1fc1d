import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { type RunOptions, run } from "../../shared/local/run.js";
import { summaryText } from "../../shared/report/index.js";
import { beam, columns, device, languages, threads, tokenized } from "../options.js";
import { progressBar } from "../progress.js";

export function define(command: Command): void {
  command
    .description("Post-edit machine-translated files, and report on the edits")
    .argument("<inputs...>", "files, folders or zips")
    .requiredOption("--out <dir>", "the folder for the edited files and the report")
    .option("--model <dir>", "a model folder (default: the embedded English-German model)")
    .option("--glossary <file>", "preferred, forbidden and do-not-translate terms")
    .addOption(
      new Option("--strictness <level>", "how sure an edit must be")
        .choices(["careful", "normal", "bold"])
        .default("normal"),
    )
    .option("--suggest", "leave every target alone, and put each edit beside it")
    .addOption(tokenized())
    .addOption(languages())
    .addOption(columns())
    .addOption(beam())
    .addOption(threads())
    .addOption(device())
    .addHelpText(
      "after",
      "\nExample:\n  emend run manual.xlf strings/ --glossary terms.csv --out edited",
    )
    .action(async (inputs: string[], options: RunOptions) => {
      const report = await run(inputs, { ...options, onProgress: progressBar("segments") });
      console.log(`${summaryText(report)}\n\nReport: ${resolve(options.out, "report.html")}`);
      if (report.files.some((file) => "error" in file)) process.exitCode = 1;
    });
}
