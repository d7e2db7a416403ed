// A person in a private chat with one bot.
import { eventually } from "../support.ts";
import type { UpdateQueue } from "./updates.ts";
import { type Params, unixTime } from "./wire.ts";

export class TelegramUser {
  readonly id: number;
  /** While true, the bot's messages to this person are refused with 403. */
  hasBlockedBot = false;
  readonly #name: string;
  readonly #updates: UpdateQueue;
  readonly #received: string[] = [];
  #nextMessageId = 1;

  constructor(id: number, name: string, updates: UpdateQueue) {
    this.id = id;
    this.#name = name;
    this.#updates = updates;
  }

  /** Gives the update's id. */
  says(text: string): number {
    const command = /^\/\w+(@\w+)?/.exec(text)?.[0];
    const entities = command ? [{ type: "bot_command", offset: 0, length: command.length }] : undefined;
    return this.sends({ text, entities });
  }

  /** Any other message, by its Bot API fields: `{ photo: [...], caption }`. */
  sends(fields: Params): number {
    const from = { id: this.id, is_bot: false, first_name: this.#name };
    return this.#updates.push({ message: this.#message({ from, ...fields }) });
  }

  /** The texts that the bot has sent to this chat, oldest first. */
  received(): string[] {
    return [...this.#received];
  }

  /** Waits for a message that contains or matches `expected`, and gives its text. */
  async sees(expected: string | RegExp): Promise<string> {
    const matches = (text: string): boolean =>
      typeof expected === "string" ? text.includes(expected) : text.search(expected) >= 0;
    try {
      return await eventually(`user ${this.id} to see "${String(expected)}"`, () => this.#received.find(matches));
    } catch (cause) {
      throw new Error(`User ${this.id} saw no "${String(expected)}" in ${JSON.stringify(this.#received)}`, { cause });
    }
  }

  /** For the bot: puts its text into the chat, and gives the Bot API's message. */
  deliver(from: Params, text: string): Params {
    this.#received.push(text);
    return this.#message({ from, text });
  }

  #message(fields: Params): Params {
    const chat = { id: this.id, type: "private", first_name: this.#name };
    return { message_id: this.#nextMessageId++, date: unixTime(), chat, ...fields };
  }
}
