// What a failed call means. A network error's own text can hold the URL, and so the token: it is never passed on.
import { clip, errorCode, errorMessage } from "@switchyard/protocol";
import { GrammyError, HttpError } from "grammy/web";
import { ChannelError, type SendResult } from "../channel.ts";
import { causesOf, isBeforeRequest } from "../network-error.ts";
import { idOf } from "./fields.ts";

type Failure =
  | { kind: "refusal"; status: number; summary: string; retryAfterMs: number | undefined }
  /** The request never left. */
  | { kind: "unreached"; summary: string }
  | { kind: "unanswered"; summary: string };

export const TOKEN_REMEDY = "Check botToken against the one that @BotFather shows.";
export const NETWORK_REMEDY = "If this lasts, check the network, HTTPS_PROXY and apiRoot.";
/** Two pollers that each come straight back would push each other off without pause. */
const CONFLICT_WAIT_MS = 3000;

export function receiveError(error: unknown, token: string): ChannelError {
  const failure = classify(error, token);
  if (failure.kind !== "refusal") return new ChannelError(`${failure.summary}. ${NETWORK_REMEDY}`);

  const { status, summary, retryAfterMs } = failure;
  if (isBadToken(status)) return new ChannelError(`${summary}. ${TOKEN_REMEDY}`, { isFinal: true });
  if (status === 409) {
    // Another service may depend on the webhook, so removing it is left to the operator.
    const remedy = /webhook/i.test(summary)
      ? "This bot has a webhook. Remove it by opening https://api.telegram.org/bot<token>/deleteWebhook, or use another bot."
      : "Another program is polling with this bot's token. Stop it, or give each its own bot.";
    return new ChannelError(`${summary}. ${remedy}`, { retryAfterMs: CONFLICT_WAIT_MS });
  }
  const remedy = status === 429 ? "Polling goes on after the wait that it asks for." : NETWORK_REMEDY;
  return new ChannelError(`${summary}. ${remedy}`, { retryAfterMs });
}

export function webhookError(error: unknown, token: string): ChannelError {
  if (badRequestOf(error) === undefined) return receiveError(error, token);
  const remedy = "webhookUrl must be a public https address on port 443, 80, 88 or 8443.";
  return new ChannelError(`${summaryOf(error, token)}. ${remedy}`);
}

export function downloadError(error: unknown, token: string): ChannelError {
  if (/too big/i.test(badRequestOf(error) ?? "")) {
    return new ChannelError("it is larger than the 20 MB that Telegram lets a bot download", { isFinal: true });
  }
  const failure = classify(error, token);
  return new ChannelError(failure.summary, failure.kind === "refusal" ? { retryAfterMs: failure.retryAfterMs } : {});
}

export function isUnanswered(error: unknown, token: string): boolean {
  return classify(error, token).kind === "unanswered";
}

export function summaryOf(error: unknown, token: string): string {
  return classify(error, token).summary;
}

/** Telegram's description, if the error is a 400. */
export function badRequestOf(error: unknown): string | undefined {
  return error instanceof GrammyError && error.error_code === 400 ? error.description : undefined;
}

/** The id that the group has now, if the error says that it has become a supergroup. */
export function newChatIdIn(error: unknown): string | undefined {
  return error instanceof GrammyError ? idOf(error.parameters.migrate_to_chat_id) : undefined;
}

export function sendFailure(error: unknown, token: string): SendResult {
  const failure = classify(error, token);
  const reason = failure.summary;
  if (failure.kind === "unreached") return { kind: "retry", reason };
  if (failure.kind === "unanswered") return { kind: "unknown", reason };
  if (failure.status >= 500) return { kind: "unknown", reason, isOutage: true };
  if (failure.status === 429) return { kind: "retry", reason, afterMs: failure.retryAfterMs };
  // The message is fine, and can go once the operator has mended the token.
  if (isBadToken(failure.status)) return { kind: "retry", reason: `${reason}. ${TOKEN_REMEDY}` };
  return { kind: "refused", reason };
}

export function isBadToken(status: number): boolean {
  return status === 401 || status === 404;
}

export function classify(error: unknown, token: string): Failure {
  if (error instanceof GrammyError && Number.isInteger(error.error_code)) {
    const description = clip(errorMessage(error.description).replaceAll(token, "<token>"), 300);
    const seconds = error.parameters.retry_after;
    return {
      kind: "refusal",
      status: error.error_code,
      summary: `Telegram answered ${error.error_code} (${description})`,
      retryAfterMs: typeof seconds === "number" && seconds >= 0 ? seconds * 1000 : undefined,
    };
  }
  if (!(error instanceof HttpError) || error.error instanceof SyntaxError) {
    return { kind: "unanswered", summary: "The answer was not one of Telegram's Bot API" };
  }

  const causes = causesOf(error.error);
  const code = causes.map(errorCode).findLast((found) => found !== undefined);
  const detail = code === undefined ? "" : ` (${code})`;
  if (causes.some(isBeforeRequest)) return { kind: "unreached", summary: `Telegram could not be reached${detail}` };
  if (/timed out after/.test(errorMessage(error.error))) {
    return { kind: "unanswered", summary: "Telegram did not answer in time" };
  }
  return { kind: "unanswered", summary: `The connection to Telegram broke${detail}` };
}
