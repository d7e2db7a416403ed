// The poll loop. Telegram forgets an update when a poll names a higher offset, so that poll waits for `accept`.
import { setTimeout as sleep } from "node:timers/promises";
import type { Listener } from "../channel.ts";
import type { BotAccount } from "./account.ts";
import { isUnanswered, receiveError } from "./failures.ts";
import { updateIdOf } from "./inbound.ts";
import { Intake } from "./intake.ts";
import { removeOwnWebhook } from "./webhook.ts";

/** Lets the turns that a batch began send their requests, so that the next poll is made while they wait. */
const HEAD_START_MS = 5;

export async function poll(account: BotAccount, listener: Listener, signal: AbortSignal): Promise<void> {
  const { client, connection, timing } = account;
  const fail = (error: unknown): never => {
    throw receiveError(error, connection.botToken);
  };
  await removeOwnWebhook(account, signal);
  const [backlog, bot] = await Promise.all([client.getBacklog(undefined, signal), client.ask("getMe", signal)]).catch(
    fail,
  );
  const intake = new Intake(account, bot, listener, signal);

  /** Stores a batch, and gives the offset that confirms it. */
  const store = async (updates: unknown[]): Promise<number | undefined> => {
    await intake.store(updates);
    // Ids start anew after a quiet week, so an offset holds only for the batch that it came from.
    const lastId = updates.map(updateIdOf).findLast((id) => id !== undefined);
    return lastId === undefined ? undefined : lastId + 1;
  };

  let offset = await store(backlog);

  while (!signal.aborted) {
    if (!account.arePollsInDoubt) intake.reportReceiving();
    const startedAt = performance.now();
    const nextPoll = account.arePollsInDoubt ? trialPoll : longPoll;
    const nextOffset = await store(await nextPoll(account, offset, signal).catch(fail));
    const broughtNothing = nextOffset === undefined || nextOffset === offset;
    offset = nextOffset;
    // Some servers and proxies answer at once, instead of holding the poll.
    const pauseMs = timing.emptyPollMs - (performance.now() - startedAt);
    if (!broughtNothing) await sleep(HEAD_START_MS, undefined, { signal });
    else if (pauseMs > 0) await sleep(pauseMs, undefined, { signal });
  }
}

async function longPoll(account: BotAccount, offset: number | undefined, signal: AbortSignal): Promise<unknown[]> {
  try {
    return await account.client.awaitUpdates(offset, signal);
  } catch (error) {
    if (!signal.aborted) account.arePollsInDoubt = true;
    throw error;
  }
}

/** A call that is answered at once can pass where every held one hangs, so it brings messages but proves nothing. */
async function trialPoll(account: BotAccount, offset: number | undefined, signal: AbortSignal): Promise<unknown[]> {
  const { client, connection, timing } = account;
  const startedAt = performance.now();
  try {
    const updates = await client.awaitUpdatesBriefly(offset, signal);
    // A busy bot's polls are ended early by its messages, so half of the hold counts.
    const wasHeld = performance.now() - startedAt >= (timing.trialSeconds * 1000) / 2;
    if (wasHeld || updates.length === 0) account.arePollsInDoubt = false;
    return updates;
  } catch (error) {
    if (signal.aborted || !isUnanswered(error, connection.botToken)) throw error;
    return client.getBacklog(offset, signal);
  }
}
