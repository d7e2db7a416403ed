// Failures, in the shape and with the statuses that OpenAI's clients know.
import { type ErrorCode, errorCode, errorMessage, RequestError } from "@switchyard/protocol";

export const MAX_BODY_BYTES = 16 * 1024 * 1024;

export const HTTP_STATUSES: Record<ErrorCode, number> = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  unknown_method: 404,
  conflict: 409,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
};

export class ApiError extends Error {
  readonly status: number;
  readonly body: { error: { message: string; type: string; param: string | null; code: string } };

  constructor(status: number, code: string, message: string, param: string | null = null) {
    super(message);
    this.status = status;
    this.body = { error: { message, type: typeOf(status), param, code } };
  }
}

export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof RequestError) {
    const code = error.code === "unauthorized" ? "invalid_api_key" : error.code;
    return new ApiError(HTTP_STATUSES[error.code], code, error.message);
  }
  const code = errorCode(error);
  if (code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    return new ApiError(413, "request_too_large", "The request is over 16 MB. Send fewer or smaller images.");
  }
  if (code?.startsWith("FST_ERR_CTP")) return new ApiError(400, "bad_request", errorMessage(error));
  return new ApiError(500, "internal", `The gateway could not answer: ${errorMessage(error)}`);
}

function typeOf(status: number): string {
  if (status === 429) return "rate_limit_error";
  return status >= 500 ? "server_error" : "invalid_request_error";
}
