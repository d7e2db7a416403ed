import { createHash } from "node:crypto";

/** Two such keys fit an entry of a Postgres index (2,704 bytes), and one fits a ticket's key (512 characters). */
const MAX_CHARS = 400;
const KEPT_CHARS = 100;

/** For a key of any length that is only looked up, never read back. A long one ends in its digest. */
export function boundedKey(key: string): string {
  if (key.length <= MAX_CHARS) return key;
  return `${key.slice(0, KEPT_CHARS)}#${createHash("sha256").update(key).digest("base64url")}`;
}
