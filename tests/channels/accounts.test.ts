import {
  eventually,
  startDiscordPlatform,
  startSlackPlatform,
  startTelegramPlatform,
  startYard,
  type Yard,
} from "@switchyard/testkit";
import { expect, test } from "vitest";
import { reconfigure, withAgents } from "../home.fixture.ts";
import { answer } from "../scripts.ts";
import { sees, texts } from "./stage.ts";

const statesOf = async (yard: Yard) =>
  Object.fromEntries((await yard.call("status", {})).channels.map(({ channel, state }) => [channel, state]));

test("an account that lacks an intent is named with its remedy, the others serve, and a change restarts only it", async () => {
  await using slack = await startSlackPlatform();
  await using discord = await startDiscordPlatform();
  const refusal = discord.refuseIntent();
  await using yard = await startYard({
    script: answer,
    config: (config) => Object.assign(config.channels, { slack: slack.config(), discord: discord.config() }),
  });
  await eventually("the accounts to settle", async () => {
    const states = await statesOf(yard);
    return states.discord === "stopped" && states.slack === "receiving" && states.telegram === "receiving";
  });
  expect((await yard.cli("status")).stdout).toMatch(/discord[^]*Message Content/i);
  slack.direct("ada").say("one");
  yard.user(1).says("two");
  await Promise.all([sees(slack.direct("ada"), "re: one"), yard.user(1).sees("re: two")]);

  refusal.lift();
  await reconfigure(yard, (config) => (config.channels.discord = { ...discord.config(), historyLimit: 5 }));
  await eventually("readiness", async () => (await yard.call("status", {})).ready);
  expect(yard.log().match(/Receiving as/g)).toHaveLength(3);
});

test("a role chooses the agent on Discord, and anyone in the conversation can stop it", async () => {
  await using discord = await startDiscordPlatform();
  const roles = [discord.giveRole("ada")];
  await using yard = await startYard({
    script: ({ model }) => (model === "ops" ? new Promise<never>(() => {}) : `from ${model}`),
    config(config, itself) {
      withAgents({ ops: {} })(config, itself);
      config.channels.discord = discord.config();
      config.bindings = [{ agentId: "ops", match: { channel: "discord", guildId: discord.guildId, roles } }];
    },
  });
  await eventually("readiness", async () => (await yard.call("status", {})).ready);
  discord.group.say("hang", { mention: true });
  discord.group.say("hello", { mention: true, from: "bob" });
  await sees(discord.group, "from m");
  discord.group.command("/stop", "bob");
  await sees(discord.group, "Stopped.");

  expect(await yard.call("runs.list", { status: "cancelled" })).toMatchObject([{ agentId: "ops" }]);
});

test("a Telegram webhook is served on the gateway's port, and only with its secret", async () => {
  let origin = "";
  await using telegram = await startTelegramPlatform({ webhook: { gatewayUrl: () => origin } });
  await using yard = await startYard({
    script: answer,
    config: (config) => (config.channels.telegram = telegram.config()),
  });
  origin = yard.gateway.url;
  await telegram.connected();
  const ada = telegram.direct("ada");
  ada.say("one", { twice: true });
  await sees(ada, "re: one");

  const { pathname } = new URL(String(telegram.config().webhookUrl));
  const statusAt = async (path: string) => (await fetch(origin + path, { method: "POST", body: "{}" })).status;
  expect([await statusAt(pathname), await statusAt("/elsewhere")]).toEqual([401, 404]);
  await yard.idle();
  expect(texts(ada)).toEqual(["re: one"]);
});

test("a group that becomes a supergroup keeps its rules, its agent and its history", async () => {
  await using yard = await startYard({
    script: ({ model, messages }) => `${model} with ${messages.length}`,
    config(config, itself) {
      withAgents({ ops: {} })(config, itself);
      config.channels.telegram.groups = { "-55": { requireMention: false, systemPrompt: "Speak like a guard." } };
      config.bindings = [{ agentId: "ops", match: { channel: "telegram", peer: { kind: "group", id: "-55" } } }];
    },
  });
  const from = { id: 1, is_bot: false, first_name: "Ada" };
  const group = yard.bot.group(-55, "group");
  group.post({ from, text: "one" });
  await yard.idle();
  yard.bot.migrate(group, -100_777, from).post({ from, text: "two" });
  await yard.idle();

  expect(yard.bot.calls("sendMessage").map((sent) => [String(sent.chat_id), sent.text])).toEqual([
    ["-55", "ops with 1"],
    ["-100777", "ops with 3"],
  ]);
  expect(yard.model.requests.at(-1)?.system).toContain("Speak like a guard.");
});
