// Why an attempt failed, told apart as finely as the remedies differ.

export type Problem =
  | "overflow"
  | "billing"
  | "rate"
  | "server"
  | "unreachable"
  | "truncated"
  | "runaway"
  | "silent"
  | "key"
  | "unavailable"
  | "missing"
  | "noTools"
  | "rejected";

/** The message is the provider's own wording, which may quote a secret. */
export class ProviderError extends Error {
  readonly problem: Problem;
  readonly retryAfterMs: number | undefined;

  constructor(problem: Problem, detail = "", retryAfterMs?: number) {
    super(detail);
    this.problem = problem;
    this.retryAfterMs = retryAfterMs;
  }
}
