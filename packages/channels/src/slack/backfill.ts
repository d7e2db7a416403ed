// Fetches what was written while no events arrived. Slack does not reliably deliver those later.
import { setTimeout as sleep } from "node:timers/promises";
import { backoffMs } from "@switchyard/protocol";
import type { Listener } from "../channel.ts";
import type { Context } from "./context.ts";
import type { Cursors } from "./cursors.ts";
import { classify, receiveError } from "./failures.ts";
import { type Call, PAGE_SIZE, pagesOf } from "./history.ts";
import type { Translator } from "./inbound.ts";
import { compareTs, laterTs, type SlackMessage, timeOf, tsAt } from "./wire.ts";

/** The gateway recognises a copy for 72 hours, so nothing that it may have forgotten is fetched. */
const WINDOW_HOURS = 48;
const MAX_TRIES = 6;
const MAX_PAUSE_MS = 60_000;
const BATCH_SIZE = 50;
/** Nothing is left there that could be answered. */
const GONE = new Set(["channel_not_found", "not_in_channel", "thread_not_found"]);

export interface Receiving extends Context {
  listener: Listener;
  cursors: Cursors;
  translator: Translator;
}

/** One pass over every conversation. */
export class Backfill {
  readonly #context: Receiving;
  readonly #signal: AbortSignal;
  readonly #startedAt = Date.now();
  readonly #floor = tsAt(this.#startedAt - WINDOW_HOURS * 3_600_000);
  readonly #warned = new Set<string>();

  constructor(context: Receiving, signal: AbortSignal) {
    this.#context = context;
    this.#signal = signal;
  }

  async run(): Promise<void> {
    const { cursors, listener, ports, translator } = this.#context;
    cursors.freeze();
    if (compareTs(cursors.everywhere, this.#floor) < 0) {
      const [from, to] = [cursors.everywhere, this.#floor].map((ts) => new Date(timeOf(ts)).toISOString());
      ports.warn(
        `Only the last ${WINDOW_HOURS} hours are fetched from Slack. What was missed between ${from} and ${to} stays unanswered, and must be sent again.`,
      );
    }
    for (const channel of await this.#conversations()) {
      const missed = await this.#missedIn(channel);
      for (let start = 0; start < missed.length; start += BATCH_SIZE) {
        const batch = missed.slice(start, start + BATCH_SIZE).map((message) => translator.message(message, channel));
        const messages = (await Promise.all(batch)).filter((message) => message !== undefined);
        this.#signal.throwIfAborted();
        if (messages.length > 0) await listener.accept(messages, cursors.advance(messages));
      }
    }
    this.#signal.throwIfAborted();
    await ports.marks.set(cursors.thaw(this.#startedAt));
  }

  /** Those with a cursor come first, as the likeliest to have someone waiting. */
  async #conversations(): Promise<Set<string>> {
    const channels = new Set(this.#context.cursors.channels());
    await this.#unlessRefused("new conversations", async () => {
      const query = { types: "public_channel,private_channel,mpim,im", exclude_archived: true, limit: PAGE_SIZE };
      let cursor: string | undefined;
      do {
        const page = await this.#call((web) => web.users.conversations({ ...query, cursor }));
        for (const conversation of page.channels ?? []) {
          if (!conversation.id) continue;
          channels.add(conversation.id);
          this.#context.directory.remember(conversation.id, conversation);
        }
        cursor = page.response_metadata?.next_cursor;
      } while (cursor);
    });
    return channels;
  }

  /** Oldest first, with the replies in threads. */
  async #missedIn(channel: string): Promise<SlackMessage[]> {
    const threads = new Set(this.#context.cursors.threadsIn(channel));
    // By ts, because a reply that was also sent to the channel is in both places.
    const missed = new Map<string, SlackMessage>();

    await this.#unlessRefused("conversations", async () => {
      const start = this.#start(channel);
      // Reading on past the cursor, to the end of its page, shows which recent messages have gained replies.
      for await (const page of pagesOf(this.#call, { channel, oldest: this.#floor })) {
        for (const message of page) {
          if (compareTs(message.ts, start) > 0) missed.set(message.ts, message);
          if (message.latest_reply === undefined) continue;
          if (compareTs(message.latest_reply, this.#start(channel, message.ts)) > 0) threads.add(message.ts);
          else threads.delete(message.ts);
        }
        if (page.some(({ ts }) => compareTs(ts, start) <= 0)) break;
      }
    });

    for (const thread of threads) {
      await this.#unlessRefused("threads", async () => {
        const oldest = this.#start(channel, thread);
        for await (const page of pagesOf(this.#call, { channel, thread, oldest })) {
          const replies = page.filter(({ ts }) => ts !== thread && compareTs(ts, oldest) > 0);
          for (const reply of replies) missed.set(reply.ts, reply);
        }
      });
    }
    return [...missed.values()].sort((first, second) => compareTs(first.ts, second.ts));
  }

  #start(channel: string, thread?: string): string {
    return laterTs(this.#floor, this.#context.cursors.readUpTo(channel, thread));
  }

  /** A refusal would only be repeated, so the rest goes on without that part. */
  async #unlessRefused(what: string, read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      const { kind, code = "", reason } = classify(error);
      // Slack refuses some methods to a bot token that is otherwise good.
      if (kind !== "refused" && code !== "not_allowed_token_type") throw receiveError(error);
      const warning = `Could not look for missed messages in ${what}. ${reason}`;
      if (GONE.has(code) || this.#warned.has(warning)) return;
      this.#warned.add(warning);
      this.#context.ports.warn(warning);
    }
  }

  /** Waits out rate limits and passing faults here, because giving up would also drop the live connection. */
  readonly #call: Call = async (request) => {
    const { api, timing } = this.#context;
    for (let tries = 1; ; tries++) {
      try {
        return await api.call(this.#signal, request);
      } catch (error) {
        const { kind, retryAfterMs } = classify(error);
        if (kind === "refused" || kind === "badToken" || tries === MAX_TRIES) throw error;
        const pauseMs = retryAfterMs ?? backoffMs(tries, timing.retryMs, MAX_PAUSE_MS);
        await sleep(pauseMs, undefined, { signal: this.#signal });
      }
    }
  };
}
