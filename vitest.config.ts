import { defaultExclude, defineConfig } from "vitest/config";
import { FULL_SUITE_ONLY, IS_FULL_SUITE } from "./tests/suite.ts";

const each = { setupFiles: ["tests/setup.ts"], testTimeout: 90_000, hookTimeout: 90_000 };
// Node 20 cannot parse `await using`, so the tests are compiled down for it.
const oxc = { target: "node20" };

export default defineConfig({
  oxc,
  test: {
    globalSetup: ["tests/global-setup.ts"],
    // Scenarios mostly wait on a gateway's process, so they overlap well even on two cores.
    maxWorkers: 3,
    projects: [
      { oxc, test: { ...each, name: "unit", include: ["{apps,packages}/*/src/**/*.test.ts"] } },
      {
        oxc,
        test: {
          ...each,
          name: "scenarios",
          include: ["{scripts,tests}/**/*.test.ts"],
          exclude: [...defaultExclude, "**/*.slow.test.ts", ...(IS_FULL_SUITE ? [] : FULL_SUITE_ONLY)],
          // What they test has a process of its own, so they can share a worker.
          isolate: false,
        },
      },
    ],
  },
});
