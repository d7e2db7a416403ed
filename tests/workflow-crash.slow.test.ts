// Kills on both sides of each boundary: before the workflow has seen a step's end, and after.
import { expect, test } from "vitest";
import { ENDED, TAKEN_IN } from "./workflow-crash.fixture.ts";
import { gatedDeploy, researchThenWrite } from "./workflow-crash.stories.ts";

test("research, then write", async () => {
  expect(await researchThenWrite([ENDED, TAKEN_IN])).toBe(19);
});

test.each(["good", "bad"] as const)("the deploy of a %s version", async (version) => {
  expect(await gatedDeploy(version, [ENDED, TAKEN_IN])).toBeGreaterThanOrEqual(12);
});
