import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

test("the board's settings have defaults, and an agent's own win over the shared ones", () => {
  const list = [{ id: "first" }, { id: "boss", default: true, kanban: { role: "orchestrator", maxInProgress: 5 } }];
  const agents = { defaults: { kanban: { maxInProgress: 2 } }, list };
  const config = testHome({ kanban: { maxInProgress: 3, failureLimit: 4 }, agents }).config();
  expect(config.maxConcurrent.unattended).toBe(3);
  expect(config.kanban).toMatchObject({ failureLimit: 4, claimSeconds: 900, mentions: false, triageAgentId: "boss" });
  expect([...config.agents.values()].map(({ kanban }) => kanban)).toEqual([
    { role: "worker", maxInProgress: 2 },
    { role: "orchestrator", maxInProgress: 5 },
  ]);
});

test("an unknown triage agent is an error, and so is an orchestrator on a harness", () => {
  const list = [{ id: "main", kanban: { role: "orchestrator" }, runtime: { type: "acp", acp: { agent: "claude" } } }];
  const faults = testHome({ kanban: { triageAgent: "nobody" }, agents: { list } }).faults();
  expect(faults).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^error .*kanban.triageAgent/),
      expect.stringMatching(/^error .*kanban.role/),
    ]),
  );
});
