// A Telegram chat or topic in the vocabulary of the conformance suite.
import type { Peer } from "@switchyard/protocol";
import type { Chat, Fault, SayOptions, Shown, Someone } from "../platform.ts";
import { eventually } from "../support.ts";
import type { TelegramBot } from "./bot.ts";
import { type BotMessage, inTopic, type TelegramChat } from "./chat.ts";
import { covered } from "./entities.ts";
import { anyOf } from "./faults.ts";
import { type Params, unixTime } from "./wire.ts";

export const PEOPLE = {
  ada: { id: 5001, is_bot: false, first_name: "Ada" },
  bob: { id: 5002, is_bot: false, first_name: "Bob" },
  robot: { id: 5003, is_bot: true, first_name: "Robot", username: "robot_bot" },
} satisfies Record<Someone, Params>;

const SENDS = ["sendMessage", "sendPhoto", "sendDocument"];
const WRITES = [...SENDS, "editMessageText"];

export class PlatformChat implements Chat {
  readonly peer: Peer;
  readonly #bot: TelegramBot;
  readonly #chat: TelegramChat;
  readonly #speaker: Someone;
  readonly #threadId: number | undefined;
  readonly #mentioning = new Set<string>();

  constructor(bot: TelegramBot, chat: TelegramChat, speaker: Someone, threadId?: number) {
    this.peer = { kind: chat.id < 0 ? "group" : "direct", id: String(chat.id) };
    this.#bot = bot;
    this.#chat = chat;
    this.#speaker = speaker;
    this.#threadId = threadId;
  }

  say(text: string, options: SayOptions = {}): string {
    const { from = this.#speaker, mention = false, replyTo, files = [] } = options;
    const words = mention ? this.#withMention(text) : text;
    const origin = { type: "hidden_user", sender_user_name: "Someone Else", date: unixTime() };
    const common = {
      from: PEOPLE[from],
      ...inTopic(this.#threadId),
      ...(replyTo && { reply_to_message: this.#chat.message(Number(replyTo)) }),
      ...(options.forwarded && { forward_origin: origin }),
      ...(files.length > 1 && { media_group_id: String(this.#bot.updates.nextId) }),
    };
    const [firstFile, ...otherFiles] = this.#fileFields(files);
    const first = firstFile ? { ...firstFile, ...(words && { caption: words }) } : { text: words };
    const posts = [first, ...otherFiles].map((fields) => this.#chat.post({ ...common, ...fields }));
    if (options.twice) for (const { updateId } of posts) this.#bot.updates.repeat(updateId);

    const id = String(posts[0]?.messageId);
    if (mention) this.#mentioning.add(id);
    return id;
  }

  edit(id: string, text: string): void {
    this.#chat.edit(Number(id), this.#mentioning.has(id) ? this.#withMention(text) : text);
  }

  command(line: `/${string}`, from?: Someone): void {
    // In a group, the menu adds the bot's name.
    this.say(this.peer.kind === "group" ? line.replace(/^\/\w+/, `$&@${this.#bot.username}`) : line, { from });
  }

  async press(messageId: string, label: string, from = this.#speaker): Promise<string> {
    const queryId = this.#chat.press(PEOPLE[from], Number(messageId), label);
    await eventually(`the answer to a press of "${label}"`, () => this.#bot.pressAnswers.has(queryId));
    return this.#bot.pressAnswers.get(queryId) ?? "";
  }

  shown(): Shown[] {
    return this.#chat.sent.filter(({ threadId }) => threadId === this.#threadId).map(toShown);
  }

  typings(): number {
    return this.#bot.calls("sendChatAction").filter((params) => this.#isHere(params)).length;
  }

  rateLimit(call: "send" | "edit", seconds: number): Fault & { refusals(): number } {
    let endsAt: number | undefined;
    let refusals = 0;
    const description = `Too Many Requests: retry after ${seconds}`;
    const faults = WRITES.map((method) => {
      const when = (params: Params): boolean => {
        if (!this.#isThisChat(params)) return false;
        if (SENDS.includes(method) === (call === "send")) endsAt ??= performance.now() + seconds * 1000;
        const isRefused = endsAt !== undefined && performance.now() < endsAt;
        if (isRefused) refusals += 1;
        return isRefused;
      };
      const error = { code: 429, description, parameters: { retry_after: seconds } };
      return this.#bot.refuses(method, error, { times: Infinity, when });
    });
    return { ...anyOf(faults), refusals: () => refusals };
  }

  loseResponse(how: "cut" | "withhold"): Fault {
    let isSpent = false;
    const when = (params: Params): boolean => {
      if (isSpent || !this.#isHere(params)) return false;
      isSpent = true;
      return true;
    };
    const lose = how === "cut" ? "dropsResponse" : "withholdsResponse";
    return anyOf(SENDS.map((method) => this.#bot[lose](method, { when })));
  }

  forbid(): Fault {
    const cause = this.peer.kind === "direct" ? "blocked by the user" : "kicked from the supergroup chat";
    const error = { code: 403, description: `Forbidden: bot was ${cause}` };
    const when = (params: Params): boolean => this.#isThisChat(params);
    return anyOf(WRITES.map((method) => this.#bot.refuses(method, error, { times: Infinity, when })));
  }

  #withMention(text: string): string {
    return `@${this.#bot.username} ${text}`.trim();
  }

  /** A photo is always a JPEG, and an album cannot mix photos with documents. */
  #fileFields(files: NonNullable<SayOptions["files"]>): Params[] {
    const arePhotos = files.every(({ mediaType }) => mediaType === "image/jpeg");
    return files.map(({ name, mediaType, bytes, isVoice, broken }) => {
      const file = this.#bot.files.add(bytes, { isBroken: broken });
      if (isVoice) return { voice: { ...file, duration: 1, mime_type: mediaType } };
      if (!arePhotos) return { document: { ...file, file_name: name, mime_type: mediaType } };
      const thumbnail = { ...this.#bot.files.add(bytes.slice(0, 1)), width: 90, height: 90 };
      return { photo: [thumbnail, { ...file, width: 1280, height: 1280 }] };
    });
  }

  #isThisChat(params: Params): boolean {
    return Number(params.chat_id) === this.#chat.id;
  }

  #isHere(params: Params): boolean {
    return this.#isThisChat(params) && Number(params.message_thread_id ?? 0) === (this.#threadId ?? 0);
  }
}

function toShown({ id, text, entities, drafts, keys, file }: BotMessage): Shown {
  const stretches = (type: string): string[] =>
    entities.filter((entity) => entity.type === type).map((entity) => visible(covered(text, entity)));
  return {
    id: String(id),
    text: visible(text),
    bold: stretches("bold"),
    code: stretches("pre"),
    drafts: drafts.map(visible),
    buttons: keys.map((key) => key.text),
    files: file ? [file] : [],
  };
}

/** A word joiner takes no room on the screen. */
function visible(text: string): string {
  return text.replaceAll("\u2060", "");
}
