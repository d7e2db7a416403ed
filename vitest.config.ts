import { defaultExclude, defineConfig } from "vitest/config";
import { FULL_SUITE_ONLY, IS_FULL_SUITE } from "./tests/suite.ts";

export default defineConfig({
  // Node 20 cannot parse `await using`, so the tests are compiled down for it.
  oxc: { target: "node20" },
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "{scripts,tests}/**/*.test.ts"],
    exclude: [...defaultExclude, "**/*.slow.test.ts", ...(IS_FULL_SUITE ? [] : FULL_SUITE_ONLY)],
    globalSetup: ["tests/global-setup.ts"],
    setupFiles: ["tests/setup.ts"],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // Scenarios mostly wait on a gateway's process, so they overlap well even on two cores.
    maxWorkers: 3,
  },
});
