import { existsSync } from "node:fs";
import { join } from "node:path";
import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put, reconfigure } from "./home.fixture.ts";
import { call, said, taskOf } from "./scripts.ts";

const SCRIBE = `---
name: scribe
description: Use it for: notes
tools: Read, Write
model: haiku
---
Write in green ink.
`;
const AUDITOR = `name = "auditor"
description = "Checks the books."
sandbox_mode = "read-only"
developer_instructions = "Count twice."
`;

test("a child takes on a specialist from a file, and a broken file is reported everywhere", async () => {
  await using yard = await startYard({
    config: (config) => config.models.providers.stub.models.push({ id: "claude-haiku-4-5" }),
    script(request) {
      const task = taskOf(request);
      if (request.lastToolResult !== undefined) return task ? "ended" : `${said(request)} reported`;
      if (task) return call("write", { path: `${task}.txt`, content: "ink" });
      return call("delegate_task", { goal: said(request), role: said(request) });
    },
  });
  const workspace = join(yard.home, "agents/main/workspace");
  const names = async () => (await yard.call("specialists.list", {})).specialists.map(({ name }) => name);
  async function childAs(role: string) {
    yard.user(1).says(role);
    await yard.user(1).sees(`${role} reported`);
    return yard.model.requests.findLast((request) => taskOf(request) === role)!;
  }
  expect(await names()).toEqual(["explorer", "planner", "reviewer", "worker"]);

  put(yard.home, "specialists/broken.md", "---\ndescription: Broken.\nmaxTurns: many\n---\n");
  put(yard.home, "specialists/scribe.md", SCRIBE);
  put(yard.home, "agents/main/agent/specialists/auditor.toml", AUDITOR);
  await eventually("the new files to be seen", async () => (await names()).length === 6);

  const scribe = await childAs("scribe");
  expect(yard.model.requests[0]!.system).toContain("scribe: Use it for: notes");
  expect(yard.model.requests[0]!.system).not.toContain("green ink");
  expect(scribe.system).toContain("Write in green ink.");
  expect(scribe).toMatchObject({ model: "claude-haiku-4-5", tools: ["read", "write"] });
  expect(existsSync(join(workspace, "scribe.txt"))).toBe(true);

  const auditor = await childAs("auditor");
  expect(auditor.system).toContain("Count twice.");
  expect(auditor.model).toBe(yard.model.requests[0]!.model);
  expect(auditor.tools).toContain("read");
  expect(auditor.tools).not.toContain("write");
  expect(existsSync(join(workspace, "auditor.txt"))).toBe(false);

  const [listing, check, unknown] = await Promise.all([
    yard.cli("specialists"),
    yard.cli("config", "check"),
    yard.cli("specialists", "--agent", "nobody"),
  ]);
  expect(listing.stdout).toMatch(/auditor +read-only +inherited +file +Checks the books\./);
  for (const { code, stderr } of [listing, check]) {
    expect([code, stderr]).toEqual([0, expect.stringContaining("broken.md:3: warning: maxTurns")]);
  }
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("The agents are: main") });
  expect((await yard.cli("status")).stdout).toContain("broken.md:3: maxTurns:");

  put(yard.home, "specialists/orchestrator.md", "---\ndescription: Leads.\n---\nHand out the work.");
  await eventually("the orchestrator to be seen", async () => (await names()).includes("orchestrator"));
  await reconfigure(yard, (config) => Object.assign(config.agents.defaults, { subagents: { maxSpawnDepth: 2 } }));
  const orchestrator = await childAs("orchestrator");
  expect(orchestrator.system).toContain("Hand out the work.");
  expect(orchestrator.tools).toContain("delegate_task");
});
