/** Searches a million sources, beside rapidfuzz: `node dist/bench/memory/search.js DATA_DIR WORK_DIR PYTHON`. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placeIn } from "../../shared/collections/arrays.js";
import { parse } from "../../shared/language/sentence.js";
import { MOST_MATCHES } from "../../shared/propose/memory/matches.js";
import { createSearch, SURE } from "../../shared/propose/memory/search.js";
import { indexSources } from "../../shared/propose/memory/store/sources.js";
import { termsOf } from "../../shared/propose/memory/words.js";
import { printRow, readSet } from "../sets.js";
import { conventions, grown, realUnits, spliced, timed } from "./large.js";

const [data, work, python] = process.argv.slice(2);
const UNITS = 1_000_000;
const QUERIES_A_SET = 100;
const termsIn = ({ src }: { src: string }) => termsOf(parse(src, "source", conventions));

const all = grown(realUnits(data).map(termsIn), UNITS, spliced);
const sources = indexSources(UNITS, (n) => all[n]);
const queries = ["memory-software-en-fr", "memory-law-en-de", "wmt16-en-de"]
  .flatMap((name) => readSet(data, `${name}/dev`).slice(0, QUERIES_A_SET))
  .map(termsIn);
const search = createSearch(sources);
const [found, own] = await timed(() =>
  queries.map((query) => search(query, MOST_MATCHES)[0]?.similarity ?? 0),
);

mkdirSync(work, { recursive: true });
for (const name of ["starts", "items"] as const)
  writeFileSync(join(work, name), sources.terms[name]);
const input = JSON.stringify(
  queries.map((query) => query.map((hash) => placeIn(sources.vocabulary, hash))),
);
const output = execFileSync(python, ["bench/memory/exhaustive.py", work, String(SURE)], {
  input,
});
const { best, seconds }: { best: number[]; seconds: number } = JSON.parse(output.toString());
const matched = [...best.keys()].filter((i) => best[i] > 0);
const hits = matched.filter((i) => Math.abs(found[i] - best[i]) < 1e-4);
printRow("Best matches of 60% or more that were found", `${hits.length} of ${matched.length}`);
const each = (total: number) => `${((1000 * total) / queries.length).toFixed(2)} ms`;
printRow(
  "A query, and with rapidfuzz's `cdist`",
  `${each(own)}, ${each(seconds)} (${(seconds / own).toFixed(0)}×)`,
);
