// One bot: its users, its updates, and the Bot API's methods.
import { eventually } from "../support.ts";
import { TelegramChat } from "./chat.ts";
import { type FaultEffect, type FaultOptions, TelegramFault } from "./faults.ts";
import { FileStore } from "./files.ts";
import { editMessageText, sendChatAction, sendFile, sendMessage } from "./sending.ts";
import { UpdateQueue } from "./updates.ts";
import { TelegramUser } from "./user.ts";
import { Webhook } from "./webhook.ts";
import { type ApiError, ApiRefusal, badRequest, conflict, type Params } from "./wire.ts";

const MAX_ANSWER_LENGTH = 200;

export class TelegramBot {
  readonly token: string;
  readonly id: number;
  readonly username: string;
  readonly updates = new UpdateQueue();
  readonly webhook = new Webhook(this.updates);
  readonly files = new FileStore();
  readonly chats = new Map<number, TelegramChat>();
  /** The mentions that its sends and edits have made. */
  readonly pings: string[] = [];
  /** Its answers to button presses, by the ids of their queries. */
  readonly pressAnswers = new Map<string, string>();
  /** The names in its menu. */
  commands: string[] = [];
  /** Both as `getMe` reports them. Neither changes what is delivered. */
  hasPrivacyMode = false;
  canJoinGroups = true;
  readonly #calls: { method: string; params: Params }[] = [];
  readonly #faults: TelegramFault[] = [];

  constructor(token: string) {
    if (!/^\d+:[\w-]+$/.test(token)) throw new Error(`A bot token looks like 123456:secret, not like ${token}`);
    this.token = token;
    this.id = Number.parseInt(token, 10);
    this.username = `yard_${this.id}_bot`;
  }

  /** The `from` of its messages. */
  get from(): Params {
    return { id: this.id, is_bot: true, first_name: "Yard", username: this.username };
  }

  /** While one is set, polls are refused. One that a test sets stands for another service's, and is sent nothing. */
  get webhookUrl(): string {
    return this.webhook.url;
  }

  set webhookUrl(url: string) {
    this.webhook.remove();
    this.webhook.url = url;
  }

  /** The person with this id. From now on the bot may write to them. */
  user(id: number, name = `User ${id}`): TelegramUser {
    const known = this.chats.get(id);
    const user = known instanceof TelegramUser ? known : new TelegramUser(id, name, this.updates);
    this.chats.set(id, user);
    return user;
  }

  /** A group or channel that the bot is in, and sees every message of. Its id is negative. */
  group(id: number, type: "group" | "supergroup" | "channel" = "supergroup"): TelegramChat {
    const chat = this.chats.get(id) ?? new TelegramChat(id, { type, title: `Chat ${id}` }, this.updates);
    this.chats.set(id, chat);
    return chat;
  }

  /** Makes a group a supergroup with a new id, and posts the notices in both. */
  migrate(group: TelegramChat, newId: number, from: Params): TelegramChat {
    const supergroup = this.group(newId);
    group.migratedTo = newId;
    group.post({ from, migrate_to_chat_id: newId });
    supergroup.post({ from, migrate_from_chat_id: group.id });
    return supergroup;
  }

  /** The parameters of every call of a method so far, whatever became of it. */
  calls(method: string): Params[] {
    return this.#calls.filter((call) => call.method === method).map((call) => call.params);
  }

  /** Waits until a long poll is being held. */
  async polled(): Promise<void> {
    await eventually(`a long poll of @${this.username}`, () => this.updates.isPollHeld);
  }

  /** Answers with an error. A refusal of `getUpdates` also strikes the poll that is being held. */
  refuses(method: string, error: ApiError, options: FaultOptions = {}): TelegramFault {
    const fault = this.#addFault(method, { kind: "refuse", error }, options);
    if (this.updates.isPollHeld && fault.strikes("getUpdates", this.calls("getUpdates").at(-1) ?? {})) {
      this.updates.refuseHeldPoll(new ApiRefusal(error));
    }
    return fault;
  }

