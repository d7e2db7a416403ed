// The Bot API calls that we make, each with a deadline. The web build of grammY uses the global fetch, and so the proxy.
import type { Update, UserFromGetMe } from "grammy/types";
import type { Address, TelegramConnection } from "@switchyard/protocol";
import { Api } from "grammy/web";

export interface Timing {
  /** How long Telegram may hold a poll. */
  pollSeconds: number;
  /** How long an answer may take, on top of that. */
  answerSeconds: number;
  /** The least time between two polls that bring nothing. */
  emptyPollMs: number;
}

/** grammY declares its signals with the types of a polyfill, and takes the native ones. */
type GrammySignal = Parameters<Api["getMe"]>[0];

export class TelegramClient {
  readonly #quick: Api;
  readonly #patient: Api;
  readonly #pollSeconds: number;

  constructor({ botToken, apiRoot }: TelegramConnection, { pollSeconds, answerSeconds }: Timing) {
    this.#quick = new Api(botToken, { apiRoot, timeoutSeconds: answerSeconds });
    this.#patient = new Api(botToken, { apiRoot, timeoutSeconds: pollSeconds + answerSeconds });
    this.#pollSeconds = pollSeconds;
  }

  getMe(signal: AbortSignal): Promise<UserFromGetMe> {
    return this.#quick.getMe(signal as GrammySignal);
  }

  /** Everything unconfirmed, without waiting for more. */
  getBacklog(signal: AbortSignal): Promise<Update[]> {
    return getUpdates(this.#quick, { timeout: 0 }, signal);
  }

  /** Confirms the updates below `offset`, and waits for the next. */
  awaitUpdates(offset: number | undefined, signal: AbortSignal): Promise<Update[]> {
    return getUpdates(this.#patient, { offset, timeout: this.#pollSeconds }, signal);
  }

  async sendText({ chatId, threadId }: Address, text: string, signal: AbortSignal): Promise<string> {
    const options = {
      message_thread_id: threadId === undefined ? undefined : Number(threadId),
      link_preview_options: { is_disabled: true },
    };
    const message = await this.#quick.sendMessage(chatId, text, options, signal as GrammySignal);
    return String(message.message_id);
  }
}

async function getUpdates(
  api: Api,
  poll: { offset?: number; timeout: number },
  signal: AbortSignal,
): Promise<Update[]> {
  // Telegram remembers `allowed_updates` from whichever program polled last, so it is always given.
  const updates = await api.getUpdates({ ...poll, allowed_updates: ["message"] }, signal as GrammySignal);
  if (!Array.isArray(updates)) throw new TypeError("getUpdates gave no list");
  return updates;
}
