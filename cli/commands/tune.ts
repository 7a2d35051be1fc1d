import type { Command } from "commander";
import { type TuneOptions, tuneModel } from "../../shared/learn/tune-model.js";
import { loadTriplets, type TripletOptions } from "../../shared/local/triplets.js";
import { copyModel, embeddedModel, writeManifest } from "../../shared/model/manifest.js";
import { beam, columns, count, device, languages, tokenized } from "../options.js";

interface Options extends TuneOptions, TripletOptions {
  readonly out: string;
}

export function define(command: Command): void {
  command
    .description("Tune a model's weights and margins toward TER on post-edited files")
    .argument("<inputs...>", "files, folders or zips with sources, raw MT and post-edits")
    .requiredOption("--out <dir>", "the folder for the tuned model, which may be --model itself")
    .option("--model <dir>", "the model to start from (default: the embedded one)")
    .option("--rounds <n>", "how often to decode (default: 2)", count)
    .addOption(languages())
    .addOption(tokenized())
    .addOption(columns())
    .addOption(beam())
    .addOption(device())
    .addHelpText("after", "\nExample:\n  emend tune held-out.mt --out tuned-model")
    .action(async (inputs: string[], options: Options) => {
      const model = options.model ?? embeddedModel();
      const { triplets } = await loadTriplets(inputs, options, model);
      const tuned = await tuneModel(triplets, { ...options, model });
      await copyModel(model, options.out);
      await writeManifest(options.out, tuned);
      console.log(JSON.stringify({ weights: tuned.weights, margins: tuned.margins }, null, 2));
    });
}
