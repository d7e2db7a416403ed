import { expect, test } from "vitest";
import { bySubject, direct, openClawHome, says, TOKEN } from "../home.fixture.ts";

test("OpenClaw's defaults are written out, and the unsafe one gets a warning", async () => {
  using old = openClawHome({ "openclaw.json": {} });
  const warnings = bySubject((await old.run()).warnings);

  expect(old.settings().session).toEqual({ dmScope: "main", groupScope: "per-group" });
  expect(old.config().router.resolve(direct("1")).sessionKey).toBe("agent:main:main");
  expect(warnings).toMatchObject({
    "session.dmScope": says("shares one history"),
    "the agent main": says("no model"),
  });
});

test("what was set unsafely is kept, with a warning", async () => {
  const telegram = { botToken: TOKEN, dmPolicy: "open", allowFrom: ["*"], groupPolicy: "open" };
  const agents = { list: [{ id: "main", tools: { exec: { security: "full", ask: "off" } } }] };
  using old = openClawHome({ "openclaw.json": { agents, channels: { telegram }, session: { dmScope: "per-peer" } } });
  const warnings = bySubject((await old.run()).warnings);

  expect(warnings).toMatchObject({
    "channels.telegram.dmPolicy": says("anyone"),
    "channels.telegram.groupPolicy": says("any group"),
    "tools.exec.mode": says("without approval"),
  });
  expect(warnings).not.toHaveProperty(["session.dmScope"]);
});

test.each([
  [{ list: [{ id: "a" }, { id: "b" }] }, "a"],
  [{ entries: { a: {}, b: { default: true } }, list: [{ id: "c", default: true }] }, "b"],
  [{ ownership: "explicit", defaults: { systemAgent: { agentId: "B" } }, entries: { a: {}, b: {} } }, "b"],
])("the default agent of %j is %s, and main exists where it is bound", async (agents, expected) => {
  using old = openClawHome({ "openclaw.json": { agents, bindings: [{ agentId: "main", match: direct("2") }] } });
  await old.run();
  expect(["1", "2"].map((id) => old.config().router.resolve(direct(id)).agentId)).toEqual([expected, "main"]);
});

test("a further Telegram account without a binding keeps its direct chats apart", async () => {
  const accounts = { default: { botToken: TOKEN }, Shop: { botToken: `1${TOKEN}` }, ops: { botToken: `2${TOKEN}` } };
  const bindings = [{ agentId: "ops", match: { channel: "telegram", accountId: "ops" } }];
  using old = openClawHome({ "openclaw.json": { channels: { telegram: { accounts } }, bindings } });
  await old.run();

  const keyOn = (accountId: string) => old.config().router.resolve(direct("1", { accountId })).sessionKey;
  expect(["default", "shop", "ops"].map(keyOn)).toEqual([
    "agent:main:main",
    "agent:main:telegram:shop:direct:1",
    "agent:ops:main",
  ]);
});

test("what cannot move is named by its place in OpenClaw's file, and lets nobody further in", async () => {
  const guilds = {
    1: { roles: ["9"] },
    2: { roles: ["9"], users: ["5"] },
    3: { slug: "x", channels: { 4: { tools: {} } } },
  };
  using old = openClawHome({
    "openclaw.json": {
      agents: {
        list: [
          { id: "main", default: true },
          { id: "work", novel: 1 },
        ],
      },
      bindings: [
        { agentId: "work", match: { channel: "signal" } },
        { agentId: "work", match: { channel: "telegram", novel: "x" } },
        { agentId: "gone", match: { channel: "telegram" } },
        { agentId: "work", match: direct("1"), acp: {} },
      ],
      gateway: { bind: "tailnet", auth: { mode: "password", password: "a-gateway-password" } },
      plugins: { entries: { voice: { enabled: true } } },
      tools: { byProvider: { openai: { deny: ["exec"] } }, toolsBySender: { "telegram:1": { novel: 1 } } },
      channels: { discord: { enabled: false, guilds }, telegram: { botToken: "not a token", dmPolicy: "open" } },
    },
  });
  const report = await old.run();

  expect(bySubject(report.leftBehind)).toMatchObject({
    "agents.list[1].novel": "Switchyard has no such setting.",
    "bindings[0]": says("no signal channel"),
    "bindings[1]": says("novel"),
    "bindings[2]": says('no agent "gone"'),
    "bindings[3].acp": says("no such setting"),
    "gateway.bind": says("tailnet"),
    "plugins.entries.voice": says("no plugins"),
    "channels.telegram.dmPolicy": says("anyone"),
  });
  expect(bySubject(report.warnings)).toMatchObject({
    "tools.byProvider": says("no longer holds"),
    "channels.telegram": says("not a valid"),
    "channels.discord.guilds.1": says("switched off"),
  });
  expect(old.settings().bindings).toEqual([{ agentId: "work", match: direct("1") }]);
  expect(old.settings().channels.discord.guilds).toEqual({
    1: { enabled: false },
    2: { users: ["5"] },
    3: { channels: { 4: { enabled: false } } },
  });
  expect(old.config().accounts).toEqual([]);
  expect(old.read("switchyard.yaml") + old.read(".env")).not.toContain("a-gateway-password");
});
