import { InputError } from "../errors.js";
import { ROOT } from "./ids.js";
import { emptyNgrams, LanguageModel } from "./model.js";

/** The log-probability of a mark that the file leaves out, as KenLM has it for `<unk>`. */
const MISSING = -100;

/** The lines of the model's ARPA file, without line ends. */
export function* formatArpa(model: LanguageModel): Generator<string> {
  const { vocabulary, ngrams, logProbs, backoffs } = model;
  const lengths = new Uint8Array(ngrams.size);
  const totals: number[] = [];
  for (let id = 1; id < ngrams.size; id++) {
    lengths[id] = lengths[ngrams.first(id)] + 1;
    totals[lengths[id] - 1] = (totals[lengths[id] - 1] ?? 0) + 1;
  }
  const digits = (value: number): number => Math.round(value * 1e6) / 1e6;

  yield "\\data\\";
  yield* totals.map((total, i) => `ngram ${i + 1}=${total}`);
  for (let n = 1; n <= totals.length; n++) {
    yield* ["", `\\${n}-grams:`];
    for (let id = 1; id < ngrams.size; id++) {
      if (lengths[id] !== n) continue;
      const words = ngrams.path(id).map((word) => vocabulary.words[word]);
      const backoff = backoffs[id] === 0 ? "" : `\t${digits(backoffs[id])}`;
      yield `${digits(logProbs[id])}\t${words.join(" ")}${backoff}`;
    }
  }
  yield* ["", "\\end\\"];
}

/** Reads the lines of an ARPA file. `name` is for messages. */
export function parseArpa(lines: Iterable<string>, name = "The language model"): LanguageModel {
  const { vocabulary, ngrams } = emptyNgrams();
  const logProbs = [0, MISSING, MISSING, MISSING];
  const backoffs = [0, 0, 0, 0];
  /** How many n-grams of each order the header promises and the file has yet to give. */
  const owed: number[] = [];
  /** -1 before the header, 0 in it, and then the order of the section. */
  let n = -1;
  let number = 0;
  const fault = (problem: string) => new InputError("arpa", `${name}, line ${number}: ${problem}.`);

  for (const line of lines) {
    number++;
    const fields: string[] = line.match(/[^ \t\r]+/g) ?? [];
    if (fields.length === 0) continue;
    if (n < 0) {
      if (fields[0] === "\\data\\") n = 0;
    } else if (fields[0].startsWith("\\")) {
      if (owed[n - 1]) throw fault(`the number of ${n}-grams is not what the header says`);
      const expected = n > 0 && n === owed.length ? "\\end\\" : `\\${++n}-grams:`;
      if (fields[0] !== expected) throw fault(`expected ${expected}`);
      if (expected !== "\\end\\") continue;
      return new LanguageModel(
        vocabulary,
        ngrams,
        new Float32Array(logProbs),
        new Float32Array(backoffs),
      );
    } else if (n === 0) {
      const total = new RegExp(`^ngram${owed.length + 1}=(\\d+)$`).exec(fields.join(""));
      if (!total) throw fault(`expected "ngram ${owed.length + 1}=COUNT"`);
      owed.push(Number(total[1]));
    } else {
      const [logProb, backoff] = [Number(fields[0]), Number(fields[n + 1] ?? 0)];
      if (fields.length <= n || fields.length > n + 2 || !Number.isFinite(logProb + backoff)) {
        throw fault(`expected a log-probability, ${n} word(s) and an optional back-off weight`);
      }
      let id = ROOT;
      for (let i = 1; i <= n; i++) {
        const word = n === 1 ? vocabulary.add(fields[i]) : vocabulary.find(fields[i]);
        if (word === undefined) throw fault(`"${fields[i]}" is not among the 1-grams`);
        id = i < n ? ngrams.find(id, word) : ngrams.add(id, word);
        if (!id) throw fault(`the context of this ${n}-gram is not in the file`);
      }
      logProbs[id] = logProb;
      backoffs[id] = n < owed.length ? backoff : 0;
      owed[n - 1]--;
    }
  }
  const problem =
    n < 0 ? "is not an ARPA file: it has no \\data\\" : "is cut short: it has no \\end\\";
  throw new InputError("arpa", `${name} ${problem} line.`);
}
