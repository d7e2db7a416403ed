import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentConfig, Config } from "@switchyard/config";
import { ADMIN_CHANNEL, type ApprovalStatus } from "@switchyard/protocol";
import { type Allowance, type Origin, Store } from "@switchyard/store";
import { expect, test } from "vitest";
import { settle } from "../approvals/settle.ts";
import { setGatewayPause } from "../runs/pausing.ts";
import { queueRun } from "../runs/queue-run.ts";
import { askToExtend, noteDecision } from "./extension.ts";

const project: Allowance = { kind: "project", scope: "project:card 7", limit: { steps: 5 } };
const agent = { approvals: { timeoutSeconds: 60, stages: [[]] } } as unknown as AgentConfig;
const config = { owners: new Set(), accounts: [] } as unknown as Config;
const origin = {
  address: { channel: ADMIN_CHANNEL, accountId: "default", chatId: "main" },
  sender: { id: "operator", name: "Operator" },
  sessionKey: "main",
} as Origin;

/** Two runs of one project, both at work. */
async function startProject() {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-budget-"));
  const store = await Store.open(join(folder, "store.db"));
  store.listen(async (tx, { event, payload }) => {
    if (event === "approval.changed") await noteDecision(tx, payload.approvalId);
  });
  const request = { kind: "child" as const, agentId: "main", agent: undefined, label: "", allowances: [project] };
  const begin = (sessionKey: string) => store.transaction((tx) => queueRun(tx, { origin }, { ...request, sessionKey }));
  return {
    store,
    ids: [await begin("a"), await begin("b")] as const,
    ask: (id: string) =>
      store.transaction(async (tx) => {
        const [ledger] = await tx.spending.add([project.scope], {});
        const caller = { run: await tx.runs.get(id), agent, config };
        return askToExtend(tx, caller, { ...project, ledger: ledger! }, "it is spent.", store.now());
      }),
    decide: (status: ApprovalStatus) =>
      store.transaction(async (tx) => settle(tx, (await tx.approvals.lock(1))!, status)),
    isWoken: (id: string) => store.transaction((tx) => tx.runs.takeWake(id)),
    extensions: async () => (await store.read.spending.read([project.scope]))[0]!.extensions,
    async [Symbol.asyncDispose]() {
      await store.close();
      rmSync(folder, { recursive: true });
    },
  };
}

test("one request serves a project; yes extends it and wakes even a run that has not begun to wait", async () => {
  await using work = await startProject();
  const [first, second] = work.ids;
  expect([await work.ask(first), await work.ask(second)]).toEqual([true, true]);
  expect(await work.store.read.approvals.countPending()).toBe(1);

  await work.decide("approved");
  expect([await work.extensions(), await work.isWoken(second)]).toEqual([1, true]);
  expect(await work.ask(second)).toBe(true);
  expect(await work.store.read.approvals.countPending()).toBe(1);
});

test.each([
  ["denied", false],
  ["expired", false],
  ["withdrawn", true],
] as const)("a request that is %s extends nothing", async (status, asksAgain) => {
  await using work = await startProject();
  await work.ask(work.ids[0]);
  await work.decide(status);
  expect([await work.extensions(), await work.ask(work.ids[1])]).toEqual([0, asksAgain]);
});

test("the end of a pause also reaches a run that has not begun to wait", async () => {
  await using work = await startProject();
  for (const by of ["operator", null]) await work.store.transaction((tx) => setGatewayPause(tx, by));
  expect(await work.isWoken(work.ids[0])).toBe(true);
});
