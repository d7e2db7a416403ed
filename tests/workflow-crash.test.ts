import { expect, test, vi } from "vitest";
import { TAKEN_IN } from "./workflow-crash.fixture.ts";
import { gatedDeploy, researchThenWrite } from "./workflow-crash.stories.ts";

// A test here starts the gateway a dozen times, which takes minutes on a loaded machine.
vi.setConfig({ testTimeout: 300_000 });

test("research, then write: killed at every boundary, it asks each agent no more often and publishes once", async () => {
  // One before each of its nine runs, and one at the end.
  expect(await researchThenWrite([TAKEN_IN])).toBe(10);
});

test("a deploy that is not healthy is rolled back, with each effect once, though killed at every boundary", async () => {
  expect(await gatedDeploy("bad", [TAKEN_IN])).toBeGreaterThanOrEqual(10);
});

test("a healthy deploy waits at its gate, and then stays", async () => {
  expect(await gatedDeploy("good", [])).toBe(0);
});
