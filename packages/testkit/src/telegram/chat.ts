// A chat of any kind: what people post in it, and what the bot has sent to it.
import { type Entity, findEntities } from "./entities.ts";
import type { UpdateQueue } from "./updates.ts";
import { type Params, type Upload, unixTime } from "./wire.ts";

export interface Key {
  text: string;
  callback_data: string;
}

export interface Writing {
  /** Or the caption. */
  text: string;
  entities: Entity[];
  keys: Key[];
}

export interface BotMessage extends Writing {
  id: number;
  threadId: number | undefined;
  /** Its earlier texts, oldest first. */
  drafts: string[];
  file?: Upload;
}

export class TelegramChat {
  readonly id: number;
  /** The bot's messages after their edits, oldest first. */
  readonly sent: BotMessage[] = [];
  /** Once set, calls that name this chat are refused and told the new id. */
  migratedTo: number | undefined;
  readonly #profile: Params;
  readonly #updates: UpdateQueue;
  readonly #messages = new Map<number, Params>();
  /** The notices that opened the topics, by the topics' ids. */
  readonly #topics = new Map<number, Params>();

  /** `profile` holds the chat's other Bot API fields, such as `type` and `title`. */
  constructor(id: number, profile: Params, updates: UpdateQueue) {
    this.id = id;
    this.#profile = { id, ...profile };
    this.#updates = updates;
  }

  /** Posts a message by its Bot API fields. Mentions and commands are found unless `entities` is given. */
  post(fields: Params): { updateId: number; messageId: number } {
    const threadId = fields.is_topic_message ? Number(fields.message_thread_id) : undefined;
    const opening = threadId === undefined ? undefined : this.#topics.get(threadId);
    const message = this.#add({ reply_to_message: opening, ...foundEntities(fields), ...fields });
    const updateId = this.#updates.push({ [this.#isChannel ? "channel_post" : "message"]: message });
    return { updateId, messageId: Number(message.message_id) };
  }

  /** Replaces the text or caption of a posted message. */
  edit(messageId: number, text: string): void {
    const before = this.message(messageId);
    const words = { ["text" in before ? "text" : "caption"]: text };
    const message = { ...before, ...words, ...foundEntities(words), edit_date: unixTime() };
    this.#messages.set(messageId, message);
    this.#updates.push({ [this.#isChannel ? "edited_channel_post" : "edited_message"]: message });
  }

  /** Gives the topic's id, which is that of the notice that opens it. */
  openTopic(from: Params, name: string): number {
    const notice = this.#add({ from, forum_topic_created: { name, icon_color: 7322096 } });
    this.#topics.set(Number(notice.message_id), notice);
    return Number(notice.message_id);
  }

  /** A private chat's topics are not kept track of. */
  hasTopic(threadId: number): boolean {
    return this.#profile.type === "private" || this.#topics.has(threadId);
  }

  /** In the Bot API's form, as it is nested in a reply or a press. */
  message(messageId: number): Params {
    const message = this.#messages.get(messageId);
    if (!message) throw new Error(`Chat ${this.id} has no message ${messageId}`);
    return { ...message, reply_to_message: undefined };
  }

  /** Gives the id of the callback query. */
  press(from: Params, messageId: number, label: string): string {
    const key = this.sent.find(({ id }) => id === messageId)?.keys.find(({ text }) => text === label);
    if (!key) throw new Error(`Message ${messageId} has no button "${label}"`);
    const id = `query-${this.#updates.nextId}`;
    const message = this.message(messageId);
    this.#updates.push({ callback_query: { id, from, message, chat_instance: `${this.id}`, data: key.callback_data } });
    return id;
  }

  /** For the bot: puts its message into the chat, and gives it in the Bot API's form. */
  deliver(from: Params, content: Omit<BotMessage, "id" | "drafts">): Params {
    const words = { [content.file ? "caption" : "text"]: content.text };
    const message = this.#add({ from, ...words, ...inTopic(content.threadId) });
    this.sent.push({ ...content, id: Number(message.message_id), drafts: [] });
    return message;
  }

  /** For the bot: edits one of its messages. */
  rewrite(sent: BotMessage, writing: Writing): Params {
    if (writing.text !== sent.text) sent.drafts.push(sent.text);
    Object.assign(sent, writing);
    const message = { ...this.message(sent.id), text: writing.text, edit_date: unixTime() };
    this.#messages.set(sent.id, message);
    return message;
  }

  get #isChannel(): boolean {
    return this.#profile.type === "channel";
  }

  #add(fields: Params): Params {
    const id = this.#messages.size + 1;
    const message = { message_id: id, date: unixTime(), chat: this.#profile, ...fields };
    this.#messages.set(id, message);
    return message;
  }
}

export function inTopic(threadId: number | undefined): Params {
  return threadId === undefined ? {} : { message_thread_id: threadId, is_topic_message: true };
}

function foundEntities({ text, caption }: Params): Params {
  const entitiesOf = (words: unknown): Entity[] | undefined => {
    const entities = typeof words === "string" ? findEntities(words) : [];
    return entities.length > 0 ? entities : undefined;
  };
  return { entities: entitiesOf(text), caption_entities: entitiesOf(caption) };
}
