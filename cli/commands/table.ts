import { type Command, InvalidArgumentError, Option } from "commander";
import { inBatches, writeLineBatches } from "../../shared/io/lines.js";
import { formatArpa } from "../../shared/lm/arpa.js";
import { trainLanguageModel } from "../../shared/lm/kneser-ney.js";
import { writeTable } from "../../shared/phrases/build.js";
import { createCorpus, requireTableText } from "../../shared/phrases/corpus.js";
import { LONGEST_PHRASE } from "../../shared/phrases/extract.js";
import { LONGEST_SENTENCE } from "../../shared/phrases/hmm.js";
import { parseAlignments } from "../../shared/phrases/links.js";
import { nbestLines } from "../../shared/phrases/load.js";
import { type PruneOptions, pruneFile } from "../../shared/phrases/prune/file.js";
import { methods } from "../../shared/phrases/prune/index.js";
import { LARGEST_DISTORTION_LIMIT } from "../../shared/phrases/search.js";
import { openTranslator, type TranslatorOptions } from "../../shared/phrases/translator.js";
import { threads, whole } from "../options.js";
import { linesOf, readText, refuseOverwrite } from "../text.js";

export function define(command: Command): void {
  command
    .description("Build, prune and translate with phrase tables in Moses's format")
    .addHelpText("after", example("build --source corpus.fr --target corpus.en --out table.gz"));
  command.hook("preAction", (_, action) => {
    const files = action.options.filter(
      ({ flags, long }) => flags.endsWith("<file>") && long !== "--out",
    );
    refuseOverwrite(action.opts().out, [
      // A table may be pruned in place.
      ...(action.name() === "prune" ? [] : action.args),
      ...files.map((option) => action.getOptionValue(option.attributeName())),
    ]);
  });
  defineBuild(command.command("build"));
  definePrune(command.command("prune"));
  defineLm(command.command("lm"));
  defineTranslate(command.command("translate"));
}

function defineBuild(command: Command): void {
  command
    .description("Align a tokenized parallel text, and write its phrase table")
    .requiredOption("--source <file>", "one sentence a line, split at spaces")
    .requiredOption("--target <file>", "their translations, line for line")
    .option("--alignment <file>", "use these links, such as 0-0 1-2, instead of aligning")
    .option("--max-length <words>", "the longest phrase", whole(1, LONGEST_PHRASE), 7)
    .requiredOption("--out <table>", "gzipped if its name ends in .gz")
    .addOption(threads())
    .addHelpText("after", example("build --source corpus.fr --target corpus.en --out table.gz"))
    .action(async ({ source, target, alignment, maxLength, threads, out }) => {
      const [sources, targets] = [source, target].map((path) =>
        requireTableText(readText(path), path, alignment ? Infinity : LONGEST_SENTENCE),
      );
      const corpus = createCorpus(sources, targets);
      const alignments = alignment ? parseAlignments(linesOf(alignment), corpus) : undefined;
      const count = await writeTable(out, corpus, { alignments, maxLength, threads });
      console.log(`Wrote ${count} pairs to ${out}.`);
    });
}

