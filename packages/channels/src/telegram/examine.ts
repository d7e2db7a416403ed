// Never polls: a poll would end the gateway's own.
import { clip, type TelegramConnection, type Verdict } from "@switchyard/protocol";
import type { UserFromGetMe, WebhookInfo } from "grammy/types";
import type { AccountExamination, ExamineOptions } from "../examine.ts";
import { TelegramClient, TIMING } from "./client.ts";
import { classify, isBadToken, NETWORK_REMEDY, TOKEN_REMEDY } from "./failures.ts";

export async function examineTelegram(
  connection: TelegramConnection,
  { timeoutMs, servesGroups }: ExamineOptions,
): Promise<AccountExamination> {
  const client = new TelegramClient(connection, { ...TIMING, answerSeconds: timeoutMs / 1000 });
  const { signal } = new AbortController();
  const failed = (error: unknown): Verdict => judgeFailure(error, connection.botToken);
  const webhook = client
    .ask("getWebhookInfo", signal)
    .then((info) => judgeWebhook(info, connection.webhook?.url))
    .catch(failed);
  try {
    const bot = await client.ask("getMe", signal);
    const botName = `@${bot.username}`;
    const accepted: Verdict = { level: "ok", message: `The token is that of ${botName}.` };
    return { botName, verdicts: [accepted, await webhook, judgeGroups(bot, servesGroups)] };
  } catch (error) {
    await webhook;
    return { verdicts: [failed(error)] };
  }
}

function judgeFailure(error: unknown, token: string): Verdict {
  const failure = classify(error, token);
  const status = failure.kind === "refusal" ? failure.status : 0;
  const message = `${failure.summary}.`;
  if (status === 429) return { level: "warning", message, remedy: "Try again shortly." };
  if (isBadToken(status)) return { level: "error", message: `The token was refused: ${message}`, remedy: TOKEN_REMEDY };
  return { level: "error", message, remedy: NETWORK_REMEDY };
}

function judgeGroups(bot: UserFromGetMe, servesGroups: boolean): Verdict {
  if (servesGroups && !bot.can_join_groups) {
    return {
      level: "warning",
      message: "The bot cannot be added to groups.",
      remedy: "Send /setjoingroups to @BotFather, choose the bot, and choose Enable.",
    };
  }
  if (bot.can_read_all_group_messages) return { level: "ok", message: "Privacy mode is off." };
  if (!servesGroups) return { level: "ok", message: "Privacy mode is on, which matters only once you allow a group." };
  return {
    level: "warning",
    message: "Privacy mode is on: in a group that it does not administer, the bot gets only commands and replies.",
    remedy: "Send /setprivacy to @BotFather and choose Disable. Then remove the bot from each group and add it again.",
  };
}

function judgeWebhook(info: WebhookInfo, ownUrl: string | undefined): Verdict {
  if (!info.url) {
    const message = ownUrl ? "The gateway sets the webhook when it starts." : "No webhook is in the way of polling.";
    return { level: "ok", message };
  }
  // The path of a webhook is often its secret.
  const host = URL.canParse(info.url) ? new URL(info.url).host : "another address";
  if (ownUrl === undefined) {
    return {
      level: "error",
      message: `The bot has a webhook at ${host}, so the gateway cannot poll for messages.`,
      remedy:
        "Remove it by opening https://api.telegram.org/bot<token>/deleteWebhook, or use another bot. " +
        "One that this gateway set is removed at its next start.",
    };
  }
  if (info.url !== ownUrl) {
    return {
      level: "warning",
      message: `The bot's webhook is not webhookUrl but one at ${host}. The gateway replaces it when it starts.`,
      remedy: "If another program uses this bot, stop it or give each its own bot.",
    };
  }
  if (info.pending_update_count === 0 || info.last_error_message === undefined) {
    return { level: "ok", message: "The webhook is set." };
  }
  return {
    level: "error",
    message: `Telegram cannot deliver to the webhook (${clip(info.last_error_message, 300)}). Waiting: ${info.pending_update_count}.`,
    remedy: "Check that the gateway runs, and that webhookUrl leads to its webhookPath with a valid certificate.",
  };
}
