// Tells a request that never left from one that got no answer.
import { errorCode } from "@switchyard/protocol";

const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_INVALID_URL)$|CERT|UNABLE_TO_VERIFY/;

export function causesOf(error: unknown): Error[] {
  if (!(error instanceof Error)) return [];
  // A host with several addresses fails with one error for each.
  const inner: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  return [error, ...inner.flatMap(causesOf)];
}

export function isBeforeRequest(error: Error): boolean {
  const syscall = "syscall" in error ? error.syscall : undefined;
  return (
    syscall === "connect" ||
    syscall === "getaddrinfo" ||
    NEVER_CONNECTED.test(errorCode(error) ?? "") ||
    /^Proxy response|before secure TLS connection/.test(error.message)
  );
}

/** Such as ` (ECONNRESET)`, from the innermost cause that has a code. Empty if none has. */
export function codeNote(causes: Error[]): string {
  const code = causes.map(errorCode).findLast((found) => found !== undefined);
  return code === undefined ? "" : ` (${code})`;
}
