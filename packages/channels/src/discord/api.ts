// Discord's REST API through the SDK, with its retries, waits and timers off.
import { setTimeout as sleep } from "node:timers/promises";
import type { DiscordConnection } from "@switchyard/protocol";
import { type APIMessage, REST, type RequestData, type RESTOptions, type RouteLike, Routes } from "discord.js";
import { classify, receiveError } from "./failures.ts";
import type { Timing } from "./timing.ts";

export const PAGE_SIZE = 100;
const UPLOAD_PATIENCE = 8;
const READ_TRIES = 4;
const LONGEST_READ_WAIT_MS = 10_000;

type Method = "get" | "post" | "put" | "patch";
type Request = RequestData & { signal: AbortSignal };

export class DiscordApi {
  readonly #token: string;
  readonly #rest: REST;
  readonly #timing: Timing;

  constructor(connection: DiscordConnection, timing: Timing) {
    this.#token = connection.token;
    this.#timing = timing;
    this.#rest = new REST({
      ...(connection.apiUrl !== undefined && { api: connection.apiUrl }),
      makeRequest: fetchWhole,
      timeout: timing.requestMs * UPLOAD_PATIENCE,
      retries: 0,
      offset: 0,
      rejectOnRateLimit: () => true,
      hashSweepInterval: 0,
      handlerSweepInterval: 0,
    });
  }

  /** Tries once, and rejects with the SDK's error. */
  async call<Answer>(method: Method, route: RouteLike, request: Request): Promise<Answer> {
    // The SDK never takes its listener off a signal, so each call has one of its own.
    const call = new AbortController();
    const abort = (): void => call.abort();
    const deadline = setTimeout(abort, this.#timing.requestMs * (request.files ? UPLOAD_PATIENCE : 1));
    request.signal.addEventListener("abort", abort);
    try {
      request.signal.throwIfAborted();
      // The SDK forgets the token after a 401.
      return (await this.#rest.setToken(this.#token)[method](route, { ...request, signal: call.signal })) as Answer;
    } finally {
      clearTimeout(deadline);
      request.signal.removeEventListener("abort", abort);
      this.#rest.handlers.sweep((handler) => handler.inactive);
    }
  }

  /** Newest first. `after` gives those that directly follow it. */
  page(channelId: string, side: "after" | "before", id: bigint, signal: AbortSignal): Promise<APIMessage[]> {
    const query = new URLSearchParams({ [side]: String(id), limit: String(PAGE_SIZE) });
    return this.call("get", Routes.channelMessages(channelId), { query, signal });
  }

  /**
   * For what receiving depends on: outlasts brief trouble, which would otherwise cost the session.
   * Gives undefined for what is gone or hidden from the bot, and rejects with a ChannelError.
   */
  async insist<Answer>(attempt: () => Promise<Answer>, signal: AbortSignal): Promise<Answer | undefined> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await attempt();
      } catch (error) {
        const failure = classify(error);
        if (failure.kind === "refused") return undefined;
        const waitMs = failure.kind === "limited" ? failure.afterMs : this.#timing.rereadMs;
        const isHopeless = failure.kind === "badToken" || tries === READ_TRIES || waitMs > LONGEST_READ_WAIT_MS;
        if (isHopeless) throw receiveError(error);
        await sleep(waitMs, undefined, { signal });
      }
    }
  }

  read<Answer>(route: RouteLike, signal: AbortSignal): Promise<Answer | undefined> {
    return this.insist(() => this.call<Answer>("get", route, { signal }), signal);
  }
}

/** The global fetch follows the proxy. The body is read here, so that the call's deadline covers it. */
const fetchWhole: RESTOptions["makeRequest"] = async (url, init) => {
  const { method, headers: sent, body, signal } = init as RequestInit;
  const response = await fetch(url, { method, headers: sent, body, signal });
  const text = await response.text();
  const headers = new Headers(response.headers);
  if (response.ok && text !== "" && !headers.get("content-type")?.startsWith("application/json")) {
    throw new Error("The answer was not one of Discord's API");
  }
  // The SDK reads only the header, which is rounded up to whole seconds.
  const exactWait = response.status === 429 ? /"retry_after":\s*([\d.]+)/.exec(text)?.[1] : undefined;
  if (exactWait !== undefined) headers.set("retry-after", exactWait);
  if (text === "") headers.delete("content-type");
  return new Response(text || null, { status: response.status, headers }) as Awaited<ReturnType<typeof fetchWhole>>;
};
