import { eventually, gate, startYard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { childRequests, family, limits } from "./children.fixture.ts";
import { withAgents } from "./home.fixture.ts";
import { answer, call, never, said, spawn, taskOf, useTool } from "./scripts.ts";

describe("the limits on children", () => {
  test("a child that calls sessions_spawn unoffered is refused", async () => {
    await using yard = await startYard({
      script: family((_, request) => request.lastToolResult ?? spawn("grandchild")),
    });
    yard.user(1).says("spawn child");
    await yard.idle();

    expect(childRequests(yard).map(taskOf)).toEqual(["child", "child"]);
    expect(yard.user(1).received().at(-1)).toContain("maxSpawnDepth is 1");
  });

  test("fan-out is capped, and children beyond the slots wait their turn", async () => {
    const held = gate();
    await using yard = await startYard({
      config: limits({ maxChildrenPerAgent: 3, maxConcurrent: 2 }),
      script: family((task) => held.opened.then(() => task)),
    });
    yard.user(1).says("spawn a b c d");
    await yard.user(1).sees("Started.");
    await eventually("two children", () => childRequests(yard).length === 2);

    expect(await yard.call("runs.list", { status: "queued" })).toMatchObject([{ label: "c" }]);
    expect(await useTool(yard, 1, "sessions_spawn", { task: "e" })).toContain("maxChildrenPerAgent");
    held.open();
    await yard.idle();
    expect(childRequests(yard).map(said).sort()).toEqual(["a", "b", "c"]);
  });

  test("another agent needs allowAgents, and then works under its own model and policy", async () => {
    await using yard = await startYard({
      script: answer,
      config: withAgents({
        main: { subagents: { allowAgents: ["ops"] } },
        ops: { tools: { allow: ["read"] } },
        vault: {},
      }),
    });

    expect(await useTool(yard, 1, "sessions_spawn", { task: "t", agentId: "vault" })).toContain(
      "You may spawn: main, ops",
    );
    expect(await useTool(yard, 1, "sessions_spawn", { task: "t", agentId: "Ops" })).toContain("agent:ops:subagent:");
    await yard.idle();
    expect(childRequests(yard)).toMatchObject([{ model: "ops", tools: ["read"] }]);
  });

  test("the model cannot choose a dearer model or a longer time than the operator did", async () => {
    await using yard = await startYard({
      config: limits({ model: "stub/cheap", runTimeoutSeconds: 2 }),
      script: family(() => never),
    });
    await useTool(yard, 1, "sessions_spawn", { task: "t", model: "stub/m", runTimeoutSeconds: 9999 });
    await yard.user(1).sees("timed out after 2 s");

    expect(childRequests(yard).map((request) => request.model)).toEqual(["cheap"]);
  });

  test("spawning in a circle runs into the tree's one budget", async () => {
    await using yard = await startYard({
      config: limits({}, { budget: { run: { steps: 7 } } }),
      script: family(
        () => "again",
        (request) => (request.lastToolResult ? "Started." : spawn("more")),
      ),
    });
    yard.user(1).says("spawn first");
    await yard.idle();

    expect(yard.model.requests).toHaveLength(7);
    expect(yard.user(1).received().join()).toContain("budget of 7 steps");
  });

  test("cancelling a finished turn stops all that it left running, for good", async () => {
    await using yard = await startYard({
      config: limits({ maxSpawnDepth: 2 }),
      script: family((task, request) =>
        task === "inner" || request.lastToolResult ? never : call("sessions_spawn", { task: "inner" }),
      ),
    });
    const ada = yard.user(1);
    ada.says("spawn outer");
    await ada.sees("Started.");
    await eventually("both children to hang", () => childRequests(yard).length === 3);
    const root = (await yard.call("runs.list", {})).find((run) => run.parentId === null)!;

    expect((await yard.call("runs.cancel", { id: root.id })).cancelled).toHaveLength(2);
    await yard.restart();
    await yard.idle();
    expect(yard.model.requests).toHaveLength(5);
    expect(ada.received()).toEqual(["Started.", expect.stringMatching(/"outer"[^]*cancelled/)]);
  });
});
