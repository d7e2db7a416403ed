// Whether a call has shown a hook's token or signature. Every refusal looks the same, whatever the name.
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { type HookCredential, type Logger, RequestError, STRONG_SECRET_CHARS } from "@switchyard/protocol";
import type { HookRequest } from "./payload.ts";

const MAX_FAILURES = 10;
const FAILURE_WINDOW_MS = 60_000;
const MAX_ADDRESSES = 1000;

export interface GuardPorts {
  log: Logger;
  now: () => number;
  isGatewayToken: (token: string) => boolean;
}

export class Guard {
  readonly #ports: GuardPorts;
  readonly #failures = new Map<string, { count: number; until: number }>();

  constructor(ports: GuardPorts) {
    this.#ports = ports;
  }

  /** Those of the doors that the call opens. Throws a RequestError if there is none. */
  admit<Door extends { credential: HookCredential }>(doors: Door[], request: HookRequest, address: string): Door[] {
    const now = this.#ports.now();
    const earlier = this.#failures.get(address);
    const { count, until } = earlier && earlier.until > now ? earlier : { count: 0, until: now + FAILURE_WINDOW_MS };
    const isThrottled = count >= MAX_FAILURES;
    // Behind a proxy all callers share an address, and GitHub does not send a refused call again.
    const tried = isThrottled ? doors.filter(({ credential }) => isStrongSignature(credential)) : doors;
    const opened = tried.filter(({ credential }) => isShown(credential, request) && this.#isOwn(credential));
    if (opened.length > 0) return opened;
    if (isThrottled) throw new RequestError("rate_limited", "Too many refused calls. Wait a minute.");

    const [oldest] = this.#failures.keys();
    if (oldest !== undefined && !earlier && this.#failures.size >= MAX_ADDRESSES) this.#failures.delete(oldest);
    this.#failures.set(address, { count: count + 1, until });
    const hook = doors.length > 0 ? request.name : undefined;
    this.#ports.log.warn({ address, hook }, "A webhook call was refused for its name, token or signature");
    throw new RequestError("unauthorized", "The hook's name, token or signature is wrong.");
  }

  /** The configuration cannot check this against a token that was generated. */
  #isOwn({ value }: HookCredential): boolean {
    if (!this.#ports.isGatewayToken(value)) return true;
    this.#ports.log.error({}, "A hook has a token of the gateway itself, so it stays shut. Give it one of its own");
    return false;
  }
}

export function digestOf(content: string | Buffer): Buffer {
  return createHash("sha256").update(content).digest();
}

function isStrongSignature({ kind, value }: HookCredential): boolean {
  return kind === "signature" && value.length >= STRONG_SECRET_CHARS;
}

function isShown({ kind, value }: HookCredential, { headers, body }: HookRequest): boolean {
  if (kind === "signature") {
    return isSame(headers["x-hub-signature-256"], `sha256=${createHmac("sha256", value).update(body).digest("hex")}`);
  }
  const bearer = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
  return [bearer, headers["x-switchyard-token"], headers["x-openclaw-token"]].some((shown) => isSame(shown, value));
}

/** Digests have one length, so comparing them reveals nothing of a token's. */
function isSame(shown: unknown, expected: string): boolean {
  return typeof shown === "string" && timingSafeEqual(digestOf(shown), digestOf(expected));
}
