import { pathIn } from "../lm/ids.js";
import { type Legend, ROW } from "./count.js";
import { lexicalWeights } from "./lexical.js";
import { shapeReader } from "./shapes.js";
import type { PhrasePair } from "./table.js";

/** Turns counted rows into pairs with Moses's four scores. */
export function createScorer({ source, target, shapes, links }: Legend) {
  const lexicon = lexicalWeights(links);
  const readShape = shapeReader(shapes);
  return function* (rows: Int32Array): Generator<Required<PhrasePair>> {
    for (let at = 0; at < rows.length; at += ROW) {
      const [s, t] = [pathIn(source.trie, rows[at]), pathIn(target.trie, rows[at + 1])];
      const shape = readShape(rows[at + 2]);
      const [ofTarget, ofSource, ofBoth] = [rows[at + 3], rows[at + 4], rows[at + 5]];
      yield {
        source: s.map((word) => source.words[word]).join(" "),
        target: t.map((word) => target.words[word]).join(" "),
        scores: [
          ofBoth / ofTarget,
          lexicon.source(s, t, shape.source),
          ofBoth / ofSource,
          lexicon.target(t, s, shape.target),
        ],
        alignment: shape.text,
        counts: [ofTarget, ofSource, ofBoth],
      };
    }
  };
}
