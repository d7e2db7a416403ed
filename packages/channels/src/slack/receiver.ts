// Stores what arrives, in its order of arrival. Bolt's own receivers acknowledge an event before anyone has seen it.
import type { Press } from "@switchyard/protocol";
import { waitAtMost } from "../deadline.ts";
import type { Receiving } from "./backfill.ts";
import { classify } from "./failures.ts";
import { escapeText } from "./mrkdwn.ts";
import { commandSchema, eventSchema, payloadSchema, pressSchema } from "./wire.ts";

/** Resolves once the payload is stored. Only then may it be acknowledged. */
export type Receive = (payload: unknown) => Promise<void>;

type Commit = () => Promise<void>;

export class Receiver {
  readonly #context: Receiving;
  readonly #stop: AbortController;
  #last: Promise<void> = Promise.resolve();
  #older: Promise<unknown> | undefined;

  /** A failed commit aborts `stop`, so that no later message carries a cursor past the lost one. */
  constructor(context: Receiving, stop: AbortController) {
    this.#context = context;
    this.#stop = stop;
  }

  readonly receive: Receive = (payload) => {
    // The waiting starts on arrival, so that messages in a queue do not add up their delays.
    const older = this.#older && waitAtMost(this.#context.timing.lookUpMs, this.#older);
    const stored = Promise.all([this.#prepare(payload), older, this.#last]).then(([commit]) => {
      this.#stop.signal.throwIfAborted();
      return commit?.();
    });
    this.#last = stored.catch((error: unknown) => this.#stop.abort(error));
    return stored;
  };

  /** Lets missed messages be stored before live ones, as far as Slack's patience allows. */
  async giveWayTo(backfill: Promise<void>): Promise<void> {
    this.#older = backfill.catch(() => {});
    try {
      await backfill;
    } finally {
      this.#older = undefined;
    }
  }

  idle(): Promise<void> {
    return this.#last;
  }

  async #prepare(payload: unknown): Promise<Commit | undefined> {
    const { listener, translator, cursors, ports } = this.#context;
    const { type, command, event } = payloadSchema.safeParse(payload).data ?? {};
    const unreadable = (what: string): undefined => {
      ports.warn(`Slack sent ${what} that lacks its ids. It was skipped.`);
    };

    if (event?.type === "message" || event?.type === "app_mention") {
      const { data } = eventSchema.safeParse(event);
      if (!data) return unreadable("a message");
      const message = await translator.event(data);
      return message && (() => listener.accept([message], cursors.advance([message])));
    }
    if (command !== undefined) {
      const { data } = commandSchema.safeParse(payload);
      if (!data) return unreadable("a command");
      const message = await translator.command(data);
      return () => listener.accept([message]);
    }
    if (type === "block_actions") {
      const { data } = pressSchema.safeParse(payload);
      if (!data) return unreadable("a button press");
      const press = await translator.press(data);
      // The answer is not awaited, so that it cannot hold up the acknowledgement.
      return async () => void this.#answer(press, await listener.press(press));
    }
    if (type === "app_rate_limited") {
      ports.warn("Slack is dropping events, because this app gets too many. Remove the bot from busy channels.");
    }
    return undefined;
  }

  async #answer({ address, sender }: Press, answer: string): Promise<void> {
    if (answer === "") return;
    const { api, ports } = this.#context;
    const { signal } = this.#stop;
    const place = { channel: address.chatId, thread_ts: address.threadId };
    try {
      await api.call(signal, (web) => web.chat.postEphemeral({ ...place, user: sender.id, text: escapeText(answer) }));
    } catch (error) {
      if (!signal.aborted) ports.warn(`Could not answer a button press. ${classify(error).reason}`);
    }
  }
}
