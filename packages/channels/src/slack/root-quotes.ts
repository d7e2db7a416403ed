// A thread has a session of its own, which has not seen the post that the thread is about.
import type { Inbound } from "@switchyard/protocol";
import { compareTs } from "./wire.ts";

const MAX_ENTRIES = 1000;

/**
 * Chooses the messages that quote their thread's root. Only the gateway knows which message starts the first turn: it
 * may refuse a sender, or want a mention. So each sender's first message does, and their first addressed one.
 */
export class RootQuotes {
  readonly #carriers = new Map<string, string>();

  /** Every copy of a message gets the same answer. */
  claim({ address, sender, isAddressed, messageId, text }: Inbound): boolean {
    const kinds = isAddressed ? ["addressed", "any"] : ["any"];
    const keys = kinds.map((kind) => `${address.chatId}:${address.threadId}:${sender.id}:${kind}`);
    const open = keys.filter((key) => compareTs(messageId, this.#carriers.get(key) ?? messageId) <= 0);
    // A command may never reach the model.
    if (!text.startsWith("/")) for (const key of open) this.#carriers.set(key, messageId);
    for (const oldest of this.#carriers.keys()) {
      if (this.#carriers.size <= MAX_ENTRIES) break;
      this.#carriers.delete(oldest);
    }
    return open.length > 0;
  }
}
