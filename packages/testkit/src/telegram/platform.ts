// The Telegram stand-in as a platform of the conformance suite.
import type { Fault, Platform } from "../platform.ts";
import { eventually } from "../support.ts";
import type { TelegramBot } from "./bot.ts";
import { anyOf } from "./faults.ts";
import { PEOPLE, PlatformChat } from "./platform-chat.ts";
import { startTelegram } from "./server.ts";

export interface TelegramPlatform extends Platform {
  readonly bot: TelegramBot;
}

export interface TelegramPlatformOptions {
  /** Receive by webhook. `gatewayUrl` gives the gateway's loopback origin, and is asked before each delivery. */
  webhook?: { gatewayUrl: () => string };
}

const TOKEN = "700200:platform-bot-token-for-tests";
const WEBHOOK = { webhookUrl: "https://yard.example/telegram-webhook", webhookSecret: "webhook-secret-for-tests" };
const GROUP_ID = -1_005_000_001;
const UNLISTED_GROUP_ID = -1_005_000_002;

export async function startTelegramPlatform({ webhook }: TelegramPlatformOptions = {}): Promise<TelegramPlatform> {
  const server = await startTelegram();
  const bot = server.bot(TOKEN);
  bot.webhook.upstream = webhook?.gatewayUrl;

  const directChatOf = (someone: "ada" | "bob"): PlatformChat =>
    new PlatformChat(bot, bot.user(PEOPLE[someone].id, PEOPLE[someone].first_name), someone);
  const directChats = { ada: directChatOf("ada"), bob: directChatOf("bob") };
  const forum = bot.group(GROUP_ID);
  // The first id belongs to the General topic.
  forum.post({ from: PEOPLE.ada, new_chat_members: [bot.from] });
  bot.updates.dropAll();

  return {
    channel: "telegram",
    bot,
    config: () => ({
      botToken: TOKEN,
      apiRoot: server.url,
      dmPolicy: "open",
      allowFrom: ["*"],
      groupAllowFrom: ["*"],
      groups: { [GROUP_ID]: {} },
      ...(webhook && WEBHOOK),
    }),
    idOf: (someone) => String(PEOPLE[someone].id),
    direct: (someone) => directChats[someone],
    group: new PlatformChat(bot, forum, "ada"),
    thread: new PlatformChat(bot, forum, "ada", forum.openTopic(PEOPLE.ada, "Plans")),
    unlistedGroup: new PlatformChat(bot, bot.group(UNLISTED_GROUP_ID), "ada"),
    crowdMentions: `@everyone @ada_example [Bob](tg://user?id=${PEOPLE.bob.id})`,
    pings: () => [...bot.pings],
    registeredCommands: () => [...bot.commands],
    async connected() {
      await (webhook ? eventually("a webhook", () => bot.webhookUrl) : bot.polled());
    },
    goDown: () => goDown(bot),
    [Symbol.asyncDispose]: () => server.close(),
  };
}

function goDown(bot: TelegramBot): Fault {
  const outage = { code: 502, description: "Bad Gateway" };
  const methods = ["getUpdates", "setWebhook", "getWebhookInfo"];
  const refusals = anyOf(methods.map((method) => bot.refuses(method, outage, { times: Infinity })));
  bot.webhook.isPaused = true;
  return {
    ...refusals,
    lift() {
      refusals.lift();
      bot.webhook.isPaused = false;
    },
  };
}
