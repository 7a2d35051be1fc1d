/** Prepares the embedded model's training data: `tsx models/en-de/prepare.ts DATA_DIR OUT_DIR`. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { learnVocabulary } from "../../shared/learn/bpe.js";
import { learnNoise } from "../../shared/learn/noise.js";
import { Spelling } from "../../shared/model/spelling.js";
import { ATOM_COUNT } from "../../shared/model/vocabulary.js";
import { pick, seeded, shuffled } from "../../shared/text/random.js";
import { splitAtSpaces, type Token, tokenize } from "../../shared/text/tokenize.js";

interface Triplet {
  src: string[];
  mt: string[];
  pe: string[];
}

const [data, out] = process.argv.slice(2);
const random = seeded(1);
const atoms = new Set<string>();

function read(file: string, split: (line: string) => Token[]): string[][] {
  const lines = readFileSync(join(data, file), "utf8").trimEnd().split("\n").map(split);
  for (const token of lines.flat()) if (token.atom) atoms.add(token.text);
  return lines.map((tokens) => tokens.map((token) => token.text));
}

function triplets(name: string, restore = (line: string) => line): Triplet[] {
  const [src, mt, pe] = ["src", "mt", "pe"].map((side) =>
    read(`${name}.${side}`, (line) => splitAtSpaces(restore(line))),
  );
  return src.map((_, i) => ({ src: src[i], mt: mt[i], pe: pe[i] }));
}

/** WMT's text closes a quote after the full stop or comma. German closes it before. */
function withGermanQuotes(triplet: Triplet): Triplet {
  const mend = (words: string[]): string[] =>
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
const english = read("help-en-de/train.en", (line) => tokenize(line, "en"));
const help = read("help-en-de/train.de", (line) => tokenize(line, "de"))
  .map((pe, i) => ({ src: english[i], mt: pe, pe }))
  .filter(({ src, pe }) => src.length < 2 * pe.length + 2 && pe.length < 2 * src.length + 2);

const vocabulary = learnVocabulary(
  [statistical, statistical, neural, neural, wikipedia, help]
    .flat()
    .flatMap(({ src, pe }) => [...src, ...pe]),
  4096,
);

const noise = learnNoise(statistical);
const copies = (set: Triplet[], count: number): Triplet[] =>
  Array.from({ length: count }, () => set).flat();
const noised = (triplet: Triplet): Triplet => ({
  ...triplet,
  mt: noise(triplet.pe, random, 0.5 + 1.3 * random()),
});
const correct = (triplet: Triplet): Triplet => ({ ...triplet, mt: triplet.pe });
const varied = (triplet: Triplet): Triplet =>
  random() < 0.2 ? withGermanQuotes(triplet) : triplet;

/** The data has few placeholders, so now and then a word common to all three sides plays one. */
function encode({ src, mt, pe }: Triplet, pretend: boolean): string {
  const own = [...mt, ...src, ...pe].filter((word) => atoms.has(word));
  const common = mt.filter(
    (word) => /^[\p{Lu}\d]/u.test(word) && src.includes(word) && pe.includes(word),
  );
  if (pretend && common.length > 0 && random() < 0.1)
    own.push(pick(common, random), pick(common, random));
  const unused = Array.from(
    { length: random() < 0.7 ? 0 : ATOM_COUNT - new Set(own).size },
    (_, i) => ` ${i}`,
  );
  const spelling = new Spelling(vocabulary, shuffled([...own, ...unused], random));
  return JSON.stringify([src, mt, pe].map((words) => spelling.encode(words)));
}

const corpora = {
  statistical: copies(statistical, 4).map(varied),
  neural: copies(neural, 2).map(varied),
  wikipedia,
  "noised-manuals": [...copies(neural, 6), ...statistical].map(noised).map(varied),
  "noised-help": [
    ...copies(
      help.filter(({ pe }) => pe.length > 5),
      3,
    ),
    ...wikipedia,
  ].map(noised),
  correct: [...help, ...neural.map(withGermanQuotes), ...statistical.map(varied), ...wikipedia].map(
    correct,
  ),
  dev: triplets("wmt16-en-de/dev"),
};

mkdirSync(out, { recursive: true });
writeFileSync(join(out, "vocabulary.json"), JSON.stringify(vocabulary.merges));
for (const [name, corpus] of Object.entries(corpora)) {
  const lines = corpus.map((triplet) => encode(triplet, name !== "dev"));
  writeFileSync(join(out, `${name}.jsonl.gz`), gzipSync(lines.join("\n")));
  console.log(`${name}: ${lines.length} triplets`);
}
