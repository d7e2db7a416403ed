import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunKind } from "@switchyard/protocol";
import { Store } from "@switchyard/store";
import { expect, onTestFinished, test } from "vitest";
import { operatorOrigin } from "../inbox/speaker.ts";
import { endRun } from "../runs/end-run.ts";
import { queueRun } from "../runs/queue-run.ts";
import { retryRun } from "./retry.ts";

const config = { agents: new Map(), owners: new Set(), accounts: [] };
const origin = operatorOrigin("main");

async function startRun(kind: RunKind) {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-control-"));
  const store = await Store.open(join(folder, "store.db"));
  onTestFinished(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  const queue = (lineage) =>
    store.transaction(async (tx) =>
      tx.runs.get(await queueRun(tx, lineage, { kind, agentId: "main", agent: undefined, label: "", sessionKey: "a" })),
    );
  const run = await queue({ origin });
  const ending = { status: "cancelled", result: null, error: "stopped" } as const;
  const end = () => store.transaction((tx) => endRun(tx, run.id, ending, { config, quiet: true }));
  return { store, run, queue, end };
}

test("a latecomer is paused with its parent, even one that has ended", async () => {
  const { store, run, queue, end } = await startRun("child");
  await store.transaction((tx) => tx.runs.setControl(run.id, { isPaused: true }));
  expect((await queue({ parent: run })).control).toEqual({ isPaused: true });
  await end();
  expect((await queue({ parent: run })).control).toEqual({ isPaused: true });
});

test.each([
  ["schedule", "Run the schedule again"],
  ["hook", "Send its request again"],
] as const)("a run of kind %s is not retried", async (kind, remedy) => {
  const { store, run, end } = await startRun(kind);
  await end();
  await expect(store.transaction((tx) => retryRun({ ...origin, tx, config }, run))).rejects.toThrow(remedy);
});
