// Reads a provider's refusal, or whatever an SDK threw, as one of our problems.
import { errorCode, errorMessage, isRecord, type ModelApi } from "@switchyard/protocol";
import { type Problem, ProviderError } from "./provider-error.ts";

/** Tried before the status, which servers choose inconsistently. */
const SIGNS: readonly [RegExp, Problem][] = [
  [/insufficient_quota|billing_error|credit balance|spend(ing)? limit|API usage limits/i, "billing"],
  [/context_length_exceeded|exceed_context_size|request_too_large|prompt is too long/i, "overflow"],
  [/maximum context length|input token count|exceeds? (the )?(available )?context (window|size|limit)/i, "overflow"],
  [/--jinja|--enable-auto-tool-choice|does not support tools|support tool use/i, "noTools"],
  [/image input|moderation|was flagged/i, "rejected"],
  [/invalid_api_key|API key not valid|authentication_error|permission_error/i, "key"],
  [/model_not_found|not_found_error|not a valid model/i, "missing"],
  [/rate_limit/i, "rate"],
];

function problemOf(status: number | undefined, text: string): Problem {
  const sign = SIGNS.find(([pattern]) => pattern.test(text))?.[1];
  // Rate limits speak of input tokens too.
  if (status === 429) return sign === "billing" ? sign : "rate";
  if (sign) return sign;
  if (status === undefined) return /invalid_(request|prompt|image)/.test(text) ? "rejected" : "server";
  if (status === 401 || status === 403) return "key";
  if (status === 402) return "billing";
  if (status === 404 || status === 405) return "missing";
  if (status === 413) return "overflow";
  return status === 408 || status === 409 || status >= 500 ? "server" : "rejected";
}

/** Servers nest the error under `error`, in a list, or not at all. */
function innermost(body: unknown): unknown {
  if (Array.isArray(body)) return innermost(body[0]);
  return isRecord(body) && body.error ? innermost(body.error) : body;
}

function wordsOf(error: unknown): string {
  if (!isRecord(error)) return typeof error === "string" ? error : "";
  if (typeof error.message !== "string") return JSON.stringify(error);
  // OpenRouter's own message says only that the upstream provider failed.
  const upstream = isRecord(error.metadata) ? error.metadata.raw : undefined;
  return typeof upstream === "string" ? `${error.message}: ${upstream}` : error.message;
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after") ?? "";
  const readings = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    Number.parseFloat(value) * 1000,
    Date.parse(value) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** An error inside a stream has no HTTP status, though OpenRouter puts one in its `code`. */
export function refusal(body: unknown, httpStatus?: number, headers?: Headers): ProviderError {
  const error = innermost(body);
  const code = isRecord(error) && typeof error.code === "number" ? error.code : undefined;
  const status = httpStatus ?? code;
  const detail = [status, wordsOf(error)].filter(Boolean).join(" ");
  return new ProviderError(problemOf(status, JSON.stringify(error ?? "")), detail, retryAfterMs(headers));
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

export function classify(error: unknown, api: ModelApi): ProviderError {
  if (error instanceof ProviderError) return error;
  if (error instanceof SyntaxError) return new ProviderError("server", "an event in the stream is not JSON");

  // Both SDKs' errors have these fields when the server has answered. Their classes would load both SDKs.
  if (isRecord(error) && error.headers instanceof Headers) {
    const status = typeof error.status === "number" ? error.status : undefined;
    const body = error.error ?? errorMessage(error).replace(/^\d{3} /, "");
    const refused = refusal(body, status, error.headers);
    const isSpendLimit = api === "anthropic-messages" && status === 429 && refused.retryAfterMs === undefined;
    return isSpendLimit ? new ProviderError("billing", refused.message) : refused;
  }

  const cause = rootCause(error);
  return new ProviderError("unreachable", errorMessage(cause) || errorCode(cause));
}
