import { startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { expectMigrated, expectReverted, makeRepository, migration, workMeanwhile } from "./batch.fixture.ts";
import { hasSandbox } from "./tasks.fixture.ts";
import { approveAll, runWithKills, workCounts } from "./workflow-crash.fixture.ts";

test.skipIf(!hasSandbox)("a batch and a revert with kill -9 at every step boundary do everything once", async () => {
  await using yard = await startYard({ script: migration, start: false });
  const repo = makeRepository(yard);
  let hasWorked = false;
  const { flow, kills } = await runWithKills(
    yard,
    { name: "batch", inputs: { change: "Move to newClient" } },
    {
      async attend({ units }) {
        if (!units.some(({ key, status }) => key === "approve" && status === "running")) return;
        if (!hasWorked) workMeanwhile(repo);
        hasWorked = true;
        await approveAll(yard);
      },
    },
  );
  const branch = expectMigrated(repo, flow.error ?? (flow.output as string), "main");
  expect(kills).toBeGreaterThan(25);
  const items = Object.fromEntries([0, 1, 2, 3, 4].map((index) => [`units[${index}]`, 1]));
  expect(workCounts(flow)).toEqual({ open: 1, plan: 2, approve: 1, ...items, merge: 1, check: 1 });
  const calls = flow.units.filter(({ index }) => index !== undefined).map(({ attempts }) => attempts[0]!.runId);
  // An owner that is cut off five times in a row is given up and begun again, so only what finished is counted.
  const finished = async (id: string) => {
    const { units } = await yard.call("workflows.get", { id });
    const isDone = ({ stage, status }: (typeof units)[0]["attempts"][0]) => stage === "work" && status === "succeeded";
    return units.map(({ attempts }) => attempts.filter(isDone).length);
  };
  expect(await Promise.all(calls.map(finished))).toEqual([1, 1, 2, 1, 1].map((work) => [1, work]));

  await yard.crash();
  const reversal = await runWithKills(yard, { name: "batch-revert", inputs: { run: flow.id, unit: "core" } });
  expect(workCounts(reversal.flow)).toEqual({ open: 1, revert: 1, check: 1 });
  expectReverted(repo, branch, "main");
});
