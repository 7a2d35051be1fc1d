import { defineConfig } from "vitest/config";
import base from "./vitest.config.js";

export default defineConfig({
  test: { ...base.test, include: ["test/package/*.test.ts"], exclude: [], testTimeout: 900_000 },
});
