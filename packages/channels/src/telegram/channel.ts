import { setMaxListeners } from "node:events";
import type { Attachment, TelegramConnection } from "@switchyard/protocol";
import type { Channel, ChannelPorts, Listener, Rate } from "../channel.ts";
import { download, tooLarge } from "../download.ts";
import type { BotAccount } from "./account.ts";
import { TelegramClient, TIMING, type Timing } from "./client.ts";
import { downloadError } from "./failures.ts";
import { Migrations } from "./migrations.ts";
import { poll } from "./poll.ts";
import { split } from "./render.ts";
import { edit, isGroup, send, showTyping } from "./send.ts";
import { serveWebhook } from "./webhook.ts";

const ACCOUNT_RATE: Rate = { count: 30, perMs: 1000 };
/** One a second on average. Telegram tolerates short bursts. */
const PRIVATE_CHAT_RATE: Rate = { count: 3, perMs: 3000 };
const GROUP_RATE: Rate = { count: 20, perMs: 60_000 };

export function createTelegramChannel(
  connection: TelegramConnection,
  ports: ChannelPorts,
  overrides: Partial<Timing> = {},
): Channel {
  const timing = { ...TIMING, ...overrides };
  const client = new TelegramClient(connection, timing);
  const account: BotAccount = {
    connection,
    ports,
    timing,
    client,
    migrations: new Migrations(ports.marks),
    arePollsInDoubt: false,
  };
  return {
    accountRate: ACCOUNT_RATE,
    chatRate: (address) => (isGroup(address) ? GROUP_RATE : PRIVATE_CHAT_RATE),
    settlesDoubts: false,
    listen: (listener, signal) => listen(account, listener, signal),
    split,
    send: (message, signal) => send(account, message, signal),
    edit: (address, messageId, content, signal) => edit(account, { address, messageId, content }, signal),
    showTyping: (address, signal) => showTyping(account, address, signal),
    download: (attachment, maxBytes, signal) => fetchFile(account, attachment, maxBytes, signal),
  };
}

async function listen(account: BotAccount, listener: Listener, stop: AbortSignal): Promise<void> {
  if (stop.aborted) return;
  // A signal of our own, so that a failure also ends the calls that are still open.
  const controller = new AbortController();
  // Each open call listens to it, and a batch of presses opens many.
  setMaxListeners(0, controller.signal);
  const abort = (): void => controller.abort();
  stop.addEventListener("abort", abort);
  try {
    const { webhook } = account.connection;
    if (webhook) await serveWebhook(account, webhook, listener, controller.signal);
    else await poll(account, listener, controller.signal);
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    stop.removeEventListener("abort", abort);
    abort();
  }
}

async function fetchFile(
  { client, connection }: BotAccount,
  { ref, size = 0 }: Attachment,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Uint8Array> {
  if (size > maxBytes) throw tooLarge(maxBytes);
  const url = await client.fileUrl(ref, signal).catch((error: unknown) => {
    throw downloadError(error, connection.botToken);
  });
  return (await download(url, { maxBytes, signal })).bytes;
}
