/** Emend's public API. docs/commands.md has examples. */

export type { Style, StyleSheet } from "./check/style/sheet.js";
export {
  createEditor,
  type Device,
  type Editor,
  type EditorOptions,
  type Strictness,
} from "./edit/editor.js";
export { type Survey, surveyed } from "./edit/survey/index.js";
export { EmendError, InputError, ModelError, UsageError } from "./errors.js";
export type { File, Input, ReadOptions, WriteOptions } from "./formats/format.js";
export { readGlossary } from "./formats/index.js";
export { readStyleSheet } from "./formats/style.js";
export type { Checked } from "./job/inspection.js";
export { type Finished, type Job, readJob } from "./job/job.js";
export type { Learned } from "./learn/learn.js";
export type { LlmOptions } from "./llm/settings.js";
export { type Applied, type ApplyOptions, apply } from "./local/apply.js";
export { type CheckOptions, type CheckResult, check } from "./local/check.js";
export { type LearnFilesOptions, learnFiles } from "./local/learn.js";
export { loadMemories, type MemoryOptions } from "./local/memories.js";
export { type RunOptions, run, runBatch } from "./local/run.js";
export { type ScoreOptions, type Scores, scoreLines } from "./metrics/score.js";
export type { Memory } from "./propose/memory/store/index.js";
export {
  buildReport,
  type DocumentResult,
  type Report,
  reportFiles,
  type Summary,
  summaryText,
} from "./report/index.js";
export type {
  Context,
  Draft,
  Edit,
  Languages,
  Match,
  Offer,
  Place,
  Segment,
  Severity,
  Term,
  Triplet,
  Warning,
} from "./segment.js";
