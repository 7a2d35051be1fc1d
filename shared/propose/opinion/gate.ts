/** Turns second translations into proposals. */
import type { Guard } from "../../check/guard.js";
import type { Estimator } from "../../estimate/estimator.js";
import { areForeign } from "../../language/foreign.js";
import type { Strictness } from "../../model/manifest.js";
import type { Proposal, Subject } from "../proposer.js";
import { proposalOf } from "./evidence.js";
import { findingsFor } from "./findings.js";
import { judge } from "./judge.js";
import shipped from "./shipped.cjs";

/** A gain is about the number of letters that come closer to a reference. */
export interface Gate {
  readonly weights: Readonly<Record<string, number>>;
  readonly margins: Readonly<Record<Strictness, number>>;
  /** In a document whose second translations are surely the fuller. */
  readonly fullerMargins: Gate["margins"];
}

export const GATE = shipped as Gate;

export async function proposalsFor(
  subjects: readonly Subject[],
  guards: readonly Pick<Guard, "warningsFor">[],
  estimator?: Estimator,
): Promise<Proposal[][]> {
  const all = subjects.map((subject, i) => findingsFor(subject, guards[i]));
  const open = all.filter(({ length }) => length > 0);
  // No check would notice a reply in English, and the estimator reads any language.
  const foreign = await areForeign(
    open.map(([{ subject }]) => {
      const { src, alternative = "", context } = subject.draft;
      return { src, mt: alternative, languages: context.languages };
    }),
  );
  const findings = open.flatMap((own, i) => (foreign[i] ? [] : own));
  const judgements = estimator && findings.length > 0 ? await judge(findings, estimator) : [];
  const proposals = new Map(findings.map((one, i) => [one, proposalOf(one, judgements[i])]));

  return all.map((own) => {
    const [parts, wholes] = [false, true].map((isWhole) =>
      own.flatMap((one) => (one.isWhole === isWhole && proposals.get(one)) || []),
    );
    // Some faults go only when all of the alternative is taken.
    const byParts = parts.reduce((sum, part) => sum + (part.harm ? 0 : clearedBy(part)), 0);
    return [...parts, ...wholes.filter((whole) => clearedBy(whole) > byParts)];
  });
}

const clearedBy = ({ features }: Proposal): number => features.cleared ?? 0;
