import { groupBy } from "../../collections/lists.js";
import type { Conventions } from "../../language/sentence.js";
import { checksum } from "../../model/manifest.js";
import type { Surveyor } from "../../propose/proposer.js";
import type { Context, Draft, Surveyed } from "../../segment.js";
import { distinctDrafts, documentKey } from "../key.js";
import { isTooLong } from "../path.js";
import type { Threads } from "../threads/pool.js";
import { contextOf } from "./conventions.js";

/** Each document's context, by `documentKey`. It is plain data, which a host may store. */
export type Survey = Readonly<Record<string, Context>>;

/** How many drafts a surveyor has seen after each round. The last is the whole sample. */
const ROUNDS = [0, 16, 64, 256];

interface Sampled {
  readonly sample: readonly Draft[];
  context: Context;
}

/** Looks at each document among the drafts once. Its order, and the other documents, make no difference. */
export async function survey(
  drafts: readonly Draft[],
  defaults: Conventions,
  threads: Threads,
): Promise<Survey> {
  const documents = new Map<string, Sampled>();
  for (const [key, own] of groupBy(drafts, documentKey)) {
    const sample = sampleOf(own);
    documents.set(key, { sample, context: await contextOf(sample, defaults, own[0].languages) });
  }
  const readable = [...documents.values()].filter(({ context }) => !context.detected);
  for (const [index, surveyor] of threads.surveyors.entries()) {
    const observe = (some: Surveyed[]) =>
      threads.share(some, (lane, chunk) => lane.observe(index, chunk));
    await consult(surveyor, readable, observe);
  }
  return Object.fromEntries([...documents].map(([key, { context }]) => [key, context]));
}

/** The drafts, each with its document's context. */
export const surveyed = (drafts: readonly Draft[], contexts: Survey): Surveyed[] =>
  drafts.map((draft) =>
    Object.assign({}, draft, { context: draft.context ?? contexts[documentKey(draft)] }),
  );

/** A fair sample, in an order that follows from the texts alone. */
export function sampleOf(drafts: readonly Draft[]): Draft[] {
  const ranked = new Map<string, Draft>();
  for (const { src, mt, alternative } of drafts.filter((draft) => !isTooLong(draft))) {
    const rank = checksum(`${src}\0${mt}`);
    // Repeats may have other second translations, and their order must not choose.
    if ((alternative ?? "") >= (ranked.get(rank)?.alternative ?? ""))
      ranked.set(rank, alternative ? { src, mt, alternative } : { src, mt });
  }
  return [...ranked]
    .sort((a, b) => (a[0] < b[0] ? -1 : 1))
    .slice(0, ROUNDS.at(-1))
    .map(([, draft]) => draft);
}

/** Shows a surveyor more of each document until it has seen enough, and notes its findings. All documents share each round's batches. */
async function consult(
  surveyor: Surveyor,
  documents: readonly Sampled[],
  observe: (drafts: Surveyed[]) => Promise<unknown[]>,
): Promise<void> {
  let open = documents.map((document) => ({ document, seen: [] as unknown[] }));
  for (const size of ROUNDS) {
    const fresh = open.map(({ document: { sample, context }, seen }) =>
      sample.slice(seen.length, size).map((draft) => ({ ...draft, context })),
    );
    const { distinct, places } = distinctDrafts(fresh.flat());
    const observations = await observe(distinct);
    let next = 0;
    open = open.filter(({ document, seen }, i) => {
      seen.push(...fresh[i].map(() => observations[places[next++]]));
      const { context, sample } = document;
      const { finding, wantsMore } = surveyor.conclude(seen, context, sample);
      if (wantsMore && seen.length < sample.length) return true;
      document.context = {
        ...context,
        findings: { ...context.findings, [surveyor.name]: finding },
      };
      return false;
    });
  }
}
