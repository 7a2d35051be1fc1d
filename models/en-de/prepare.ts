/**
 * Prepares the embedded model's training data: `node dist/models/en-de/prepare.js DATA_DIR MANUALS OUT_DIR`.
 * models/training/manuals.py writes MANUALS.en and MANUALS.de.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../../shared/collections/random.js";
import { profileOf } from "../../shared/language/index.js";
import { copies, correct, noiser, VOCABULARY, writeCorpora } from "../../shared/learn/corpora.js";
import type { Worded as Triplet } from "../../shared/learn/examples.js";
import { synthesize } from "../../shared/learn/synthesize/index.js";
import { partlyMended } from "../../shared/learn/synthesize/mend.js";
import { embeddedModel } from "../../shared/model/manifest.js";
import { Vocabulary } from "../../shared/model/vocabulary.js";
import { splitAtSpaces, type Token, tokenize } from "../../shared/text/tokenize.js";

const [data, manuals, out] = process.argv.slice(2);
const random = seeded(1);

const linesOf = (path: string): string[] => readFileSync(path, "utf8").trimEnd().split("\n");

function read(path: string, split: (line: string) => Token[]): string[][] {
  return linesOf(path).map((line) => split(line).map((token) => token.text));
}

/** Raw text whose German needs no edit. */
function parallel(english: string, german: string): Triplet[] {
  const sources = read(english, (line) => tokenize(line, profileOf("en")));
  return read(german, (line) => tokenize(line, profileOf("de"))).map((pe, i) => ({
    src: sources[i],
    mt: pe,
    pe,
  }));
}

/** The MT of a set in which annotators saw no error. */
function approved(set: string, labels: string, clean: string): Triplet[] {
  const [src, mt, verdicts] = ["src", "mt", labels].map((side) => join(data, set, `train.${side}`));
  const lines = linesOf(verdicts);
  return parallel(src, mt).filter((_, i) => lines[i] === clean);
}

function triplets(name: string, restore = (line: string) => line): Triplet[] {
  const [src, mt, pe] = ["src", "mt", "pe"].map((side) =>
    read(join(data, `${name}.${side}`), (line) => splitAtSpaces(restore(line))),
  );
  return src.map((_, i) => ({ src: src[i], mt: mt[i], pe: pe[i] }));
}

/** WMT's text closes a quote after the full stop or comma. German closes it before. */
function withGermanQuotes(triplet: Triplet): Triplet {
  const mend = (words: readonly string[]): string[] =>
    words
      .join(" ")
      .replace(/" ([^"]*?)(?: ([.,]))? "/g, (all, quoted, stop) =>
        stop ? `" ${quoted} " ${stop}` : all,
      )
      .split(" ");
  return { ...triplet, mt: mend(triplet.mt), pe: mend(triplet.pe) };
}

const statistical = triplets("wmt16-en-de/train");
const neural = triplets("wmt19-en-de-neural/train", (line) =>
  line.replace(/^\p{Ll}/u, (first) => first.toUpperCase()),
);
const wikipedia = triplets("mlqe-pe-en-de/train");
const help = [join(data, "help-en-de/train"), manuals]
  .flatMap((stem) => parallel(`${stem}.en`, `${stem}.de`))
  .filter(({ src, pe }) => src.length < 2 * pe.length + 2 && pe.length < 2 * src.length + 2);
// News, and comments that say "du". The model learns to leave them alone.
const general = [
  ...approved("mqm-en-de", "spans", "[]"),
  ...approved("critical-en-de", "label", "NOT"),
];

// The model's own, so that training can go on from its weights.
const vocabulary = new Vocabulary(
  JSON.parse(readFileSync(join(embeddedModel(), VOCABULARY), "utf8")),
);

const noised = noiser(statistical, random);
const varied = (triplet: Triplet): Triplet =>
  random() < 0.2 ? withGermanQuotes(triplet) : triplet;

const sentences = help.filter(({ pe }) => pe.length > 5);
const artificial = await synthesize(statistical, {
  parallel: [...neural, ...sentences],
  nearest: 7,
});

const corpora = {
  artificial: artificial.map(varied),
  mended: copies(statistical, 2).map((triplet) => varied(partlyMended(triplet, 0.5, random))),
  statistical: copies(statistical, 4).map(varied),
  neural: copies(neural, 2).map(varied),
  wikipedia,
  general,
  manuals: [...neural, ...statistical].map(varied),
  help: sentences,
  noised: [...neural, ...statistical, ...sentences, ...wikipedia].map(noised).map(varied),
  correct: [...help, ...neural.map(withGermanQuotes), ...statistical.map(varied), ...wikipedia].map(
    correct,
  ),
  dev: triplets("wmt16-en-de/dev"),
};

await writeCorpora(out, vocabulary, corpora, random);
