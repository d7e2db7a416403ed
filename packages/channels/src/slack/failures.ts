// What a failed call means. A network error's own text can quote a header, and so a token: it is never passed on.
import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError, WebAPIRequestError } from "@slack/web-api";
import { ChannelError, type SendResult } from "../channel.ts";
import { causesOf, codeNote, isBeforeRequest } from "../network-error.ts";

export interface Failure {
  /** `unreached`: the request never left. `unanswered`: it may have taken effect. */
  kind: "badToken" | "rateLimited" | "refused" | "unreached" | "unanswered";
  /** With the remedy. */
  reason: string;
  /** Slack's name for the error. */
  code?: string;
  retryAfterMs?: number;
}

export const NETWORK_REMEDY = "If this lasts, check the network, HTTPS_PROXY and apiUrl.";
export const TOKEN_REMEDIES = {
  botToken: "Check botToken: it starts with xoxb- and is on the app's OAuth & Permissions page.",
  appToken:
    "Check appToken: it starts with xapp-, needs the scope connections:write, and is made on the app's Basic Information page.",
};
export type TokenName = keyof typeof TOKEN_REMEDIES;

const BAD_TOKEN = /^(invalid_auth|not_authed|token_revoked|token_expired|account_inactive|not_allowed_token_type)$/;
const UNKNOWN_OUTCOME = /^(internal_error|fatal_error|service_unavailable|request_timeout)$/;
const INVITE = "Invite the bot to the conversation with /invite.";
const REMEDIES = new Map([
  ["not_in_channel", INVITE],
  ["channel_not_found", INVITE],
  ["is_archived", "Unarchive the channel."],
  ["messages_tab_disabled", "Turn on the Messages tab on the app's App Home page."],
]);

export function classify(error: unknown, token: TokenName = "botToken"): Failure {
  if (error instanceof WebAPIPlatformError) return classifyAnswer(error.data, token);
  if (error instanceof WebAPIRateLimitedError) return rateLimited(error.retryAfter);
  if (error instanceof WebAPIHTTPError) {
    const reason = `Slack answered HTTP ${error.statusCode}. ${NETWORK_REMEDY}`;
    // Slack refuses with 200, so this came from something on the way, and says nothing about the message.
    return { kind: error.statusCode >= 500 ? "unanswered" : "unreached", reason };
  }
  if (error instanceof WebAPIRequestError) return classifyNetwork(error.original);
  // The SDK has no class for a 429 that names no wait.
  if (error instanceof Error && error.message.startsWith("Retry header")) return rateLimited(undefined);
  return classifyNetwork(error);
}

export function receiveError(error: unknown, token: TokenName = "botToken"): ChannelError {
  if (error instanceof ChannelError) return error;
  const { kind, reason, retryAfterMs } = classify(error, token);
  return new ChannelError(reason, { isFinal: kind === "badToken", retryAfterMs });
}

export function sendFailure(error: unknown): SendResult {
  const { kind, reason, retryAfterMs } = classify(error);
  if (kind === "refused") return { kind: "refused", reason };
  if (kind === "unanswered") return { kind: "unknown", reason };
  // With a bad token too the message is fine, and can go once the operator has mended it.
  return { kind: "retry", reason, afterMs: retryAfterMs };
}

/** For a step that shows nothing in the chat, whatever became of it. */
export function preparationFailure(error: unknown): SendResult {
  const result = sendFailure(error);
  return result.kind === "unknown" ? { kind: "retry", reason: result.reason } : result;
}

function classifyAnswer(answer: WebAPIPlatformError["data"], token: TokenName): Failure {
  // The SDK puts a body that is not JSON where the error's name belongs.
  const code = answer.error;
  if (typeof code !== "string" || !/^\w{1,80}$/.test(code)) {
    return { kind: "unanswered", reason: `The answer was not one of Slack's Web API. ${NETWORK_REMEDY}` };
  }
  const summary = `Slack answered ${code}.`;
  if (BAD_TOKEN.test(code) || (code === "missing_scope" && token === "appToken")) {
    return { kind: "badToken", code, reason: `${summary} ${TOKEN_REMEDIES[token]}` };
  }
  if (code === "ratelimited" || code === "rate_limited") return rateLimited(answer.response_metadata?.retryAfter);
  if (UNKNOWN_OUTCOME.test(code)) return { kind: "unanswered", code, reason: summary };
  const scope = "needed" in answer && typeof answer.needed === "string" ? answer.needed : "that the manifest lists";
  const remedy = code === "missing_scope" ? `Add the bot scope ${scope} and reinstall the app.` : REMEDIES.get(code);
  return { kind: "refused", code, reason: remedy ? `${summary} ${remedy}` : summary };
}

function rateLimited(seconds: number | undefined): Failure {
  const retryAfterMs = seconds === undefined ? undefined : seconds * 1000;
  return { kind: "rateLimited", reason: "Slack asked for a pause (rate limit).", retryAfterMs };
}

function classifyNetwork(error: unknown): Failure {
  const causes = causesOf(error);
  const detail = codeNote(causes);
  if (causes.some(isBeforeRequest)) {
    return { kind: "unreached", reason: `Slack could not be reached${detail}. ${NETWORK_REMEDY}` };
  }
  const isLate = causes.some(({ name }) => name === "TimeoutError");
  const summary = isLate ? "Slack did not answer in time" : `The connection to Slack broke${detail}`;
  return { kind: "unanswered", reason: `${summary}. ${NETWORK_REMEDY}` };
}
