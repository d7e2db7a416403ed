// Groups that have become supergroups, and so have a new id.
import type { MarkChanges, Marks } from "../channel.ts";
import { type Fields, fieldsOf, idOf } from "./fields.ts";

const PREFIX = "migrated:";

export class Migrations {
  readonly #marks: Marks;
  /** New ids by old. */
  readonly #newIds = new Map<string, string>();
  #isLoaded = false;

  constructor(marks: Marks) {
    this.#marks = marks;
  }

  /** Call it before any look-up. Only the first call reads the store. */
  async load(): Promise<void> {
    if (this.#isLoaded) return;
    for (const [key, newId] of await this.#marks.list(PREFIX)) this.#newIds.set(key.slice(PREFIX.length), newId);
    this.#isLoaded = true;
  }

  currentIdOf(chatId: string): string {
    return this.#newIds.get(chatId) ?? chatId;
  }

  formerIdOf(chatId: string): string | undefined {
    return [...this.#newIds].find(([, newId]) => newId === chatId)?.[0];
  }

  async store(oldId: string, newId: string): Promise<void> {
    await this.#marks.set(this.#learn(oldId, newId));
  }

  /** Learns from the notice that Telegram puts into either chat, and gives the marks to store with its batch. */
  learnFrom(update: Fields): MarkChanges {
    const message = fieldsOf(update.message);
    const chatId = idOf(fieldsOf(message.chat).id);
    const oldId = idOf(message.migrate_from_chat_id) ?? chatId;
    const newId = idOf(message.migrate_to_chat_id) ?? chatId;
    return oldId && newId && oldId !== newId ? this.#learn(oldId, newId) : {};
  }

  #learn(oldId: string, newId: string): MarkChanges {
    this.#newIds.set(oldId, newId);
    return { [PREFIX + oldId]: newId };
  }
}
