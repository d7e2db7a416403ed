// Receiving by webhook. Telegram forgets an update when it is answered with 200, so that answer waits for `accept`.
import { createHash, timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { clip, type TelegramConnection } from "@switchyard/protocol";
import { ChannelError, type Listener, type WebhookRequest } from "../channel.ts";
import type { BotAccount } from "./account.ts";
import { ALLOWED_UPDATES } from "./client.ts";
import { receiveError, webhookError } from "./failures.ts";
import { updateIdOf } from "./inbound.ts";
import { Intake } from "./intake.ts";

type Webhook = NonNullable<TelegramConnection["webhook"]>;

/** Holds the address of the webhook that we set. */
const WEBHOOK_MARK = "webhook";
const TAKEN_OVER =
  "The bot's webhook was changed or removed by another program with its token. Stop it, or give each its own bot.";

export async function serveWebhook(
  account: BotAccount,
  webhook: Webhook,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  const { client, connection, ports, timing } = account;
  const fail = (error: unknown): never => {
    throw webhookError(error, connection.botToken);
  };
  const intake = new Intake(account, await client.ask("getMe", signal).catch(fail), listener, signal);

  /** Updates were waiting behind an error at the last check, and none has been stored since. */
  let wasStuck = false;
  listener.serve(webhook.path, async (request) => {
    if (!hasSecret(request, webhook.secret)) return { status: 401 };
    const update = parseUpdate(request.body);
    if (update === undefined) return { status: 400 };
    await intake.store([update]);
    wasStuck = false;
    intake.reportReceiving();
    return { status: 200 };
  });

  // The mark comes first, so that no crash leaves a webhook that we do not know as ours.
  await ports.marks.set({ [WEBHOOK_MARK]: webhook.url });
  // Over several connections, updates would overtake each other.
  const delivery = { allowed_updates: ALLOWED_UPDATES, max_connections: 1 };
  await client.call("setWebhook", { url: webhook.url, secret_token: webhook.secret, ...delivery }, signal).catch(fail);

  while (!signal.aborted) {
    const info = await client.ask("getWebhookInfo", signal).catch(fail);
    if (info.url !== webhook.url) throw new ChannelError(TAKEN_OVER);
    // One look proves nothing: the error may date from when the gateway was down.
    const error = info.pending_update_count > 0 ? info.last_error_message : undefined;
    if (error !== undefined && wasStuck) throw undeliverable(error);
    wasStuck = error !== undefined;
    if (!wasStuck) intake.reportReceiving();
    await sleep(timing.webhookCheckMs, undefined, { signal });
  }
}

/** Makes way for polling, and keeps the updates that are waiting. Another service's webhook is left alone. */
export async function removeOwnWebhook({ client, connection, ports }: BotAccount, signal: AbortSignal): Promise<void> {
  const ownUrl = await ports.marks.get(WEBHOOK_MARK);
  if (ownUrl === undefined) return;
  try {
    const { url } = await client.ask("getWebhookInfo", signal);
    if (url === ownUrl) await client.call("deleteWebhook", { drop_pending_updates: false }, signal);
  } catch (error) {
    throw receiveError(error, connection.botToken);
  }
  await ports.marks.set({ [WEBHOOK_MARK]: null });
}

function undeliverable(cause: string): ChannelError {
  const remedy = "Check that webhookUrl leads to webhookPath on the gateway's port, with a valid certificate.";
  return new ChannelError(`Telegram cannot deliver to the webhook (${clip(cause, 300)}). ${remedy}`);
}

function hasSecret({ headers }: WebhookRequest, secret: string): boolean {
  const given = headers["x-telegram-bot-api-secret-token"];
  // Digests have one length, so the comparison does not betray the secret's.
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return typeof given === "string" && timingSafeEqual(digest(given), digest(secret));
}

function parseUpdate(body: Buffer): unknown {
  try {
    const update: unknown = JSON.parse(body.toString());
    return updateIdOf(update) === undefined ? undefined : update;
  } catch {
    return undefined;
  }
}
