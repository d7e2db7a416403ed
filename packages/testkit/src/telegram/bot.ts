// One bot: its users, its updates, and the Bot API's methods.
import { eventually } from "../support.ts";
import { type FaultEffect, type FaultOptions, TelegramFault } from "./faults.ts";
import { UpdateQueue } from "./updates.ts";
import { TelegramUser } from "./user.ts";
import { type ApiError, ApiRefusal, badRequest, conflict, type Params } from "./wire.ts";

const MAX_TEXT_LENGTH = 4096;

export class TelegramBot {
  readonly token: string;
  readonly id: number;
  readonly username: string;
  readonly updates = new UpdateQueue();
  /** While one is set, polls are refused. */
  webhookUrl = "";
  readonly #users = new Map<number, TelegramUser>();
  readonly #calls: { method: string; params: Params }[] = [];
  readonly #faults: TelegramFault[] = [];

  constructor(token: string) {
    if (!/^\d+:[\w-]+$/.test(token)) throw new Error(`A bot token looks like 123456:secret, not like ${token}`);
    this.token = token;
    this.id = Number.parseInt(token, 10);
    this.username = `yard_${this.id}_bot`;
  }

  /** The person with this id. From now on the bot may write to them. */
  user(id: number, name = `User ${id}`): TelegramUser {
    const user = this.#users.get(id) ?? new TelegramUser(id, name, this.updates);
    this.#users.set(id, user);
    return user;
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
        return this.#profile();
      case "getUpdates":
        if (this.webhookUrl === "") return this.updates.poll(params, hungUp);
        throw conflict(
          "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
        );
      case "deleteWebhook":
        this.webhookUrl = "";
        if (params.drop_pending_updates) this.updates.dropAll();
        return true;
      case "sendMessage":
        return this.#sendMessage(params);
      default:
        throw new ApiRefusal({ code: 404, description: "Not Found" });
    }
  }

  #sendMessage(params: Params): Params {
    const user = this.#users.get(Number(params.chat_id));
    const text = typeof params.text === "string" ? params.text.trim() : "";
    if (!user) throw badRequest("chat not found");
    if (user.hasBlockedBot) throw new ApiRefusal({ code: 403, description: "Forbidden: bot was blocked by the user" });
    if (!text.isWellFormed()) throw badRequest("text must be encoded in UTF-8");
    if (text === "") throw badRequest("message text is empty");
    if (text.length > MAX_TEXT_LENGTH) throw badRequest("message is too long");
    return user.deliver(this.#profile(), text);
  }

  #profile(): Params {
    return { id: this.id, is_bot: true, first_name: "Yard", username: this.username };
  }
}
