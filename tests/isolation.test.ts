import { existsSync } from "node:fs";
import { join } from "node:path";
import { startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { bindUser, put, reconfigure, withAgents } from "./home.fixture.ts";
import { answer, asked, isWake, said, useTool } from "./scripts.ts";

const twoAgents = (ops = {}, rest = {}) =>
  startYard({
    script: answer,
    config(config, yard) {
      withAgents({ ops })(config, yard);
      Object.assign(config, { bindings: [bindUser("ops", 2)] }, rest);
    },
  });

async function requestOf(yard: Yard, userId: number, text: string) {
  yard.user(userId).says(text);
  return asked(yard, (request) => said(request) === text);
}

describe("each agent", () => {
  test("has its own workspace, model, tool policy and time zone", async () => {
    await using yard = await twoAgents({ tools: { deny: ["write"] }, userTimezone: "Asia/Tokyo" });
    for (const id of ["main", "ops"]) put(yard.workspace(id), "SOUL.md", `soul of ${id}`);

    const [main, ops] = [await requestOf(yard, 1, "to main"), await requestOf(yard, 2, "to ops")];

    expect([main.model, ops.model]).toEqual(["m", "ops"]);
    expect([main, ops].map((request) => request.system.match(/soul of \w+/g))).toEqual([
      ["soul of main"],
      ["soul of ops"],
    ]);
    expect([main, ops].map((request) => request.lastUserText.includes("Asia/Tokyo"))).toEqual([false, true]);
    expect([main, ops].map((request) => request.tools.includes("write"))).toEqual([true, false]);
    expect(await useTool(yard, 2, "write", { path: "file", content: "x" })).toContain("policy does not allow");
    expect(existsSync(join(yard.workspace("ops"), "file"))).toBe(false);
    expect(await useTool(yard, 1, "read", { path: join(yard.workspace("ops"), "SOUL.md") })).not.toContain("soul of");
  });

  test("may have a key of its own, or have the shared one withheld", async () => {
    await using yard = await startYard({
      script: answer,
      env: { STUB_KEY: "the-shared-key" },
      config(config, yard) {
        withAgents({ ops: {}, guest: { sharedKeys: false } })(config, yard);
        config.models.providers.stub.apiKey = "${STUB_KEY}";
        config.bindings = [bindUser("ops", 2), bindUser("guest", 3)];
        put(yard.home, "agents/ops/agent/.env", "STUB_KEY=the-key-of-ops\n");
      },
    });
    for (const id of [1, 2, 3]) yard.user(id).says("hello");
    await yard.idle();

    const keys = Object.fromEntries(yard.model.requests.map((request) => [request.model, request.apiKey]));
    expect(keys).toEqual({ m: "the-shared-key", ops: "the-key-of-ops" });
    expect(yard.user(3).received()).toEqual([expect.stringContaining("sharedKeys")]);
  });
});

test("a person's prompt and tools hold their own memory, and nobody else's", async () => {
  await using yard = await twoAgents({}, { commands: { ownerAllowFrom: ["telegram:1"] } });
  put(yard.workspace(), "MEMORY.md", "memory of the owner");
  put(yard.workspace(), "people/telegram-3/MEMORY.md", "memory of three");
  const memoriesOf = async (id: number) => (await requestOf(yard, id, `from ${id}`)).system.match(/memory of [a-z ]+/g);

  expect(await memoriesOf(1)).toEqual(["memory of the owner"]);
  expect(await memoriesOf(3)).toEqual(["memory of three"]);
  expect(await memoriesOf(4)).toBeNull();
  expect(await useTool(yard, 4, "read", { path: "MEMORY.md" })).toContain("people/telegram-4/");
  expect(await useTool(yard, 4, "read", { path: "people/telegram-3/MEMORY.md" })).not.toContain("memory of");
});

describe("session tools", () => {
  const keysSeenBy = async (yard: Yard, userId: number) =>
    (await useTool(yard, userId, "sessions_list")).match(/agent:[\w:-]+/g)?.sort();

  test("by default reach this session and its children, and no other agent", async () => {
    await using yard = await twoAgents();
    await Promise.all([requestOf(yard, 2, "private of two"), requestOf(yard, 3, "private of three")]);
    const { childSessionKey } = JSON.parse(await useTool(yard, 1, "sessions_spawn", { task: "my own task" }));
    await yard.idle();

    expect(await keysSeenBy(yard, 1)).toEqual([childSessionKey, "agent:main:telegram:direct:1"]);
    expect(await useTool(yard, 1, "sessions_history", { sessionKey: childSessionKey })).toContain("re: my own task");
    expect(JSON.parse(await useTool(yard, 1, "agents_list")).agents).toMatchObject([{ id: "main" }]);
    expect(await useTool(yard, 1, "sessions_send", { agentId: "ops", message: "hi" })).toContain("not allowed");
    expect(await useTool(yard, 3, "sessions_history", { sessionKey: childSessionKey })).toContain("No session");
    expect(JSON.parse(await useTool(yard, 3, "subagents"))).toEqual({ runs: [] });
  });

  test("never reach another person's session, however wide the settings", async () => {
    const tools = { sessions: { visibility: "all" }, agentToAgent: { enabled: true, allow: ["*"] } };
    await using yard = await twoAgents({}, { tools });
    await Promise.all([requestOf(yard, 2, "private of two"), requestOf(yard, 3, "private of three")]);

    expect(await keysSeenBy(yard, 1)).toEqual(["agent:main:telegram:direct:1"]);
    for (const sessionKey of ["agent:ops:telegram:direct:2", "agent:main:telegram:direct:3"]) {
      expect(await useTool(yard, 1, "sessions_history", { sessionKey })).toContain("No session");
      expect(await useTool(yard, 1, "sessions_send", { sessionKey, message: "hi" })).toContain("No session");
    }
  });

  test("cross to another agent where the operator allows it, and its answer comes back once", async () => {
    await using yard = await twoAgents({}, { tools: { agentToAgent: { enabled: true, allow: ["main", "ops"] } } });
    const { sessionKey } = JSON.parse(await useTool(yard, 1, "sessions_send", { agentId: "ops", message: "status?" }));
    await yard.idle();

    const relayed = yard.model.requests.filter((request) => request.model === "ops");
    expect(relayed.map(said)).toEqual(["status?"]);
    expect(relayed[0]?.tools).not.toContain("sessions_send");
    expect(yard.model.requests.filter(isWake)).toHaveLength(1);
    expect(yard.user(1).received()).toEqual(["used", "re: re: status?"]);

    expect(await useTool(yard, 1, "sessions_history", { sessionKey })).toContain("No session");
    await reconfigure(yard, (config) => Object.assign(config.tools as object, { sessions: { visibility: "all" } }));
    expect(await useTool(yard, 1, "sessions_history", { sessionKey })).toContain("re: status?");
  });
});
