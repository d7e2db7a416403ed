// A person in a private chat with one bot.
import { eventually } from "../support.ts";
import { TelegramChat } from "./chat.ts";
import type { UpdateQueue } from "./updates.ts";
import type { Params } from "./wire.ts";

export class TelegramUser extends TelegramChat {
  /** The `from` of their messages, in any chat. */
  readonly from: Params;
  /** While true, the bot's messages to this person are refused with 403. */
  hasBlockedBot = false;

  constructor(id: number, name: string, updates: UpdateQueue) {
    super(id, { type: "private", first_name: name }, updates);
    this.from = { id, is_bot: false, first_name: name };
  }

  /** Gives the update's id. */
  says(text: string): number {
    return this.sends({ text });
  }

  /** Any other message, by its Bot API fields: `{ photo: [...], caption }`. */
  sends(fields: Params): number {
    return this.post({ from: this.from, ...fields }).updateId;
  }

  /** The texts that the bot has sent to this chat, after their edits, oldest first. */
  received(): string[] {
    return this.sent.map(({ text }) => text);
  }

  /** Waits for a message that contains or matches `expected`, and gives its text. */
  async sees(expected: string | RegExp): Promise<string> {
    const matches = (text: string): boolean =>
      typeof expected === "string" ? text.includes(expected) : text.search(expected) >= 0;
    try {
      return await eventually(`user ${this.id} to see "${String(expected)}"`, () => this.received().find(matches));
    } catch (cause) {
      throw new Error(`User ${this.id} saw no "${String(expected)}" in ${JSON.stringify(this.received())}`, { cause });
    }
  }
}
