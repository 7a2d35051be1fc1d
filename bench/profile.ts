/** Where one core's time goes on WMT16 dev segments: `node dist/bench/profile.js DATA_DIR [MODEL_DIR]`. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import { createEditor } from "../shared/edit/editor.js";
import { runtime } from "../shared/model/runtime.js";
import { printRow, readSet } from "./sets.js";

type Shapes = Record<string, number[]>[];
/** One event of onnxruntime's profile. Its duration is in microseconds. */
interface Event {
  readonly cat: string;
  readonly dur: number;
  readonly args: { op_name: string; input_type_shape: Shapes; output_type_shape: Shapes };
}

const KINDS = {
  "Integer products (weights)": /^MatMulInteger/,
  "Float products (attention)": /MatMul|Gemm/,
  "Gathering and copying": /Gather|Concat|Transpose|Slice|Split|Pad|Reshape|Expand/,
  "Softmax, norms and other operators": /./,
};

const [data, model] = process.argv.slice(2);
// Those of middling length. They fill their batches, and all would overflow the profiler.
const dev = readSet(data, "wmt16-en-de/dev")
  .sort((a, b) => a.mt.length - b.mt.length)
  .slice(440, 560);
const work = mkdtempSync(join(tmpdir(), "emend-bench-"));

/** Microseconds. */
async function edit(whenDone = () => {}): Promise<number> {
  const editor = await createEditor({ model, tokenized: true, threads: 1 });
  const began = performance.now();
  await editor.edit(dev);
  const time = 1000 * (performance.now() - began);
  whenDone();
  await editor.close();
  return time;
}

// The profiler takes time between operators, so the total comes from a run without it.
await edit(); // warms up the compiler
const total = await edit();
const sessions: InferenceSession[] = [];
const factory = runtime().InferenceSession;
const create = factory.create.bind(factory);
Object.assign(factory, {
  async create(path: string, options: object) {
    const profileFilePrefix = join(work, `${sessions.length}`);
    sessions.push(await create(path, { ...options, enableProfiling: true, profileFilePrefix }));
    return sessions.at(-1);
  },
});
await edit(() => {
  for (const session of sessions) session.endProfiling();
});

const sums = Object.entries(KINDS).map(([kind, names]) => ({ kind, names, time: 0, work: 0 }));
const firstOf = (shapes: Shapes): number[] => Object.values(shapes[0])[0];
for (const name of readdirSync(work)) {
  const events: Event[] = JSON.parse(readFileSync(join(work, name), "utf8"));
  for (const { dur, args } of events.filter(({ cat }) => cat === "Node")) {
    const sum = sums.find(({ names }) => names.test(args.op_name)) as (typeof sums)[number];
    sum.time += dur;
    if (!sum.kind.includes("products")) continue;
    const outputs = firstOf(args.output_type_shape).reduce((a, b) => a * b);
    sum.work += 2 * outputs * (firstOf(args.input_type_shape).at(-1) ?? 0);
  }
}
rmSync(work, { recursive: true });

const share = (time: number): string => `${Math.round((100 * time) / total)}%`;
for (const { kind, time, work } of sums)
  printRow(kind, share(time), work > 0 ? `${Math.round(work / time / 1000)} GOP/s` : "");
printRow("Outside the operators", share(sums.reduce((rest, { time }) => rest - time, total)), "");
printRow("All", `${(total / 1000 / dev.length).toFixed(1)} ms a segment`, "");
