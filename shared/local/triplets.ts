import { commonest } from "../collections/counts.js";
import { groupBy } from "../collections/lists.js";
import { InputError, UsageError } from "../errors.js";
import { refuseSwappedUnits } from "../job/memory.js";
import type { PostEdit } from "../job/reviews.js";
import type { Row } from "../job/sift.js";
import { loadDetector } from "../language/detect.js";
import { pairName, samePair, serves } from "../language/tags.js";
import { embeddedModel, readManifest } from "../model/manifest.js";
import type { Unit } from "../propose/memory/store/units.js";
import type { Rejected } from "../review/decisions.js";
import type { Languages, Triplet } from "../segment.js";
import { loadReviews } from "./reviews.js";

export interface TripletOptions {
  /** The pair to take. Default: the one that the files declare, or else that their text is in. */
  readonly languages?: Languages;
  readonly columns?: readonly string[];
  /** The encoding of files that are not Unicode. */
  readonly encoding?: string;
  /** The file or folder that went to the reviewers, which holds the MT of what came back. */
  readonly sent?: string;
  /** Approved translations that have no raw MT are read too. */
  readonly withUnits?: boolean;
}

const SAMPLED_SEGMENTS = 200;

/** The post-edited segments of these files, folders and zips. They must suit `model`, if one is given. */
export async function loadTriplets(
  paths: readonly string[],
  options: TripletOptions,
  model?: string,
): Promise<{
  triplets: PostEdit[];
  rejected: Rejected[];
  units: Unit[];
  unread: readonly Row[];
  languages: Languages;
}> {
  const covered = (await readManifest(model ?? embeddedModel())).languages;
  const only = options.languages && [options.languages];
  const read = (languages: Languages) => loadReviews(paths, { ...options, languages, only });
  let review = await read(options.languages ?? covered);
  const approved = () => (options.withUnits && review.units) || [];
  const all = () => [...review.postEdits, ...review.rejected, ...approved()];
  if (all().length === 0) {
    const message = `${paths.join(", ")} holds no segment with a source, its raw MT and a post-edit${options.withUnits ? ", and no approved translation" : ""}. A text set needs its .pe file, and a file that was corrected in place needs --sent.`;
    throw new InputError("no-triplets", message);
  }

  let { languages } = options;
  for (const [file, units] of groupBy(approved(), ({ row }) => row?.file ?? ""))
    await refuseSwappedUnits(file, units, languages);
  if (!languages) {
    const undeclared = all().filter((own) => !own.languages);
    const detected = await languagesOf(undeclared.length > 0 ? undeclared : all());
    // A table may name one language only, and then takes the other from the text.
    if (detected && !samePair(detected, covered)) review = await read(detected);
    languages = onlyPair(all().map((own) => own.languages ?? detected));
  }
  const pair = languages;
  const triplets = review.postEdits.flatMap(({ languages: own = pair, ...triplet }) =>
    serves(pair, own) ? triplet : [],
  );
  const rejected = review.rejected.filter(({ languages: own = pair }) => serves(pair, own));
  const units = approved().filter(({ languages: own = pair }) => serves(pair, own));
  if (triplets.length + rejected.length + units.length === 0) {
    const message = `${paths.join(", ")} holds no post-edits for ${pairName(pair)}, but for ${pairName(all()[0].languages ?? pair)}.`;
    throw new UsageError("languages", message);
  }
  if (model && !serves(covered, pair)) {
    const message = `The text is ${pairName(pair)}, but the model to build on covers ${pairName(covered)}. Build on another or on none, or pass --languages if that is wrong.`;
    throw new UsageError("languages", message);
  }
  return { triplets, rejected, units, unread: review.unread ?? [], languages };
}

/** A model has one pair. Where some files name a region and others none, it has the region. */
function onlyPair(pairs: readonly (Languages | undefined)[]): Languages {
  const distinct = new Map<string, Languages>();
  for (const pair of new Set(pairs)) {
    if (!pair)
      throw new UsageError("languages", "The text's languages can't be told. Pass --languages.");
    distinct.set(pairName(pair), pair);
  }
  const all = [...distinct.values()].sort((a, b) => b.target.length - a.target.length);
  if (all.every((pair) => serves(all[0], pair))) return all[0];
  const message = `The files hold several pairs: ${[...distinct.keys()].join(", ")}. A model learns one, so pick it with --languages.`;
  throw new UsageError("languages", message);
}

async function languagesOf(triplets: readonly (Triplet | Unit)[]): Promise<Languages | undefined> {
  const detector = await loadDetector();
  const step = Math.ceil(triplets.length / SAMPLED_SEGMENTS);
  const sample = triplets.filter((_, i) => i % step === 0);
  const [source, target] = [
    sample.map(({ src }) => src),
    sample.map((own) => ("pe" in own ? own.pe : own.target)),
  ].map((texts) => {
    const votes = texts.map((text) => detector.languageOf(text)).filter(Boolean);
    return commonest(votes, 1)[0];
  });
  return source && target ? { source, target } : undefined;
}
