// Telegram's token, webhook, groups and topics.
import type { TelegramConnection } from "@switchyard/protocol";
import type { TelegramSection } from "../../schema/channels.ts";
import { bareId } from "../senders.ts";
import { distinctPath } from "./claims.ts";
import type { Credential } from "./credentials.ts";
import type { DeclaredAccount } from "./declared-account.ts";
import type { Connecting, PlaceKind, Platform } from "./platform.ts";

export const TELEGRAM_TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN";

const BOT_TOKEN: Credential<TelegramSection> = {
  key: "botToken",
  label: "bot token",
  variable: TELEGRAM_TOKEN_VARIABLE,
  shape: /^[\w:-]+$/,
  remedy: "Use the token from @BotFather, of the form 123456:ABC-def, with nothing around it.",
};

const WEBHOOK_SECRET: Credential<TelegramSection> = {
  key: "webhookSecret",
  label: "webhook secret",
  isShareable: true,
  shape: /^[\w-]{1,256}$/,
  remedy: "Make one up from at most 256 letters, digits, _ and -, such as the output of `openssl rand -hex 32`.",
};

const TOPIC: PlaceKind = {
  normalize: (key) => key,
  id: { shape: /^\d+$/, remedy: "Use the topic's number, which follows the chat in the topic's link." },
};

const GROUP: PlaceKind = {
  normalize: (key) => bareId("telegram", key),
  id: { shape: /^-\d+$/, remedy: "Use the group's chat id with its minus sign, such as -1001234567890." },
  inner: { key: "topics", kind: TOPIC, refusesUnlisted: false },
};

export const TELEGRAM: Platform<TelegramSection> = {
  channel: "telegram",
  credentials: [BOT_TOKEN, WEBHOOK_SECRET],
  connect,
  places: { key: "groups", kind: GROUP },
  listedPlaces: (account) => account.find("groups")?.value,
  groupSenders: { key: "groupAllowFrom", find: (account) => account.find("groupAllowFrom") },
};

function connect(
  account: DeclaredAccount<TelegramSection>,
  connecting: Connecting<TelegramSection>,
): TelegramConnection | undefined {
  const botToken = connecting.require(BOT_TOKEN);
  const address = resolveWebhookAddress(account, connecting);
  const secret = address && connecting.require(WEBHOOK_SECRET);
  if (!botToken || (address && !secret)) return undefined;

  const apiRoot = account.find("apiRoot")?.value.replace(/\/+$/, "");
  const webhook = address && secret ? { ...address, secret } : undefined;
  return { channel: "telegram", accountId: account.id, botToken, apiRoot, webhook };
}

function resolveWebhookAddress(
  account: DeclaredAccount<TelegramSection>,
  connecting: Connecting<TelegramSection>,
): { url: string; path: string } | undefined {
  const written = account.find("webhookUrl");
  if (!written) return undefined;
  const url = new URL(written.value);
  url.pathname = distinctPath(account, url.pathname, written.isOwn);
  if (url.protocol === "http:" && !account.find("apiRoot")) {
    account.source.warn(written.path, "Telegram posts only to https addresses.", "Put a proxy with TLS in front.");
  }

  const local = account.find("webhookPath");
  // The channel's path belongs to the channel's address, and not to one that a further account brings.
  const usesUrlPath = !local || (written.isOwn && !local.isOwn && !account.isDefault);
  const path = usesUrlPath
    ? connecting.serve(url.pathname, written.path)
    : connecting.serve(distinctPath(account, local.value, local.isOwn), local.path);
  return { url: url.href, path };
}
