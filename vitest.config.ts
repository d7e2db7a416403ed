import { defaultExclude, defineConfig } from "vitest/config";

export default defineConfig({
  // Node 20 cannot parse `await using`, so the tests are compiled down for it.
  oxc: { target: "node20" },
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "{scripts,tests}/**/*.test.ts"],
    exclude: [...defaultExclude, "**/*.slow.test.ts"],
    setupFiles: ["tests/setup.ts"],
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // Scenarios mostly wait on a gateway's process, so they overlap well even on two cores.
    maxWorkers: 3,
  },
});
