// Slack's SDK, made to try once, keep quiet, and stop when told.
import { type Logger, LogLevel, WebClient, type WebClientOptions } from "@slack/web-api";
import type { SlackConnection } from "@switchyard/protocol";
import { withDeadline } from "../deadline.ts";

const ignore = (): void => {};

/** Whatever the SDK would log also reaches us as an error or an event. */
export const SILENT: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

export function clientOptions(connection: SlackConnection, signal: AbortSignal): WebClientOptions {
  return {
    slackApiUrl: connection.apiUrl,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    fetch: (url, init) => fetch(url, { ...init, signal }),
  };
}

export class SlackApi {
  readonly #connection: SlackConnection;
  readonly #answerMs: number;

  constructor(connection: SlackConnection, answerMs: number) {
    this.#connection = connection;
    this.#answerMs = answerMs;
  }

  /** The SDK takes no signal for a call, so each call gets a client of its own. Connections are still shared. */
  call<Result>(signal: AbortSignal, request: (web: WebClient) => Promise<Result>): Promise<Result> {
    return withDeadline(this.#answerMs, signal, (limited) => {
      const options = { ...clientOptions(this.#connection, limited), logger: SILENT };
      return request(new WebClient(this.#connection.botToken, options));
    });
  }
}
