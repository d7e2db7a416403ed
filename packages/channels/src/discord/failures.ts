// What a failed call or a closed socket means, and what the operator can do about it.
import { clip, errorMessage } from "@switchyard/protocol";
import { DiscordAPIError, HTTPError, RateLimitError } from "discord.js";
import { ChannelError, type SendResult } from "../channel.ts";
import { causesOf, codeNote, isBeforeRequest } from "../network-error.ts";

export type Failure = { summary: string } & (
  | { kind: "limited"; afterMs: number }
  | { kind: "badToken" }
  | { kind: "refused"; code: number | string }
  /** The request never left. */
  | { kind: "unreached" }
  | { kind: "unanswered" }
);

export const TOKEN_REMEDY = "Check the token: the developer portal gives a new one under Bot, Reset Token.";
export const NETWORK_REMEDY = "If this lasts, check the network, HTTPS_PROXY and apiUrl.";

const PERMISSION_REMEDY =
  "Give the bot View Channels, Send Messages, Send Messages in Threads, Attach Files and Read Message History there.";
const DIRECT_REMEDY = "The person must share a server with the bot and allow direct messages from it.";
const REMEDIES: Readonly<Record<number | string, string>> = {
  40005: "Discord takes files of up to 10 MiB by default.",
  50001: PERMISSION_REMEDY,
  50007: DIRECT_REMEDY,
  50013: PERMISSION_REMEDY,
  50278: DIRECT_REMEDY,
  160005: "Unlock the thread.",
};

const UPDATE_REMEDY = "Update Switchyard.";
const FINAL_CLOSES: Readonly<Record<number, string>> = {
  4004: `Discord refused the token (4004). ${TOKEN_REMEDY}`,
  4010: `Discord refused the shard (4010). ${UPDATE_REMEDY}`,
  4011: "This bot is in too many servers for one connection (4011). Use a bot that is in fewer than 2,500.",
  4012: `Discord no longer serves this version of its API (4012). ${UPDATE_REMEDY}`,
  4013: `Discord does not know the intents that were asked for (4013). ${UPDATE_REMEDY}`,
  4014: "Discord refused the Message Content intent (4014). Switch it on in the developer portal, under Bot, Privileged Gateway Intents.",
};

/** Undefined for a close code after which connecting again can help. */
export function finalCloseError(code: number): ChannelError | undefined {
  const message = FINAL_CLOSES[code];
  return message === undefined ? undefined : new ChannelError(message, { isFinal: true });
}

export function receiveError(error: unknown): ChannelError {
  const failure = classify(error);
  if (failure.kind === "limited") return new ChannelError(failure.summary, { retryAfterMs: failure.afterMs });
  if (failure.kind === "badToken") return new ChannelError(failure.summary, { isFinal: true });
  return new ChannelError(`${failure.summary} ${NETWORK_REMEDY}`);
}

export function sendFailure(error: unknown): SendResult {
  const failure = classify(error);
  const reason = failure.summary;
  switch (failure.kind) {
    case "limited":
      return { kind: "retry", reason, afterMs: failure.afterMs };
    // The message is fine, and can go once the operator has mended the token.
    case "badToken":
    case "unreached":
      return { kind: "retry", reason };
    case "refused":
      return { kind: "refused", reason };
    case "unanswered":
      return { kind: "unknown", reason, ...(error instanceof HTTPError && { isOutage: true }) };
  }
}

/** An error's own text can quote a header or an address, and so a token: only Discord's words are passed on. */
export function classify(error: unknown): Failure {
  if (error instanceof RateLimitError) {
    const afterMs = Math.ceil(Math.max(error.retryAfter, error.timeToReset, 0));
    return { kind: "limited", afterMs, summary: `Discord asks for a wait of ${afterMs / 1000} s (429).` };
  }
  if (error instanceof DiscordAPIError) {
    if (error.status === 401) return { kind: "badToken", summary: `Discord refused the token (401). ${TOKEN_REMEDY}` };
    const words = clip(errorMessage(error).replaceAll("\n", "; "), 300);
    const summary = `Discord answered ${error.status} (${words}). ${REMEDIES[error.code] ?? ""}`.trim();
    return { kind: "refused", code: error.code, summary };
  }
  if (error instanceof HTTPError) return { kind: "unanswered", summary: `Discord answered ${error.status}.` };

  const causes = causesOf(error);
  if (causes.some(({ name }) => name === "AbortError")) {
    return { kind: "unanswered", summary: "Discord did not answer in time." };
  }
  const detail = codeNote(causes);
  return causes.some(isBeforeRequest)
    ? { kind: "unreached", summary: `Discord could not be reached${detail}.` }
    : { kind: "unanswered", summary: `The connection to Discord broke${detail}.` };
}
