// The poll loop. Telegram forgets an update when a poll names a higher offset, so that poll waits for `accept`.
import { setTimeout as sleep } from "node:timers/promises";
import type { TelegramConnection } from "@switchyard/protocol";
import type { Listener } from "../channel.ts";
import type { TelegramClient } from "./client.ts";
import { receiveError } from "./failures.ts";
import { toInbound, updateIdOf } from "./inbound.ts";

interface Polling {
  client: TelegramClient;
  connection: TelegramConnection;
  emptyPollMs: number;
}

/** Resolves when `stop` aborts. A failure of `accept` is passed on as it is. */
export async function poll(polling: Polling, listener: Listener, stop: AbortSignal): Promise<void> {
  if (stop.aborted) return;
  // A signal of our own, so that a failure also ends the call that is still open.
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  stop.addEventListener("abort", abort);
  try {
    await pollUntilAborted(polling, listener, controller.signal);
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    stop.removeEventListener("abort", abort);
    abort();
  }
}

async function pollUntilAborted(polling: Polling, listener: Listener, signal: AbortSignal): Promise<void> {
  const { client, connection, emptyPollMs } = polling;
  const fail = (error: unknown): never => {
    throw receiveError(error, connection.botToken);
  };
  const [backlog, bot] = await Promise.all([client.getBacklog(signal), client.getMe(signal)]).catch(fail);

  /** Stores a batch, and gives the offset that confirms it. */
  const store = async (updates: unknown[]): Promise<number | undefined> => {
    const messages = updates.flatMap((update) => toInbound(update, bot.id, connection.accountId) ?? []);
    if (messages.length > 0) await listener.accept(messages);
    // Ids start anew after a quiet week, so an offset holds only for the batch that it came from.
    const lastId = updates.map(updateIdOf).findLast((id) => id !== undefined);
    return lastId === undefined ? undefined : lastId + 1;
  };

  let offset = await store(backlog);
  listener.receiving(`@${bot.username}`);

  while (!signal.aborted) {
    const startedAt = performance.now();
    const nextOffset = await store(await client.awaitUpdates(offset, signal).catch(fail));
    const broughtNothing = nextOffset === undefined || nextOffset === offset;
    offset = nextOffset;
    // Some servers and proxies answer at once, instead of holding the poll.
    const pauseMs = emptyPollMs - (performance.now() - startedAt);
    if (broughtNothing && pauseMs > 0) await sleep(pauseMs, undefined, { signal });
  }
}
