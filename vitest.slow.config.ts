// The tests that download, compile or build an image. They take minutes, so they run one at a time.
import { defineConfig } from "vitest/config";
import quick from "./vitest.config.ts";

export default defineConfig({
  ...quick,
  test: {
    include: ["tests/**/*.slow.test.ts"],
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
    maxWorkers: 1,
    // Names each test, and so each one that was skipped.
    reporters: ["verbose"],
  },
});
