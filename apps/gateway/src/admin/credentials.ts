// Who may use the gateway's methods: the two tokens, and the browsers that a sign-in link has let in.
import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { DAY_MS, type Logger, MINUTE_MS, RequestError, type Role } from "@switchyard/protocol";

const CODE_LIFE_MS = 15 * MINUTE_MS;
export const SESSION_LIFE_MS = 30 * DAY_MS;
const MAX_FAILURES = 10;
const FAILURE_WINDOW_MS = 60_000;
const MAX_REMEMBERED = 1000;

export interface Identity {
  role: Role;
  /** For the audit trail. */
  name: string;
  /** What to show from now on. For a code it is a new session token. */
  token: string;
  /** Of a browser. */
  sessionId?: string;
}

export class Credentials {
  readonly #tokens: () => { admin: string; reader: string | undefined };
  readonly #log: Logger;
  readonly #now: () => number;
  /** When each unused code expires, by its digest. */
  readonly #codes = new Map<string, number>();
  readonly #failures = new Map<string, { count: number; until: number }>();
  /** The sessions lately heard or found to be revoked. The store has them all. */
  readonly #revoked = new Map<string, true>();

  constructor(tokens: () => { admin: string; reader: string | undefined }, log: Logger, now: () => number = Date.now) {
    this.#tokens = tokens;
    this.#log = log;
    this.#now = now;
  }

  issueCode(): { code: string; expiresAt: number } {
    const code = randomBytes(24).toString("base64url");
    return { code, expiresAt: this.keepCode(keyOfCode(code), CODE_LIFE_MS) };
  }

  /** Gives the time at which it expires. */
  keepCode(key: string, lifeMs: number): number {
    const expiresAt = this.#now() + lifeMs;
    remember(this.#codes, key, expiresAt);
    return expiresAt;
  }

  hasCode(key: string): boolean {
    return this.#codes.has(key);
  }

  /** Forgets a code, and gives the life that it had left. */
  takeCode(key: string): number {
    const expiresAt = this.#codes.get(key) ?? 0;
    this.#codes.delete(key);
    return Math.max(0, expiresAt - this.#now());
  }

  /** For a token that we signed and that has not expired, whether or not it was revoked. */
  sessionIdOf(token = ""): string | undefined {
    const [id = "", expiresAt] = token.split(".");
    const isSession = isSame(token, this.#sessionToken(id, Number(expiresAt))) && Number(expiresAt) > this.#now();
    return isSession ? id : undefined;
  }

  revoke(sessionId: string): void {
    remember(this.#revoked, sessionId, true);
  }

  /**
   * Throws a RequestError. After too many failures in a minute, an address's tokens are not looked at for the rest of
   * it. A browser's session or code cannot be guessed, so another program's stale token does not shut those out.
   */
  admit({ token = "", code }: { token?: string; code?: string }, address: string): Identity {
    if (!token && !code) throw new RequestError("unauthorized", "A token is required.");
    const browser = code ? this.#redeem(code) : this.#browserOf(token);
    if (browser) return browser;
    if (!code && this.sessionIdOf(token)) throw new RequestError("unauthorized", "This browser was signed out.");

    const now = this.#now();
    const earlier = this.#failures.get(address);
    const { count, until } = earlier && earlier.until > now ? earlier : { count: 0, until: now + FAILURE_WINDOW_MS };
    if (count >= MAX_FAILURES) throw new RequestError("rate_limited", "Too many wrong tokens. Wait a minute.");
    const identity = code ? undefined : this.identify(token);
    if (identity) return identity;
    remember(this.#failures, address, { count: count + 1, until });
    this.#log.warn({ address }, "A request was refused for a wrong token");
    const message = code
      ? 'This link has been used or has expired. "switchyard console" prints a new one.'
      : "The token is wrong.";
    throw new RequestError("unauthorized", message);
  }

  /** Nothing for a token that is wrong, has expired, or has been replaced or revoked. */
  identify(token: string): Identity | undefined {
    const { admin, reader } = this.#tokens();
    if (isSame(token, admin)) return { role: "admin", name: "admin token", token };
    if (reader !== undefined && isSame(token, reader)) return { role: "reader", name: "read-only token", token };
    return this.#browserOf(token);
  }

  #browserOf(token: string): Identity | undefined {
    const sessionId = this.sessionIdOf(token);
    if (sessionId === undefined || this.#revoked.has(sessionId)) return undefined;
    return { role: "admin", name: `browser ${sessionId}`, token, sessionId };
  }

  #redeem(code: string): Identity | undefined {
    if (this.takeCode(keyOfCode(code)) === 0) return undefined;
    return this.identify(this.#sessionToken(randomBytes(4).toString("hex"), this.#now() + SESSION_LIFE_MS));
  }

  /** Signed with the admin token, so it outlives a restart and ends when that token is changed. */
  #sessionToken(id: string, expiresAt: number): string {
    const claim = `${id}.${expiresAt}`;
    return `${claim}.${createHmac("sha256", this.#tokens().admin).update(`session ${claim}`).digest("base64url")}`;
  }
}

export function keyOfCode(code: string): string {
  return digest(code).toString("hex");
}

/** Digests have one length, so comparing them reveals nothing of a token's. */
function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

function isSame(shown: string, expected: string): boolean {
  return timingSafeEqual(digest(shown), digest(expected));
}

function remember<Value>(map: Map<string, Value>, key: string, value: Value): void {
  const [oldest] = map.keys();
  if (oldest !== undefined && map.size >= MAX_REMEMBERED) map.delete(oldest);
  map.set(key, value);
}
