// Slack's tokens, its two ways of delivering events, and its channels.
import type { SlackConnection } from "@switchyard/protocol";
import type { SlackSection } from "../../schema/channels.ts";
import { distinctPath } from "./claims.ts";
import type { Credential } from "./credentials.ts";
import type { DeclaredAccount } from "./declared-account.ts";
import { type Connecting, type Platform, placeName } from "./platform.ts";

export const SLACK_VARIABLES = {
  botToken: "SLACK_BOT_TOKEN",
  appToken: "SLACK_APP_TOKEN",
  signingSecret: "SLACK_SIGNING_SECRET",
} as const;

const DEFAULT_PATH = "/slack/events";
const SECRET = /^[\w.-]+$/;
const CHANNEL_ID = /^[CG][A-Z\d]+$/;
/** Stricter, because in lower case it has to be told from a name. */
const CHANNEL_ID_IN_ANY_CASE = /^[cg]0[a-z\d]{7,10}$/i;

const BOT_TOKEN: Credential<SlackSection> = {
  key: "botToken",
  label: "bot token",
  variable: SLACK_VARIABLES.botToken,
  shape: SECRET,
  remedy: "Use the token that starts with xoxb-, from the app's OAuth & Permissions page.",
  mistaken: { shape: /^xapp-/, message: "This is the app-level token, which belongs in appToken." },
};

const APP_TOKEN: Credential<SlackSection> = {
  key: "appToken",
  label: "app-level token",
  variable: SLACK_VARIABLES.appToken,
  shape: SECRET,
  remedy: "Socket Mode needs the token that starts with xapp-, from the app's Basic Information page.",
  mistaken: { shape: /^xoxb-/, message: "This is the bot token, which belongs in botToken." },
};

const SIGNING_SECRET: Credential<SlackSection> = {
  key: "signingSecret",
  label: "signing secret",
  variable: SLACK_VARIABLES.signingSecret,
  isShareable: true,
  shape: SECRET,
  remedy: "The mode http needs the Signing Secret from the app's Basic Information page.",
  mistaken: { shape: /^(xoxb|xapp)-/, message: "This is a token, and not the signing secret." },
};

export const SLACK: Platform<SlackSection> = {
  channel: "slack",
  credentials: [BOT_TOKEN, APP_TOKEN, SIGNING_SECRET],
  connect,
  places: { key: "channels", kind: { normalize: channelKey } },
  listedPlaces: (account) => account.find("channels")?.value,
};

function connect(
  account: DeclaredAccount<SlackSection>,
  connecting: Connecting<SlackSection>,
): SlackConnection | undefined {
  const botToken = connecting.require(BOT_TOKEN);
  const events = resolveEvents(account, connecting);
  if (!botToken || !events) return undefined;
  const apiUrl = account.find("apiUrl")?.value.replace(/\/*$/, "/");
  return { channel: "slack", accountId: account.id, botToken, apiUrl, events };
}

function resolveEvents(
  account: DeclaredAccount<SlackSection>,
  connecting: Connecting<SlackSection>,
): SlackConnection["events"] | undefined {
  if (account.find("mode")?.value !== "http") {
    const appToken = connecting.require(APP_TOKEN);
    return appToken ? { mode: "socket", appToken } : undefined;
  }
  const signingSecret = connecting.require(SIGNING_SECRET);
  const written = account.find("webhookPath");
  const wanted = distinctPath(account, written?.value ?? DEFAULT_PATH, written?.isOwn);
  const path = connecting.serve(wanted, account.pathOf("webhookPath"));
  return signingSecret ? { mode: "http", signingSecret, path } : undefined;
}

function channelKey(written: string): string {
  const key = written.replace(/^channel:/i, "");
  return CHANNEL_ID.test(key) || CHANNEL_ID_IN_ANY_CASE.test(key) ? key.toUpperCase() : placeName(key);
}
