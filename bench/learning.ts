/** Measures `emend learn`: `node dist/bench/learning.js DATA_DIR [pairs|terms]`. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseLanguages } from "../shared/language/tags.js";
import { outputsOf } from "../shared/learn/evaluate.js";
import { learn } from "../shared/learn/learn.js";
import { embeddedModel } from "../shared/model/manifest.js";
import type { Triplet } from "../shared/segment.js";
import { printRow, qualityCells, readSet } from "./sets.js";

const SETS = [
  "wmt16-en-de",
  "wmt19-en-de-neural",
  "mlqe-pe-en-de",
  "mlqe-pe-en-zh",
  "mlqe-pe-ro-en",
  "wmt15-en-es",
  "wmt17-de-en",
];

/** A customer's house terms, for ten of the commonest nouns. */
const HOUSE_TERMS = new Map(
  Object.entries({
    Datei: "Akte",
    Bild: "Motiv",
    Dokument: "Schriftstück",
    Ebene: "Schicht",
    Text: "Wortlaut",
    Objekt: "Ding",
    Option: "Wahlmöglichkeit",
    Dialogfeld: "Dialogfenster",
    Schaltfläche: "Bedientaste",
    Menü: "Auswahlmenü",
  }),
);

const [data, only] = process.argv.slice(2);
const work = await mkdtemp(join(tmpdir(), "emend-bench-"));

async function learned(name: string, triplets: readonly Triplet[], base?: string) {
  const model = join(work, name);
  const languages = parseLanguages(/(?<=-)(?!pe)\w\w-\w\w\b/.exec(name)?.[0] ?? "");
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  await learn(triplets, { out: model, base, languages, tokenized: true, estimator: false });
  const { user, system } = process.cpuUsage(cpu);
  return {
    model,
    time: `${Math.round((performance.now() - began) / 1000)} s (${Math.round((user + system) / 1e6)} s CPU)`,
  };
}

for (const name of only === "terms" ? [] : SETS) {
  const { model, time } = await learned(name, readSet(data, `${name}/train`));
  const dev = readSet(data, `${name}/dev`);
  const outputs = await outputsOf(dev, { model, tokenized: true });
  printRow(name, ...qualityCells(dev, outputs, true), time);
  if (name !== "wmt16-en-de") continue;
  const isPlain = (_: unknown, i: number): boolean => !dev[i].src.includes(">");
  printRow(
    "its lines with no `>`",
    ...qualityCells(dev.filter(isPlain), outputs.filter(isPlain), true),
    "",
  );
}

if (only !== "pairs") {
  const housed = (triplet: Triplet): Triplet => ({
    ...triplet,
    pe: triplet.pe.replace(/\S+/g, (word) => HOUSE_TERMS.get(word) ?? word),
  });
  const train = readSet(data, "wmt16-en-de/train").slice(0, 2000).map(housed);
  const dev = readSet(data, "wmt16-en-de/dev").map(housed);
  const { model, time } = await learned("terms-en-de", train, embeddedModel());
  const outputs = await outputsOf(dev, { model, tokenized: true });

  // A change is due where the MT has the usual term, and the post-edit the house term.
  const count = (text: string, word: string): number =>
    text.split(" ").filter((other) => other === word).length;
  let [due, made] = [0, 0];
  for (const [i, { mt, pe }] of dev.entries()) {
    for (const [usual, house] of HOUSE_TERMS) {
      const wanted = Math.min(count(mt, usual), count(pe, house));
      due += wanted;
      made += Math.min(wanted, count(outputs[i], house));
    }
  }
  printRow(`house terms: ${made} of ${due} made`, ...qualityCells(dev, outputs, true), time);
}
await rm(work, { recursive: true });
