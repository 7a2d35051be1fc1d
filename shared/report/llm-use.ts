/** What a summary counts of an LLM. */
import type { Edit, Miss } from "../segment.js";

/** Where text went, and what this run spent. Kept replies cost nothing. */
export interface LlmUse {
  readonly model: string;
  readonly destination: string;
  readonly requests: number;
  readonly tokens: { readonly input: number; readonly output: number };
}

export interface LlmSummary extends LlmUse {
  /** How many segments have its opinion. */
  readonly answered: number;
  /** How many were to have it, and don't, by cause. */
  readonly missed: Readonly<Partial<Record<Miss, number>>>;
}

export function llmSummary(use: LlmUse, edits: readonly Pick<Edit, "llm">[]): LlmSummary {
  const opinions = edits.flatMap(({ llm }) => llm ?? []);
  const misses = opinions.flatMap((opinion) => ("missed" in opinion ? opinion.missed : []));
  return {
    ...use,
    answered: opinions.length - misses.length,
    missed: addUp(misses.map((miss) => ({ [miss]: 1 }))),
  };
}

/** Of several runs. */
export function combineLlm(parts: readonly LlmSummary[]): LlmSummary | undefined {
  if (parts.length === 0) return undefined;
  const all = (key: "model" | "destination") =>
    [...new Set(parts.map((part) => part[key]))].join("; ");
  return {
    model: all("model"),
    destination: all("destination"),
    ...addUp(parts.map(({ requests, answered }) => ({ requests, answered }))),
    tokens: addUp(parts.map(({ tokens }) => tokens)),
    missed: addUp(parts.map(({ missed }) => missed)),
  };
}

function addUp<Counts extends Readonly<Record<string, number>>>(parts: readonly Counts[]): Counts {
  const sums: Record<string, number> = {};
  for (const [key, count] of parts.flatMap((part) => Object.entries(part)))
    sums[key] = (sums[key] ?? 0) + count;
  return sums as Counts;
}
