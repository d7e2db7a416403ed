// The poll loop. Telegram forgets an update when a poll names a higher offset, so that poll waits for `accept`.
import { setTimeout as sleep } from "node:timers/promises";
import type { Listener } from "../channel.ts";
import type { BotAccount } from "./account.ts";
import { receiveError } from "./failures.ts";
import { updateIdOf } from "./inbound.ts";
import { Intake } from "./intake.ts";
import { removeOwnWebhook } from "./webhook.ts";

export async function poll(account: BotAccount, listener: Listener, signal: AbortSignal): Promise<void> {
  const { client, connection, timing } = account;
  const fail = (error: unknown): never => {
    throw receiveError(error, connection.botToken);
  };
  await removeOwnWebhook(account, signal);
  const [backlog, bot] = await Promise.all([client.getBacklog(signal), client.ask("getMe", signal)]).catch(fail);
  const intake = new Intake(account, bot, listener, signal);

  /** Stores a batch, and gives the offset that confirms it. */
  const store = async (updates: unknown[]): Promise<number | undefined> => {
    await intake.store(updates);
    // Ids start anew after a quiet week, so an offset holds only for the batch that it came from.
    const lastId = updates.map(updateIdOf).findLast((id) => id !== undefined);
    return lastId === undefined ? undefined : lastId + 1;
  };

  let offset = await store(backlog);
  intake.reportReceiving();

  while (!signal.aborted) {
    const startedAt = performance.now();
    const nextOffset = await store(await client.awaitUpdates(offset, signal).catch(fail));
    const broughtNothing = nextOffset === undefined || nextOffset === offset;
    offset = nextOffset;
    // Some servers and proxies answer at once, instead of holding the poll.
    const pauseMs = timing.emptyPollMs - (performance.now() - startedAt);
    if (broughtNothing && pauseMs > 0) await sleep(pauseMs, undefined, { signal });
  }
}
