// The ways in which people write a sender's id.
import { normalizeChannel } from "@switchyard/routing";
import type { Path, Source } from "../read/source.ts";

export function bareTelegramId(id: string): string {
  return id.trim().replace(/^(tg|telegram):\s*/i, "");
}

/** `channel:id` in its one spelling. Undefined if it names no channel. */
export function qualifiedId(written: string): string | undefined {
  const [, prefix, id] = /^([^:]+):\s*(.+)$/.exec(written) ?? [];
  if (!prefix || !id) return undefined;
  const channel = normalizeChannel(prefix);
  return `${channel === "tg" ? "telegram" : channel}:${id}`;
}

export function resolveOwners(written: string[], source: Source): Set<string> {
  const owners = new Set<string>();
  for (const [index, entry] of written.entries()) {
    const owner = qualifiedId(entry);
    const path = ["commands", "ownerAllowFrom", index];
    if (!owner || owner.endsWith(":*")) {
      source.error(path, "An owner is one person on one channel.", 'Write channel:id, such as "telegram:1001".');
      continue;
    }
    if (owner.startsWith("telegram:")) checkTelegramId(bareTelegramId(owner), path, source);
    owners.add(owner);
  }
  return owners;
}

export function checkTelegramId(id: string, path: Path, source: Source): void {
  if (/^\d+$/.test(id)) return;
  const remedy = "Use the person's numeric id, one to an entry. A username can change hands.";
  source.warn(path, "This is not a Telegram user id, so it matches nobody.", remedy);
}
