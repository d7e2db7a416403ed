import { readFileSync } from "node:fs";
import { eventually, gate, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { bindUser, reconfigure, withAgents } from "./home.fixture.ts";
import { answer, asked } from "./scripts.ts";

const configStatus = async (yard: Yard) => (await yard.call("status", {})).config;

test.each([
  ["an unknown key", (good: string) => `${good}bindigns: []\n`, /bindings/],
  ["an unset variable", (good: string) => good.replace("stub-key-for-tests", "${UNSET_KEY}"), /UNSET_KEY/],
  ["a binding to an unknown agent", (good: string) => good.replace("agentId: ops", "agentId: opps"), /ops/],
  ["a half-written file", (good: string) => `${good}session: { dmScope: [`, /./],
  ["an emptied file", () => "", /./],
])("after %s the last good configuration serves, across a restart too", async (_, spoil, remedy) => {
  await using yard = await startYard({
    script: ({ model }) => `from ${model}`,
    config(config, itself) {
      withAgents({ ops: {} })(config, itself);
      config.bindings = [bindUser("ops", 1)];
    },
  });
  const good = readFileSync(yard.configFile, "utf8");
  yard.writeConfig(spoil(good));
  await eventually("the edit to be refused", async () => (await configStatus(yard)).serving === "last-good");
  await yard.crash();
  await yard.start();

  yard.user(1).says("hello");
  await yard.user(1).sees("from ops");
  const { serving, diagnostics } = await configStatus(yard);
  expect(serving).toBe("last-good");
  expect(diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
    { file: yard.configFile, line: expect.any(Number), remedy: expect.stringMatching(remedy) },
  ]);
  expect((await yard.cli("config", "check")).code).toBe(78);

  yard.writeConfig(good);
  await eventually("the mended file to serve", async () => (await configStatus(yard)).serving === "file");
});

test("a turn outlasts a change of bindings and senders, and the next messages meet the new rules", async () => {
  const held = gate();
  await using yard = await startYard({
    script: ({ model }) => held.opened.then(() => `from ${model}`),
    config(config, itself) {
      withAgents({ ops: {} })(config, itself);
      Object.assign(config.channels.telegram, { dmPolicy: "allowlist", allowFrom: [1, 2] });
    },
  });
  const [ada, bob] = [yard.user(1), yard.user(2)];
  ada.says("before");
  ada.says("queued before");
  await eventually("one turn to wait", async () => (await yard.call("status", {})).runs.queued === 1);
  await asked(yard);
  const connections = yard.bot.calls("getMe").length;

  await reconfigure(yard, (config) => {
    config.channels.telegram.allowFrom = [2];
    config.bindings = [bindUser("ops", 2)];
    config.gateway.port = 18_999;
  });
  ada.says("after");
  bob.says("after");
  held.open();
  await yard.idle();

  expect([ada.received(), bob.received()]).toEqual([["from m"], ["from ops"]]);
  expect(yard.bot.calls("getMe")).toHaveLength(connections);
  expect((await configStatus(yard)).needsRestart).toEqual(["gateway.port"]);
});

test("a wrong bot token is named, and mending it connects without a restart", async () => {
  await using yard = await startYard({
    script: answer,
    config: (config) => (config.channels.telegram.botToken = "700100:not-the-right-token"),
  });
  const channel = async () => (await yard.call("status", {})).channels[0];
  await eventually("the account to stop", async () => (await channel())?.state === "stopped");
  expect((await channel())?.problem).toContain("botToken");

  yard.configure((config) => (config.channels.telegram.botToken = yard.bot.token));
  yard.user(1).says("hello");
  await yard.user(1).sees("re: hello");
});

test("bindings that name no account or can never win are warnings, which stop nothing", async () => {
  await using yard = await startYard({
    config(config, itself) {
      withAgents({ ops: {} })(config, itself);
      const lost = { agentId: "ops", match: { channel: "telegram", accountId: "missing" } };
      config.bindings = [bindUser("main", 1), bindUser("ops", 1), lost];
    },
  });

  const { serving, diagnostics } = await configStatus(yard);
  expect(serving).toBe("file");
  expect(diagnostics).toMatchObject([
    { severity: "warning", key: expect.stringContaining("bindings[1]") },
    { severity: "warning", key: expect.stringContaining("bindings[2]") },
  ]);
  expect((await yard.cli("config", "check")).code).toBe(0);
});

test("a message queued for an agent that is then removed gets a reason, not another agent", async () => {
  const held = gate();
  await using yard = await startYard({
    script: ({ model }) => held.opened.then(() => `from ${model}`),
    config(config, itself) {
      withAgents({ ops: {} })(config, itself);
      config.bindings = [bindUser("ops", 1)];
    },
  });
  const ada = yard.user(1);
  ada.says("one");
  ada.says("two");
  await eventually("one turn to wait", async () => (await yard.call("status", {})).runs.queued === 1);
  await asked(yard);
  await reconfigure(yard, (config) => {
    config.bindings = [];
    delete config.agents.list;
  });
  held.open();
  await yard.idle();

  expect(ada.received()).toEqual(["from ops", expect.stringContaining('"ops" is no longer in the configuration')]);
});
