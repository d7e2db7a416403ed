// How both SDKs are set up, and how their streams are read to a proper end.
import { leanFetch } from "@switchyard/net";
import { errorMessage, isRecord, MAX_TIMER_MS } from "@switchyard/protocol";
import type { Draft } from "../adapter.ts";
import { refusal } from "../classify.ts";
import { parseJson, replaceLoneSurrogates } from "../json.ts";
import { ProviderError } from "../provider-error.ts";
import type { Watchdog } from "../watchdog.ts";

function fetchWellFormed(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const body = typeof init?.body === "string" ? replaceLoneSurrogates(init.body) : init?.body;
  return leanFetch(url, { ...init, body });
}

/** Retries, timeouts and logging are ours. */
export const SDK_OPTIONS = {
  maxRetries: 0,
  timeout: MAX_TIMER_MS,
  logLevel: "off",
  fetch: fetchWellFormed,
} as const;

/** The SDKs look for a key in the environment unless they are given one. It is never sent. */
export const NO_KEY = "no-key";

export function headersOf(apiKey: string | undefined, headers: Record<string, string>): Record<string, string | null> {
  return apiKey ? headers : { authorization: null, ...headers };
}

export interface ReplyReader<Event> {
  read(event: Event): void;
  /** Undefined until the provider has marked the reply as complete. */
  draft(): Draft | undefined;
}

/** The SDKs end a stream normally when it is cut, so only the provider's own end mark makes a reply. */
export async function readReply<Event>(
  events: AsyncIterable<Event>,
  reader: ReplyReader<Event>,
  watchdog: Watchdog,
): Promise<Draft> {
  try {
    // Reading on past the end mark keeps the connection for the next call.
    for await (const event of events) reader.read(event);
  } catch (error) {
    const isBrokenConnection = error instanceof TypeError && error.cause !== undefined;
    if (!isBrokenConnection && !watchdog.signal.aborted) throw error;
    if (!reader.draft()) throw new ProviderError("truncated", errorMessage(error));
  }
  const draft = reader.draft();
  if (draft) return draft;
  throw unfinished(watchdog.opening.trim());
}

function unfinished(opening: string): ProviderError {
  if (!/^[<{[]/.test(opening)) return new ProviderError("truncated");
  const body = parseJson(opening);
  if (isRecord(body) && body.error) return refusal(body);
  return new ProviderError("missing", "the server answered with a page or a document instead of an event stream");
}
