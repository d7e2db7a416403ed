// The Bot API calls that we make, each with a deadline. The web build of grammY takes any fetch, and so the proxy.
import { leanFetch } from "@switchyard/net";
import type { TelegramConnection } from "@switchyard/protocol";
import type { Update } from "grammy/types";
import { Api, type RawApi } from "grammy/web";

export interface Timing {
  /** How long Telegram may hold a poll. */
  pollSeconds: number;
  /** How long an answer may take, on top of that. */
  answerSeconds: number;
  /** The same two for the short polls that follow a failed one. */
  trialSeconds: number;
  trialAnswerSeconds: number;
  uploadSeconds: number;
  /** The least time between two polls that bring nothing. */
  emptyPollMs: number;
  /** The time between two looks at a webhook's health. */
  webhookCheckMs: number;
}

export const TIMING: Timing = {
  pollSeconds: 25,
  answerSeconds: 15,
  trialSeconds: 1,
  trialAnswerSeconds: 3,
  uploadSeconds: 120,
  emptyPollMs: 250,
  webhookCheckMs: 30_000,
};

/** Telegram remembers the list from whichever program gave one last, so it is always given. */
export const ALLOWED_UPDATES = [
  "message",
  "edited_message",
  "channel_post",
  "edited_channel_post",
  "callback_query",
] as const;

/** grammY declares its signals with the types of a polyfill, and takes the native ones. */
type GrammySignal = Parameters<Api["getMe"]>[0];
type Params<Method extends keyof RawApi> = Parameters<RawApi[Method]>[0];
type Result<Method extends keyof RawApi> = ReturnType<RawApi[Method]>;
type Call<Method extends keyof RawApi> = (params: Params<Method>, signal: AbortSignal) => Result<Method>;

export class TelegramClient {
  readonly #quick: Api;
  readonly #polling: Api;
  readonly #trying: Api;
  readonly #uploading: Api;
  readonly #timing: Timing;
  readonly #fileRoot: string;

  constructor({ botToken, apiRoot = "https://api.telegram.org" }: TelegramConnection, timing: Timing) {
    const within = (timeoutSeconds: number): Api => new Api(botToken, { apiRoot, timeoutSeconds, fetch: leanFetch });
    this.#quick = within(timing.answerSeconds);
    this.#polling = within(timing.pollSeconds + timing.answerSeconds);
    this.#trying = within(timing.trialSeconds + timing.trialAnswerSeconds);
    this.#uploading = within(timing.uploadSeconds);
    this.#timing = timing;
    this.#fileRoot = `${apiRoot}/file/bot${botToken}`;
  }

  call<Method extends keyof RawApi>(method: Method, params: Params<Method>, signal: AbortSignal): Result<Method> {
    const api = method === "sendPhoto" || method === "sendDocument" ? this.#uploading : this.#quick;
    return (api.raw[method] as unknown as Call<Method>)(params, signal);
  }

  /** For the methods that take no parameters. */
  ask<Method extends "getMe" | "getWebhookInfo">(method: Method, signal: AbortSignal): Result<Method> {
    return this.#quick[method](signal as GrammySignal) as Result<Method>;
  }

  /** Confirms the updates below `offset`, and gives the rest without waiting for more. */
  getBacklog(offset: number | undefined, signal: AbortSignal): Promise<Update[]> {
    return getUpdates(this.#quick, { offset, timeout: 0 }, signal);
  }

  /** Confirms the updates below `offset`, and waits for the next. */
  awaitUpdates(offset: number | undefined, signal: AbortSignal): Promise<Update[]> {
    return getUpdates(this.#polling, { offset, timeout: this.#timing.pollSeconds }, signal);
  }

  /** The same, with a short hold and a short deadline. */
  awaitUpdatesBriefly(offset: number | undefined, signal: AbortSignal): Promise<Update[]> {
    return getUpdates(this.#trying, { offset, timeout: this.#timing.trialSeconds }, signal);
  }

  /** It holds the token, and lasts an hour. */
  async fileUrl(fileId: string, signal: AbortSignal): Promise<string> {
    const { file_path } = await this.call("getFile", { file_id: fileId }, signal);
    if (!file_path) throw new TypeError("getFile gave no path");
    return `${this.#fileRoot}/${file_path}`;
  }
}

async function getUpdates(
  api: Api,
  poll: { offset?: number; timeout: number },
  signal: AbortSignal,
): Promise<Update[]> {
  const updates = await api.getUpdates({ ...poll, allowed_updates: ALLOWED_UPDATES }, signal as GrammySignal);
  if (!Array.isArray(updates)) throw new TypeError("getUpdates gave no list");
  return updates;
}