  /** Neither acts nor answers, until lifted. A call whose caller has left by then never takes effect. */
  hangs(method: string, options: FaultOptions = {}): TelegramFault {
    return this.#addFault(method, { kind: "hang" }, options);
  }

  /** Acts, but keeps the answer back until lifted. */
  withholdsResponse(method: string, options: FaultOptions = {}): TelegramFault {
    return this.#addFault(method, { kind: "withhold" }, options);
  }

  /** Acts, then cuts the connection. */
  dropsResponse(method: string, options: FaultOptions = {}): TelegramFault {
    return this.#addFault(method, { kind: "drop" }, options);
  }

  /** For the server: the call's result, or "cut" for a connection that gets none. Throws an `ApiRefusal`. */
  async answer(method: string, params: Params, hungUp: AbortSignal): Promise<{ result: unknown } | "cut"> {
    this.#calls.push({ method, params });
    const fault = this.#faults.find((candidate) => candidate.strikes(method, params));
    if (fault?.effect.kind === "refuse") throw new ApiRefusal(fault.effect.error);
    if (fault?.effect.kind === "hang") {
      await fault.lifted;
      if (hungUp.aborted) return "cut";
    }
    const result = await this.#perform(method, params, hungUp);
    if (fault?.effect.kind === "withhold") await fault.lifted;
    return fault?.effect.kind === "drop" ? "cut" : { result };
  }

  #addFault(method: string, effect: FaultEffect, options: FaultOptions): TelegramFault {
    const fault = new TelegramFault(method, effect, options);
    this.#faults.push(fault);
    return fault;
  }

  async #perform(method: string, params: Params, hungUp: AbortSignal): Promise<unknown> {
    switch (method) {
      case "getMe":
        return { ...this.from, can_join_groups: this.canJoinGroups, can_read_all_group_messages: !this.hasPrivacyMode };
      case "getUpdates":
        if (this.webhookUrl === "") return this.updates.poll(params, hungUp);
        throw conflict(
          "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
        );
      case "setWebhook":
        this.webhook.set(params);
        return true;
      case "getWebhookInfo":
        return this.webhook.info();
      case "deleteWebhook":
        this.webhook.remove();
        if (params.drop_pending_updates) this.updates.dropAll();
        return true;
      case "setMyCommands":
        return this.#setCommands(params.commands as { command: string; description: string }[]);
      case "answerCallbackQuery":
        return this.#answerPress(params as { callback_query_id: string; text?: string });
      case "getFile":
        return this.files.describe(String(params.file_id));
      case "sendMessage":
        return sendMessage(this, params);
      case "sendPhoto":
        return sendFile(this, params, "photo");
      case "sendDocument":
        return sendFile(this, params, "document");
      case "editMessageText":
        return editMessageText(this, params);
      case "sendChatAction":
        return sendChatAction(this, params);
      default:
        throw new ApiRefusal({ code: 404, description: "Not Found" });
    }
  }

  #setCommands(commands: { command: string; description: string }[]): true {
    for (const { command, description } of commands) {
      if (!/^[a-z\d_]{1,32}$/.test(command)) throw badRequest("BOT_COMMAND_INVALID");
      if (description === "" || description.length > 256) throw badRequest("BOT_COMMAND_DESCRIPTION_INVALID");
    }
    this.commands = commands.map(({ command }) => command);
    return true;
  }

  #answerPress({ callback_query_id: id, text = "" }: { callback_query_id: string; text?: string }): true {
    if (this.pressAnswers.has(id))
      throw badRequest("query is too old and response timeout expired or query ID is invalid");
    if (text.length > MAX_ANSWER_LENGTH) throw badRequest("MESSAGE_TOO_LONG");
    this.pressAnswers.set(id, text);
    return true;
  }
}
