import { createHash } from "node:crypto";
import { isRightToLeft, pairName } from "../../language/tags.js";
import { type Edit, type Explanation, type Languages, SEVERITIES } from "../../segment.js";
import type { Item, PageData, Pair } from "../app/data.js";
import { changesOf } from "../changes.js";
import { figure } from "../figures.js";
import { MISSES } from "../llm.js";
import { explain } from "../reasons.js";
import type { Row, Rows, Summary } from "../summary.js";
import { embeddedJson, type Html, html } from "./html.js";

/** More would make the page slow to open. Edits pass the limit, since decisions must cover them all. */
const MAX_LISTED = 100_000;

/** The section that the page's script fills, and the JSON, in pieces, that it fills it from. */
export function segmentSection(
  summary: Summary,
  rows: Rows,
): { section: Html; data: Iterable<string> } {
  const listed = toList(rows);
  const section = html`<section id="segments" tabindex="-1" aria-labelledby="review">
<h2 id="review">Segments</h2>
${rows.length > listed.length && html`<p class="note">Of ${figure(rows.length)} segments, this page lists the ${figure(listed.length)} that most need a look. The warnings of the others are in edits.csv.</p>`}
<noscript><p class="note">The list needs JavaScript. Every edit is also in edits.csv.</p></noscript>
<div id="app"></div>
</section>`;
  return { section, data: dataOf(summary, rows, listed) };
}

/** What a person can change comes first: failures, then by warning, by risk, and by what was proposed. */
const RANKS: readonly ((row: Row) => number | boolean)[] = [
  ({ segment }) => !segment.skip,
  ({ edit }) => edit.outcome === "failed",
  // A fault of style does not outrank the risk.
  ({ edit }) =>
    Math.max(0, ...(edit.warnings ?? []).map(({ severity }) => SEVERITIES.indexOf(severity))),
  ({ edit }) => edit.risk ?? -1,
  ({ edit }) => Boolean(edit.warnings?.length),
  ({ edit }) => Boolean(edit.suggestions?.length),
  ({ wordEdits }) => wordEdits,
  ({ edit }) => "proposal" in edit,
];

/** The places of the rows that the page lists, riskiest first. */
function toList(rows: Rows): Uint32Array {
  const ranks = RANKS.map(() => new Float32Array(rows.length));
  const isEdited = new Uint8Array(rows.length);
  let i = 0;
  for (const row of rows) {
    for (const [k, rankOf] of RANKS.entries()) ranks[k][i] = Number(rankOf(row));
    isEdited[i++] = Number(row.edit.outcome === "edited");
  }
  return Uint32Array.from(isEdited.keys())
    .sort((a, b) => ranks.reduce((order, own) => order || own[b] - own[a], 0) || a - b)
    .filter((place, rank) => rank < MAX_LISTED || isEdited[place]);
}

/** Gives each distinct value its index in a list. */
function numbering<T>() {
  const list: T[] = [];
  const indices = new Map<string, number>();
  const indexOf = (key: string, make: () => T): number => {
    if (!indices.has(key)) indices.set(key, list.push(make()) - 1);
    return indices.get(key) as number;
  };
  return { list, indexOf };
}

function pairOf({ source, target }: Languages): Pair {
  const pair = { source, target };
  const sides = ["source", "target"] as const;
  return { ...pair, rightToLeft: sides.filter((side) => isRightToLeft(pair[side])) };
}

function opinionOf({ llm }: Edit): string | undefined {
  if (llm && "missed" in llm) return `There is no second opinion, since ${MISSES[llm.missed]}.`;
  return llm?.reason || undefined;
}

function* dataOf(
  { files, languages, suggest }: Summary,
  rows: Rows,
  listed: Uint32Array,
): Generator<string> {
  const pairs = numbering<Pair>();
  const reasons = numbering<Explanation>();
  const origins: Record<string, Explanation> = {};
  const checksum = createHash("sha256");

  yield '{"items":[';
  for (const [rank, place] of listed.entries()) {
    const { file, index, segment, edit, ter } = rows.at(place) as Row;
    const { id, key, src, mt, pe, maxLength, skip } = segment;
    const { outcome, reason, risk, doubtful, warnings } = edit;
    const { pairs: [usual] = [], bare } = "totals" in files[file] ? files[file] : {};
    const pair = segment.languages ?? usual ?? languages;
    const changes = changesOf(mt, edit, !suggest || bare === true);
    for (const origin of changes.flatMap((change) => change.origins)) {
      origins[origin] ??= explain("edited", origin);
    }
    const offers = [...(("changes" in edit && edit.changes) || []), ...(edit.suggestions ?? [])];
    const isChanged = changes.length > 0;
    const item: Item = {
      ...{ file, index, id, key, src, mt, maxLength, outcome, risk, doubtful },
      pair: pairs.indexOf(pairName(pair), () => pairOf(pair)),
      reason: isChanged
        ? undefined
        : reasons.indexOf(`${outcome} ${reason}`, () => explain(outcome, reason)),
      match: offers.find((offer) => offer.match)?.match ?? edit.match,
      fixed: skip && true,
      changes: isChanged ? changes : undefined,
      dropped: !isChanged && "proposal" in edit ? edit.proposal : undefined,
      warnings: warnings?.length ? warnings : undefined,
      opinion: opinionOf(edit),
      unread: edit.unread && true,
      pe: ter && pe,
      ter: ter && [ter.before, ter.after, ter.words],
    };
    const json = embeddedJson(item);
    checksum.update(json);
    yield rank > 0 ? `,\n${json}` : json;
  }

  const names = files.map(({ name }) => name);
  const rest: Omit<PageData, "items"> = {
    id: checksum.update(JSON.stringify(names)).digest("base64url"),
    files: names,
    pairs: pairs.list,
    reasons: reasons.list,
    origins,
  };
  yield `],${embeddedJson(rest).slice(1)}`;
}
