import { expect, test } from "vitest";
import { testHome } from "../../home.fixture.ts";

const env = { TELEGRAM_BOT_TOKEN: "1:a", SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xapp-1", DISCORD_BOT_TOKEN: "d" };
const accessOf = (file) => testHome(file).config(env).accounts[0].access;

test.each([
  ["telegram", ["tg:1", "Telegram: 2", "user:3"], ["1", "2", "3"]],
  ["slack", ["u01a", "slack:U02B", "user:w03c", "<@U04D|ada>"], ["U01A", "U02B", "W03C", "U04D"]],
  ["discord", ["discord:1", "user:2", "<@3>", "<@!4>", "discord:user:5"], ["1", "2", "3", "4", "5"]],
])("%s ids lose their prefixes", (channel, allowFrom, bare) => {
  const file = { channels: { [channel]: { allowFrom } } };
  expect(accessOf(file).allowFrom).toEqual(bare);
  expect(testHome(file).faults(env)).toEqual([]);
});

test("a Telegram group or topic takes what it leaves out from the * beside it", () => {
  const { places } = accessOf(`
agents: { entries: { main: { default: true }, ops: } }
channels:
  telegram:
    groups:
      "*": { requireMention: false, allowFrom: [7], systemPrompt: Be brief. }
      -1001234567890123456:
        requireMention: true
        topics:
          "*": { agentId: Ops }
          5: { enabled: false }
`);
  const group = places.inner.get("-1001234567890123456");

  expect(places.listedIn).toBe("channels.telegram.groups");
  expect(group).toMatchObject({
    setting: "channels.telegram.groups.-1001234567890123456",
    requireMention: true,
    systemPrompt: "Be brief.",
    senders: { ids: ["7"], setting: "channels.telegram.groups.*.allowFrom" },
    listedIn: undefined,
  });
  expect(group?.inner.get("5")).toMatchObject({ enabled: false, agentId: "ops" });
});

test("a Discord guild refuses other channels only if it lists some", () => {
  const { places } = accessOf(`
channels:
  discord:
    groupPolicy: open
    guilds:
      1234567890123456789: { users: [9876543210987654321], channels: { "#General": { allow: false }, 42: } }
      2:
`);
  const guild = places.inner.get("1234567890123456789");

  expect(places).toMatchObject({ listedIn: undefined, senders: undefined, requireMention: true });
  expect(guild).toMatchObject({
    senders: { ids: ["9876543210987654321"] },
    listedIn: "channels.discord.guilds.1234567890123456789.channels",
  });
  expect([...guild!.inner.keys()].toSorted()).toEqual(["42", "general"]);
  expect(guild?.inner.get("general")?.enabled).toBe(false);
  expect(places.inner.get("2")?.listedIn).toBeUndefined();
});

test("Slack's names are lower-cased and its ids are not, and settings are named as written", () => {
  const channels = { C012AB3CD: {}, c099zz9zz: {}, "#Ops": {}, G2reviews: {} };
  const work = { botToken: "xoxb-2", appToken: "xapp-2", requireMention: false };
  const access = accessOf({ channels: { Slack: { channels, accounts: { Work: work } } } });

  expect([...access.places.inner.keys()]).toEqual(["C012AB3CD", "C099ZZ9ZZ", "ops", "g2reviews"]);
  expect(access).toMatchObject({
    setting: "channels.Slack.accounts.Work",
    places: { requireMention: false, senders: undefined, listedIn: "channels.Slack.channels" },
  });
});

test.each([
  [{}, { ids: [], setting: "channels.telegram.groupAllowFrom" }],
  [{ allowFrom: [1] }, { ids: ["1"], setting: "channels.telegram.allowFrom" }],
  [{ allowFrom: ["*"] }, { ids: [], setting: "channels.telegram.allowFrom" }],
  [
    { allowFrom: [1], groupAllowFrom: ["*"] },
    { ids: ["*"], setting: "channels.telegram.groupAllowFrom" },
  ],
  [{ groupPolicy: "open", allowFrom: [1] }, undefined],
  [
    { groupPolicy: "open", groupAllowFrom: ["tg:2"] },
    { ids: ["2"], setting: "channels.telegram.groupAllowFrom" },
  ],
])("with %j, Telegram's groups hear %j", (telegram, senders) => {
  expect(accessOf({ channels: { telegram } }).places.senders).toEqual(senders);
});

test.each([
  ["telegram", { groups: { "-1": {} } }, "warning", "groups"],
  ["telegram", { allowFrom: [1], groups: { 1001: {} } }, "warning", "groups.1001"],
  ["telegram", { allowFrom: [1], groups: { "-1": { skills: [] } } }, "warning", "groups.-1.skills"],
  [
    "telegram",
    { allowFrom: [1], groups: { "-1": { topics: { 5: { agentId: "x" } } } } },
    "error",
    "groups.-1.topics.5.agentId",
  ],
  ["slack", { allowFrom: ["bob"] }, "warning", "allowFrom[0]"],
  ["slack", { channels: { ops: { users: [] } } }, "warning", "channels.ops.users"],
  ["slack", { channels: { ops: {}, "#ops": {} } }, "error", "channels.#ops"],
  ["slack", { dm: { groupEnabled: true } }, "warning", "dm.groupEnabled"],
  ["discord", { allowFrom: ["telegram:1"] }, "warning", "allowFrom[0]"],
  ["discord", { guilds: { friends: {} } }, "warning", "guilds.friends"],
  ["discord", { dmPolicy: "open" }, "error", "dmPolicy"],
])("%s with %j gives a %s", (channel, keys, severity, key) => {
  expect(testHome({ channels: { [channel]: keys } }).faults(env)).toEqual([`${severity} 1 channels.${channel}.${key}`]);
});
