import { expect, test } from "vitest";
import { stress } from "./stress/stress.ts";

test("no chain is lost or doubled by a bad courier and kill -9", { timeout: 300_000 }, async () => {
  const seed = Number(process.env.PROPERTY_SEED ?? 1);
  const report = await stress({ seed, chains: 250, agents: 8, kills: 2, timeout: 0.5 });
  expect(report).toMatchObject({ faults: [], completed: 250 });
});