function definePrune(command: Command): void {
  const list = methods.map((m) => `  ${m.name.padEnd(15)}${m.summary} [${m.defaultThreshold}]`);
  command
    .description("Drop pairs from a table, and leave the other lines as they were")
    .argument("<table>", "gzipped if its name ends in .gz")
    .addOption(
      new Option("--method <name>", "see below")
        .choices(methods.map((m) => m.name))
        .makeOptionMandatory(),
    )
    .option("--source <file>", "the text that the table was built from")
    .option("--target <file>", "its translation")
    .option("--threshold <t>", "keep the pairs that score at least this, or for noise at most")
    .addOption(
      new Option("--keep <share>", "keep this share of the pairs, such as 0.1 or 10%")
        .argParser(share)
        .conflicts("threshold"),
    )
    .option("--top <n>", "first keep each source phrase's n likeliest translations", whole(1))
    .option("--feature", "append the c-value to each kept line's scores")
    .requiredOption("--out <table>", "gzipped if its name ends in .gz")
    .optionsGroup("For marker:")
    .option("--languages <pair>", "such as fr-en; built in are de, en, es and fr")
    .option("--closed-source <file>", "your own list of the source's closed-class words")
    .option("--closed-target <file>", "and of the target's")
    .optionsGroup("For usage, nbest and nbest-squared:")
    .option(
      "--decode <file>",
      "the text to translate (default: --source, with --target as references)",
    )
    .option("--references <file>", "rank the n-best lists of --decode against these")
    .addOption(
      new Option("--metric <name>", "what ranks them").choices(["bleu", "ter"]).default("bleu"),
    )
    .option("--nbest <n>", "the length of each list", whole(1), 20)
    .option("--lm <file>", "a language model in ARPA format (default: trained on --target)");
  decoderOptions(command)
    .addHelpText("after", `\nMethods [and default thresholds]:\n${list.join("\n")}`)
    .addHelpText(
      "after",
      example(
        "prune table.gz --method fisher --source corpus.fr --target corpus.en --out pruned.gz",
      ),
    )
    .action(async (table: string, options: PruneOptions) => {
      const { kept, total } = await pruneFile(table, options, readText);
      const percent = ((100 * kept) / total).toFixed(1);
      console.log(`Kept ${kept} of ${total} pairs (${percent}%) in ${options.out}.`);
    });
}

function defineLm(command: Command): void {
  command
    .description("Train a modified Kneser-Ney language model, and write it in ARPA format")
    .argument("<text>", "one sentence a line, split at spaces")
    .option("--order <n>", "the longest n-gram", whole(2, 10), 4)
    .requiredOption("--out <file>", "gzipped if its name ends in .gz")
    .addHelpText("after", example("lm corpus.en --out en.arpa.gz"))
    .action(async (text: string, { order, out }) => {
      const model = trainLanguageModel(readText(text), order);
      await writeLineBatches(out, inBatches(formatArpa(model)));
      console.log(`Wrote ${model.ngrams.size - 1} n-grams to ${out}.`);
    });
}

function defineTranslate(command: Command): void {
  command
    .description("Translate tokenized text with a table and a language model")
    .argument("<table>", "gzipped if its name ends in .gz")
    .requiredOption("--source <file>", "one sentence a line, split at spaces")
    .requiredOption("--lm <file>", "a language model in ARPA format")
    .option("--nbest <n>", "write n-best lists in Moses's format", whole(1))
    .requiredOption("--out <file>", "the translations, line for line")
    .addOption(threads());
  decoderOptions(command)
    .addHelpText(
      "after",
      example("translate table.gz --lm en.arpa.gz --source new.fr --out new.en"),
    )
    .action(async (table: string, options: TranslateOptions) => {
      const { source, nbest, out } = options;
      const inputs = readText(source);
      if (nbest) requireTableText(inputs, source);
      const { translate, weights, featureNames, close } = await openTranslator(inputs, {
        ...options,
        table,
      });
      async function* lines() {
        let n = 0;
        for await (const lists of translate(weights, nbest)) {
          yield lists.flatMap((list) =>
            nbest ? nbestLines(n++, list, featureNames) : list[0].words.join(" "),
          );
        }
      }
      await writeLineBatches(out, lines()).finally(close);
      console.log(`Translated ${inputs.length} lines into ${out}.`);
    });
}

interface TranslateOptions extends Omit<TranslatorOptions, "table"> {
  readonly source: string;
  readonly nbest?: number;
  readonly out: string;
}

function decoderOptions(command: Command): Command {
  return command
    .option("--weights <file>", 'feature weights as JSON, such as {"lm": 0.4}')
    .option("--beam <n>", "hypotheses for each number of words translated", whole(1), 100)
    .option(
      "--distortion-limit <words>",
      "the longest jump; 0 is monotone",
      whole(0, LARGEST_DISTORTION_LIMIT),
      6,
    );
}

function share(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (value > 0 && value <= 1) return value;
  throw new InvalidArgumentError("Give a share above 0 and up to 1, such as 0.1 or 10%.");
}

function example(args: string): string {
  return `\nExample:\n  emend table ${args}`;
}
