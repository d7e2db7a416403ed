// A bot's webhook: posts its updates one at a time, each until it is answered with 200.
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "@switchyard/protocol";
import type { Update, UpdateQueue } from "./updates.ts";
import { badRequest, conflict, type Params, unixTime } from "./wire.ts";

const RETRY_MS = 50;

export class Webhook {
  url = "";
  /** Stands for the reverse proxy: gives the loopback origin behind `url`. The public address is never called. */
  upstream: (() => string) | undefined;
  /** While true, nothing is posted. */
  isPaused = false;
  readonly #updates: UpdateQueue;
  #secret: string | undefined;
  #lastError: Params = {};
  #removed = new AbortController();

  constructor(updates: UpdateQueue) {
    this.#updates = updates;
  }

  set(params: Params): void {
    const { url, secret_token: secret } = params as { url: string; secret_token?: string };
    if (!url.startsWith("https://")) throw badRequest("bad webhook: An HTTPS URL must be provided for webhook");
    if (secret !== undefined && !/^[\w-]{1,256}$/.test(secret)) {
      throw badRequest("secret token contains unallowed characters");
    }
    if (url !== this.url) this.#lastError = {};
    this.remove();
    this.url = url;
    this.#secret = secret;
    this.#updates.allow(params.allowed_updates);
    if (params.drop_pending_updates) this.#updates.dropAll();
    this.#updates.refuseHeldPoll(conflict("terminated by setWebhook request"));
    this.#removed = new AbortController();
    void this.#deliver(this.#removed.signal);
  }

  remove(): void {
    this.url = "";
    this.#removed.abort();
    this.#updates.onPush();
  }

  info(): Params {
    const pending = this.#updates.unconfirmed.length;
    return { url: this.url, has_custom_certificate: false, pending_update_count: pending, ...this.#lastError };
  }

  async #deliver(removed: AbortSignal): Promise<void> {
    while (!removed.aborted) {
      const [update] = this.#updates.unconfirmed;
      if (!update) await this.#nextPush();
      else if (!this.isPaused && (await this.#post(update, removed))) {
        this.#updates.confirm((id) => id === update.update_id);
      } else await sleep(RETRY_MS);
    }
  }

  #nextPush(): Promise<void> {
    return new Promise((resolve) => {
      this.#updates.onPush = resolve;
    });
  }

  async #post(update: Update, signal: AbortSignal): Promise<boolean> {
    const secret = this.#secret && { "x-telegram-bot-api-secret-token": this.#secret };
    try {
      if (!this.upstream) throw new Error("Connection refused");
      const response = await fetch(this.upstream() + new URL(this.url).pathname, {
        method: "POST",
        headers: { "content-type": "application/json", ...secret },
        body: JSON.stringify(update),
        signal,
      });
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`Wrong response from the webhook: ${response.status} ${response.statusText}`);
      return true;
    } catch (error) {
      if (!signal.aborted) this.#lastError = { last_error_date: unixTime(), last_error_message: errorMessage(error) };
      return false;
    }
  }
}
