import { describe, expect, test } from "vitest";
import { testHome } from "../../home.fixture.ts";

const withChannels = (channels) => testHome({ channels });
const connectionsOf = (channels, env = {}) =>
  withChannels(channels)
    .config(env)
    .accounts.map(({ connection }) => connection);

const socket = { botToken: "xoxb-1", appToken: "xapp-1" };
const http = { mode: "http", botToken: "xoxb-1", signingSecret: "signing" };
const hook = { botToken: "1:a", webhookUrl: "https://bot.test/tg", webhookSecret: "hook-secret" };
const env = {
  SLACK_BOT_TOKEN: "xoxb-env",
  SLACK_APP_TOKEN: "xapp-env",
  SLACK_SIGNING_SECRET: "signing-env",
  DISCORD_BOT_TOKEN: "discord.env",
};

test("the default accounts take their tokens from the environment, and all of them are masked", () => {
  const channels = {
    telegram: hook,
    slack: { apiUrl: "http://slack.test/api" },
    discord: { apiUrl: "http://discord.test/api/v10/", dmPolicy: "open", allowFrom: ["*", "<@9>", "8"] },
  };
  expect(connectionsOf(channels, env)).toMatchObject([
    { webhook: { url: "https://bot.test/tg", secret: "hook-secret", path: "/tg" } },
    { botToken: "xoxb-env", apiUrl: "http://slack.test/api/", events: { mode: "socket", appToken: "xapp-env" } },
    { token: "discord.env", apiUrl: "http://discord.test/api", knownUserIds: ["8", "9"] },
  ]);
  expect(withChannels(channels).config(env).secrets.toSorted()).toEqual(
    ["1:a", "hook-secret", ...Object.values(env)].toSorted(),
  );
});

test("further accounts get webhook paths of their own", () => {
  const connections = connectionsOf({
    telegram: {
      ...hook,
      webhookPath: "local",
      accounts: { shop: { botToken: "2:b" }, own: { botToken: "3:c", webhookUrl: "https://other.test/own?x=1" } },
    },
    slack: { ...http, accounts: { work: { botToken: "xoxb-2" }, own: { botToken: "xoxb-3", webhookPath: "/s" } } },
  });
  expect(connections).toMatchObject([
    { webhook: { url: "https://bot.test/tg", path: "/local" } },
    { webhook: { url: "https://bot.test/tg/shop", path: "/local/shop", secret: "hook-secret" } },
    { webhook: { url: "https://other.test/own?x=1", path: "/own" } },
    { events: { path: "/slack/events" } },
    { events: { path: "/slack/events/work", signingSecret: "signing" } },
    { events: { path: "/s" } },
  ]);
});

test.each([
  [{ slack: { botToken: "xoxb-1" } }, "slack.appToken", "SLACK_APP_TOKEN is not set"],
  [{ slack: { ...socket, mode: "http" } }, "slack.signingSecret", "SLACK_SIGNING_SECRET is not set"],
  [{ slack: { ...socket, botToken: "xapp-2" } }, "slack.botToken", "belongs in appToken"],
  [{ slack: { ...socket, appToken: "xoxb-2" } }, "slack.appToken", "belongs in botToken"],
  [{ slack: { ...socket, accounts: { b: { botToken: "xoxb-2" } } } }, "slack.accounts.b.appToken", "has no"],
  [{ slack: { ...socket, accounts: { b: { ...socket, botToken: "xoxb-2" } } } }, "slack.accounts.b.appToken", "same"],
  [{ slack: { ...http, webhookPath: "https://bot.test/s" } }, "slack.webhookPath", "cannot be used"],
  [{ discord: {} }, "discord.token", "DISCORD_BOT_TOKEN is not set"],
  [{ discord: { token: "Bot abc" } }, "discord.token", "not a valid bot token"],
  [{ discord: { token: "abc", accounts: { b: { token: "abc" } } } }, "discord.accounts.b.token", "same token"],
  [{ telegram: { ...hook, webhookSecret: undefined } }, "telegram.webhookSecret", "has no webhook secret"],
  [{ telegram: { ...hook, webhookSecret: "a+b=" } }, "telegram.webhookSecret", "not a valid"],
  [{ telegram: { ...hook, webhookUrl: "https://bot.test" } }, "telegram.webhookUrl", "gateway itself"],
  [{ telegram: hook, slack: { ...http, webhookPath: "/tg/" } }, "slack.webhookPath", "same webhook path"],
  [{ slack: { ...socket, historyLimit: 501 } }, "slack.historyLimit", "0 to 500"],
  [{ slack: { ...socket, mediaMaxMb: 101 } }, "slack.mediaMaxMb", "to 100"],
])("%j is refused", (channels, key, words) => {
  expect(withChannels(channels).load().diagnostics).toMatchObject([
    { severity: "error", key: `channels.${key}`, message: expect.stringContaining(words) },
  ]);
});

test.each(["/", "/healthz", "/readyz/", "ws", "/metrics", "/v1/models", "/hooks/a", "/a/../ws"])(
  "the path %s belongs to the gateway",
  (webhookPath) => {
    expect(withChannels({ slack: { ...http, webhookPath } }).faults()).toEqual(["error 1 channels.slack.webhookPath"]);
  },
);

describe("enabled: auto", () => {
  const auto = { enabled: "auto" };

  test("is quietly off without its token", () => {
    expect(withChannels({ telegram: auto, slack: auto, discord: auto }).load()).toMatchObject({
      config: { accounts: [] },
      diagnostics: [],
    });
  });

  test("names the token that is still lacking", () => {
    expect(withChannels({ slack: auto }).load({ SLACK_BOT_TOKEN: "xoxb-1" })).toMatchObject({
      config: { accounts: [] },
      diagnostics: [{ severity: "warning", message: expect.stringContaining("SLACK_APP_TOKEN") }],
    });
  });
});

test.each([
  [{}, true],
  [{ streaming: false }, false],
  [{ streaming: "off" }, false],
  [{ streaming: "block" }, true],
  [{ streaming: { mode: "off" } }, false],
  [{ streamMode: "off" }, false],
  [{ streaming: { mode: "progress" }, streamMode: "off" }, true],
  [{ streaming: true, accounts: { default: { streamMode: "off" } } }, false],
])("with %j, streaming is %s", (keys, streaming) => {
  expect(withChannels({ discord: keys }).config(env).accounts).toMatchObject([{ streaming }]);
});

test("an account's limits win over the general ones", () => {
  const home = testHome({
    messages: { groupChat: { historyLimit: 7 } },
    channels: { slack: { historyLimit: 0, mediaMaxMb: 0.5, allowBots: true }, discord: {} },
  });
  expect(home.config(env).accounts).toMatchObject([
    { historyLimit: 0, mediaMaxBytes: 524_288, access: { allowBots: true } },
    { historyLimit: 7, mediaMaxBytes: 20_971_520, access: { allowBots: false } },
  ]);
});
