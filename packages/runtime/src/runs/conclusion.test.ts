import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Store } from "@switchyard/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { operatorOrigin } from "../inbox/speaker.ts";
import { conclude } from "./conclusion.ts";
import { endRun } from "./end-run.ts";
import { Journal } from "./journal.ts";
import { queueRun } from "./queue-run.ts";

const config = { agents: new Map(), owners: new Set(), accounts: [] };

test("a task whose last child ends while it concludes is still checked, once", async () => {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-conclusion-"));
  const store = await Store.open(join(folder, "store.db"));
  onTestFinished(async () => {
    await store.close();
    rmSync(folder, { recursive: true });
  });
  const queue = (lineage, sessionKey) =>
    store.transaction(async (tx) => {
      const request = { kind: "child", agentId: "main", label: "", sessionKey, terms: { awaitedBy: "call" } };
      return tx.runs.get(await queueRun(tx, lineage, request));
    });
  const turn = await queue({ origin: operatorOrigin("main") }, "turn");
  const task = await queue({ parent: turn }, "task");
  const child = await queue({ parent: task }, "child");

  const stopped = { status: "cancelled", result: null, error: "stopped" } as const;
  const lease = {
    finish: (tx) => tx.jobs.remove(task.jobId),
    async transaction(body) {
      await store.transaction((tx) => endRun(tx, child.id, stopped, { config, quiet: true }));
      return store.transaction(body);
    },
  };
  const journal = new Journal(lease, task, [], {}, []);
  const append = vi.spyOn(journal, "append").mockResolvedValue();
  const finishRun = vi.fn();
  const reply = { message: { role: "assistant", text: "Done.", toolCalls: [] } };
  const setting = { services: { store, config: () => config } };
  await conclude(journal, setting, [{ finishRun }], { kind: "answer", reply, text: "Done." });

  expect(finishRun).toHaveBeenCalledOnce();
  expect(append).toHaveBeenCalledOnce();
  expect(await store.read.runs.get(task.id)).toMatchObject({ status: "succeeded", result: "Done." });
});
