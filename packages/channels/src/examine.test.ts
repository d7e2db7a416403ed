import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Connection, SlackConnection, TelegramConnection } from "@switchyard/protocol";
import { SLACK, serve, startDiscordPlatform, startSlack, startTelegram } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { examineAccount } from "./examine.ts";
import { SCOPES_BY_PURPOSE } from "./slack/examine.ts";

const TOKEN = "700100:a-telegram-token";

async function problems(connection: Connection, { servesGroups = true, timeoutMs = 20_000 } = {}) {
  const { verdicts } = await examineAccount(connection, { servesGroups, timeoutMs });
  return verdicts.filter(({ remedy }) => remedy).map(({ level, message, remedy }) => `${level}: ${message} ${remedy}`);
}

const telegramAt = (apiRoot: string): TelegramConnection => ({
  channel: "telegram",
  accountId: "a",
  botToken: TOKEN,
  apiRoot,
});
const slackAt = (apiUrl: string): SlackConnection => ({
  channel: "slack",
  accountId: "a",
  botToken: SLACK.botToken,
  apiUrl,
  events: { mode: "socket", appToken: SLACK.appToken },
});
const discordAt = (apiUrl: string, token: string): Connection => ({
  channel: "discord",
  accountId: "a",
  token,
  apiUrl,
  knownUserIds: [],
});

test("Telegram: the token, privacy mode, and a webhook that is in the way", async () => {
  await using telegram = await startTelegram();
  const connection = telegramAt(telegram.url);
  expect(await problems(connection)).toEqual([expect.stringMatching(/^error: The token was refused.*@BotFather/)]);

  const bot = telegram.bot(TOKEN);
  expect((await examineAccount(connection, { servesGroups: true, timeoutMs: 20_000 })).botName).toBe(
    `@${bot.username}`,
  );
  expect(await problems(connection)).toEqual([]);

  bot.hasPrivacyMode = true;
  expect(await problems(connection)).toEqual([expect.stringMatching(/^warning: Privacy mode.*\/setprivacy/)]);
  bot.canJoinGroups = false;
  expect(await problems(connection)).toEqual([expect.stringMatching(/^warning: .*\/setjoingroups/)]);
  const direct = { servesGroups: false };
  expect(await problems(connection, direct)).toEqual([]);

  bot.webhookUrl = "https://other.example/secret-path";
  const [conflict] = await problems(connection, direct);
  expect(conflict).toMatch(/^error: The bot has a webhook at other.example, .*deleteWebhook/);
  expect(conflict).not.toContain("secret-path");
  const hooked = (url: string) => ({ ...connection, webhook: { url, secret: "s", path: "/" } });
  expect(await problems(hooked("https://ours.example/"), direct)).toEqual([
    expect.stringMatching(/^warning: .*replaces/),
  ]);
  expect(await problems(hooked(bot.webhookUrl), direct)).toEqual([]);
});

test("Telegram: a webhook of ours that it cannot deliver to", async () => {
  const url = "https://ours.example/";
  const server = await serve((request, _body, response) => {
    const info = { url, pending_update_count: 3, last_error_message: "Connection refused" };
    const result = request.url?.endsWith("getMe") ? { username: "bot" } : info;
    response.end(JSON.stringify({ ok: true, result }));
  });
  onTestFinished(() => server.close());
  const connection = { ...telegramAt(server.url), webhook: { url, secret: "s", path: "/" } };
  expect(await problems(connection, { servesGroups: false })).toEqual([
    expect.stringMatching(/^error: .*\(Connection refused\). Waiting: 3/),
  ]);
});

test("Slack: each token and the scopes, without a socket", async () => {
  await using slack = await startSlack();
  const connection = slackAt(slack.apiUrl);
  expect(await problems(connection)).toEqual([]);
  expect(slack.calls.map(({ method }) => method).sort()).toEqual(["apps.connections.open", "auth.test"]);

  slack.scopes.delete("files:write");
  expect(await problems(connection)).toEqual([
    expect.stringMatching(/^warning: .*cannot send files\. Add files:write /),
  ]);
  slack.scopes.delete("chat:write");
  expect(await problems(connection)).toEqual([expect.stringMatching(/^error: .*Add chat:write, files:write /)]);

  const swapped = {
    ...connection,
    botToken: SLACK.appToken,
    events: { mode: "socket", appToken: SLACK.botToken } as const,
  };
  expect(await problems(swapped)).toEqual([
    expect.stringMatching(/^error: Slack refused botToken.*xoxb-/),
    expect.stringMatching(/^error: Slack refused appToken.*xapp-/),
  ]);
});

test("Slack: the scopes that are looked for are the manifest's", () => {
  const manifest = parse(readFileSync(join(import.meta.dirname, "../../../config/slack-manifest.yaml"), "utf8"));
  expect(new Set(Object.values(SCOPES_BY_PURPOSE).flat())).toEqual(new Set(manifest.oauth_config.scopes.bot));
});

test("Discord: the token and the intent, without identifying", async () => {
  await using discord = await startDiscordPlatform();
  const { apiUrl, token, gateway } = discord.server;
  expect(await problems(discordAt(apiUrl, token))).toEqual([]);
  expect(await problems(discordAt(apiUrl, "wrong"))).toEqual([expect.stringMatching(/^error: .*401.*Reset Token/)]);
  discord.refuseIntent();
  expect(await problems(discordAt(apiUrl, token))).toEqual([
    expect.stringMatching(/^error: The Message Content intent is off/),
  ]);
  expect(gateway.attempts).toBe(0);
});

test.each([
  { server: "is silent", timeoutMs: 50, says: /did not answer in time/, page: undefined },
  { server: "shows a web page", timeoutMs: 20_000, says: /HTTPS_PROXY/, page: "<html>Sign in</html>" },
])("a server that $server is one error for each account", async ({ timeoutMs, says, page }) => {
  const server = await serve((_request, _body, response) => {
    if (page) response.end(page);
  });
  onTestFinished(() => server.close());
  for (const connection of [telegramAt(server.url), slackAt(`${server.url}/`), discordAt(server.url, TOKEN)]) {
    const found = await problems(connection, { timeoutMs });
    expect(found).toEqual([expect.stringMatching(says)]);
    for (const token of [TOKEN, SLACK.botToken, SLACK.appToken]) expect(found[0]).not.toContain(token);
  }
});
