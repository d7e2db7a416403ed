import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const withTelegram = (telegram) => testHome({ channels: { telegram } });

test("strangers must pair unless the file says otherwise", () => {
  expect(withTelegram({ enabled: true }).config({ TELEGRAM_BOT_TOKEN: "1:a" }).accounts).toMatchObject([
    {
      connection: { channel: "telegram", accountId: "default", botToken: "1:a" },
      access: { dmPolicy: "pairing", allowFrom: [], groupPolicy: "allowlist", allowBots: false },
      historyLimit: 50,
    },
  ]);
});

test("a token in the environment connects nothing that the file does not ask for", () => {
  expect(testHome("{}").config({ TELEGRAM_BOT_TOKEN: "1:a" }).accounts).toEqual([]);
});

test("accounts inherit from their channel, but one that narrows an open policy is not left open", () => {
  const home = withTelegram({
    apiRoot: "http://bots.test/",
    dmPolicy: "open",
    allowFrom: ["*", "telegram:7"],
    accounts: { Shop: { botToken: "1:a" }, home: { botToken: "2:b", dmPolicy: "allowlist" }, old: { enabled: false } },
  });

  expect(home.faults()).toEqual([]);
  expect(home.config().accounts).toMatchObject([
    {
      connection: { accountId: "shop", apiRoot: "http://bots.test" },
      access: { dmPolicy: "open", allowFrom: ["*", "7"] },
    },
    { connection: { accountId: "home" }, access: { dmPolicy: "allowlist", allowFrom: ["7"] } },
  ]);
});

test.each([
  ["open access that is not confirmed", { dmPolicy: "open" }, "error 1 channels.telegram.dmPolicy"],
  ["an empty allowlist", { dmPolicy: "allowlist" }, "warning 1 channels.telegram.dmPolicy"],
  ["a star without open access", { allowFrom: ["*"] }, "warning 1 channels.telegram.allowFrom[0]"],
  ["a username for an id", { allowFrom: ["@ada"] }, "warning 1 channels.telegram.allowFrom[0]"],
  ["one token twice", { accounts: { work: { botToken: "1:a" } } }, "error 1 channels.telegram.accounts.work.botToken"],
  ["an account without a token", { accounts: { work: null } }, "error 1 channels.telegram.accounts.work.botToken"],
  ["an address without a scheme", { apiRoot: "bots.test" }, "error 1 channels.telegram.apiRoot"],
])("%s is reported", (_, telegram, fault) => {
  expect(withTelegram({ botToken: "1:a", ...telegram }).faults()).toEqual([fault]);
});

test("an owner is one person on one channel", () => {
  const withOwners = (...ownerAllowFrom) => testHome({ commands: { ownerAllowFrom } });
  expect(withOwners("tg:1", "Slack:U1").config().owners).toEqual(new Set(["telegram:1", "slack:U1"]));
  expect(withOwners(1, "*", "telegram:*").faults()).toEqual(
    [0, 1, 2].map((n) => `error 1 commands.ownerAllowFrom[${n}]`),
  );
});
