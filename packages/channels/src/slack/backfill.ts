// Fetches what was written while no events arrived. Slack does not reliably deliver those later.
import { setTimeout as sleep } from "node:timers/promises";
import { backoffMs, HOUR_MS } from "@switchyard/protocol";
import { CatchUps } from "../catch-ups.ts";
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
  readonly #catchUps: CatchUps;
  readonly #startedAt = Date.now();
  readonly #floor = tsAt(this.#startedAt - WINDOW_HOURS * HOUR_MS);
  readonly #warned = new Set<string>();

  constructor(context: Receiving, signal: AbortSignal, fail: (error: unknown) => void) {
    this.#context = context;
    this.#signal = signal;
    this.#catchUps = new CatchUps({ ports: context.ports, timing: context.timing, signal, fail });
  }

  /** Resolves once every conversation has had its first try. */
  async begin(): Promise<void> {
    const { cursors, ports } = this.#context;
    cursors.freeze();
    if (compareTs(cursors.everywhere, this.#floor) < 0) {
      const [from, to] = [cursors.everywhere, this.#floor].map((ts) => new Date(timeOf(ts)).toISOString());
      ports.warn(
        `Only the last ${WINDOW_HOURS} hours are fetched from Slack. What was missed between ${from} and ${to} stays unanswered, and must be sent again.`,
      );
    }
    // Those with a cursor come first, as the likeliest to have someone waiting.
    const channels = new Set(cursors.channels());
    await this.#catchUps.start("list", "new conversations", async () => {
      await this.#addConversationsTo(channels);
      await this.#catchUpEach(channels);
    });
    // The known ones need no list.
    await this.#catchUpEach(channels);
  }

  /** Waits for the conversations that are being tried again. Those that were given up stay frozen for the next pass. */
  async finish(): Promise<void> {
    const { cursors, ports } = this.#context;
    await this.#catchUps.ended();
    this.#signal.throwIfAborted();
    if (this.#catchUps.isComplete) await ports.marks.set(cursors.thaw(this.#startedAt));
  }

  async #catchUpEach(channels: Set<string>): Promise<void> {
    for (const channel of channels) {
      await this.#catchUps.start(channel, `the conversation ${channel}`, () => this.#catchUp(channel));
    }
  }

  async #catchUp(channel: string): Promise<void> {
    const { cursors, listener, ports, translator } = this.#context;
    const { missed, failures } = await this.#missedIn(channel);
    for (let start = 0; start < missed.length; start += BATCH_SIZE) {
      const batch = missed.slice(start, start + BATCH_SIZE).map((message) => translator.message(message, channel));
      const messages = (await Promise.all(batch)).filter((message) => message !== undefined);
      this.#signal.throwIfAborted();
      if (messages.length > 0) await listener.accept(messages, cursors.advance(messages));
    }
    this.#signal.throwIfAborted();
    if (failures.length > 0) throw failures[0];
    const changes = cursors.release(channel);
    if (Object.keys(changes).length > 0) await ports.marks.set(changes);
  }

  async #addConversationsTo(channels: Set<string>): Promise<void> {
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
  }

  /** Oldest first, with the replies in threads. A thread that cannot be read does not keep back the rest. */
  async #missedIn(channel: string): Promise<{ missed: SlackMessage[]; failures: unknown[] }> {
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

    const failures: unknown[] = [];
    for (const thread of threads) {
      await this.#unlessRefused("threads", async () => {
        const oldest = this.#start(channel, thread);
        for await (const page of pagesOf(this.#call, { channel, thread, oldest })) {
          for (const message of page) this.#context.directory.rememberRoot(channel, message);
          const replies = page.filter(({ ts }) => ts !== thread && compareTs(ts, oldest) > 0);
          for (const reply of replies) missed.set(reply.ts, reply);
        }
      }).catch((error: unknown) => failures.push(error));
    }
    return { missed: [...missed.values()].sort((first, second) => compareTs(first.ts, second.ts)), failures };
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

  /** Waits out rate limits and passing faults here, so that the pages already read are not read again. */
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
