// Hands updates to the gateway in their order, whether they came by poll or by webhook.
import { clip, type Inbound } from "@switchyard/protocol";
import type { Listener, MarkChanges } from "../channel.ts";
import type { BotAccount } from "./account.ts";
import { summaryOf } from "./failures.ts";
import { type Fields, fieldsOf, textOf } from "./fields.ts";
import { type Receiver, toInbound, toPress } from "./inbound.ts";

/** Telegram takes 200 characters, and `clip` adds one. */
const MAX_ANSWER_LENGTH = 199;
const MAX_DESCRIPTION_LENGTH = 255;

export class Intake {
  readonly #account: BotAccount;
  readonly #receiver: Receiver;
  readonly #listener: Listener;
  readonly #signal: AbortSignal;
  #isReceiving = false;

  constructor(account: BotAccount, bot: { id: number; username: string }, listener: Listener, signal: AbortSignal) {
    this.#account = account;
    this.#listener = listener;
    this.#signal = signal;
    this.#receiver = {
      self: { id: bot.id, username: bot.username, commands: account.ports.commands.map(({ name }) => name) },
      accountId: account.connection.accountId,
      formerIdOf: (chatId) => account.migrations.formerIdOf(chatId),
    };
  }

  /** Resolves once everything is stored. A failure of the gateway is passed on as it is. */
  async store(updates: readonly unknown[]): Promise<void> {
    if (updates.length === 0) return;
    await this.#account.migrations.load();
    let waiting: Fields[] = [];
    for (const update of updates.map(fieldsOf)) {
      if ("callback_query" in update) {
        await this.#storeMessages(waiting);
        waiting = [];
        await this.#storePress(update);
      } else waiting.push(update);
    }
    await this.#storeMessages(waiting);
  }

  /** The first time, tells the gateway and fills the bot's menu. Nothing waits for the menu. */
  reportReceiving(): void {
    if (this.#isReceiving) return;
    this.#isReceiving = true;
    this.#listener.receiving(`@${this.#receiver.self.username}`);

    const commands = this.#account.ports.commands.map(({ name, description }) => ({
      command: name,
      description: clip(description, MAX_DESCRIPTION_LENGTH),
    }));
    this.#warnOnFailure(
      this.#account.client.call("setMyCommands", { commands }, this.#signal),
      "The command menu was not updated, but typed commands work",
    );
  }

  async #storeMessages(updates: Fields[]): Promise<void> {
    const marks: MarkChanges = {};
    for (const update of updates) Object.assign(marks, this.#account.migrations.learnFrom(update));
    const messages: Inbound[] = updates.flatMap((update) => toInbound(update, this.#receiver) ?? []);
    if (messages.length > 0 || Object.keys(marks).length > 0) await this.#listener.accept(messages, marks);
  }

  /** Every press is answered, or its button goes on spinning. */
  async #storePress(update: Fields): Promise<void> {
    const press = toPress(update, this.#receiver);
    const answer = {
      callback_query_id: textOf(fieldsOf(update.callback_query).id),
      text: press && clip(await this.#listener.press(press), MAX_ANSWER_LENGTH),
    };
    this.#warnOnFailure(
      this.#account.client.call("answerCallbackQuery", answer, this.#signal),
      "A button press was handled, but its answer could not be shown",
    );
  }

  #warnOnFailure(call: Promise<unknown>, consequence: string): void {
    const { ports, connection } = this.#account;
    call.catch((error: unknown) => {
      if (!this.#signal.aborted) ports.warn(`${consequence}: ${summaryOf(error, connection.botToken)}.`);
    });
  }
}
