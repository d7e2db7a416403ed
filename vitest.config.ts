import { defaultExclude, defineConfig } from "vitest/config";
import { FULL_SUITE_ONLY, IS_FULL_SUITE } from "./tests/suite.ts";

/** They replace a module, which would reach the files that follow them in a worker. */
const MOCKING = ["apps/cli/src/help.test.ts", "packages/tools/src/files/prompt-files.test.ts"];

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
      {
        oxc,
        test: {
          ...each,
          name: "shared",
          include: ["{apps,packages}/*/src/**/*.test.ts", "{scripts,tests}/**/*.test.ts"],
          exclude: [...defaultExclude, ...MOCKING, "**/*.slow.test.ts", ...(IS_FULL_SUITE ? [] : FULL_SUITE_ONLY)],
          // A worker of its own for each file would take longer than most files do.
          isolate: false,
        },
      },
      { oxc, test: { ...each, name: "isolated", include: MOCKING } },
    ],
  },
});
