import fc from "fast-check";

// Property tests are seeded and quick. FUZZ_SEED and FUZZ_RUNS make them explore further.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
});
