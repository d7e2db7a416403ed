// The ways in which people write a sender's id.
import { ADMIN_CHANNEL } from "@switchyard/protocol";
import { ANY, normalizeChannel } from "@switchyard/routing";
import type { Config } from "../config.ts";
import { suggest } from "../diagnostics.ts";
import type { Path, Source } from "../read/source.ts";
import type { CommandsSection } from "../schema/chat.ts";

const USER_IDS = new Map([
  ["telegram", { shape: /^\d+$/, platform: "Telegram", what: "numeric id" }],
  ["slack", { shape: /^[UWB][A-Z\d]+$/, platform: "Slack", what: "member id, such as U012AB3CD" }],
  ["discord", { shape: /^\d+$/, platform: "Discord", what: "numeric id" }],
]);

/** The digit tells it from a name such as "bob". */
const SLACK_ID_IN_ANY_CASE = /^[uwb](?=.*\d)[a-z\d]+$/i;

export function channelName(written: string): string {
  const channel = normalizeChannel(written);
  return channel === "tg" ? "telegram" : channel;
}

/** The id as the platform reports it: without `user:` or the brackets of a mention. */
export function plainId(written: string): string {
  const id = written
    .trim()
    .replace(/^user:\s*/i, "")
    .replace(/^<@!?(\w+)(\|[^>]*)?>$/, "$1");
  return SLACK_ID_IN_ANY_CASE.test(id) ? id.toUpperCase() : id;
}

/** Takes off the channel's own prefix too. Another channel's stays, so that the id matches nobody here. */
export function bareId(channel: string, written: string): string {
  const sender = splitSender(written);
  return sender?.channel === channel ? sender.id : plainId(written);
}

/** Undefined if it names no channel. */
export function splitSender(written: string): { channel: string; id: string } | undefined {
  const [, prefix, id] = /^([^:]+):\s*(.+)$/.exec(written.trim()) ?? [];
  if (!prefix || !id) return undefined;
  const channel = channelName(prefix);
  if (channel === "user") return undefined;
  return { channel, id: USER_IDS.has(channel) ? plainId(id) : id };
}

/** `channel:id` in its one spelling. Undefined if it names no channel. */
export function qualifiedId(written: string): string | undefined {
  const sender = splitSender(written);
  return sender && `${sender.channel}:${sender.id}`;
}

/** Without a channel: whether it is an id on any platform. */
export function isUserId(id: string, channel?: string): boolean {
  if (channel === undefined) return [...USER_IDS.values()].some(({ shape }) => shape.test(id));
  return USER_IDS.get(channel)?.shape.test(id) ?? true;
}

export function checkUserId(channel: string, id: string, path: Path, source: Source): void {
  const ids = USER_IDS.get(channel);
  if (!ids || id === ANY || ids.shape.test(id)) return;
  const remedy = `Use the person's ${ids.what}, one to an entry. A username can change hands.`;
  source.warn(path, `This is not a ${ids.platform} user id, so it matches nobody.`, remedy);
}

export function checkChannel(channel: string, path: Path, source: Source): void {
  const known = [...USER_IDS.keys(), ADMIN_CHANNEL];
  if (known.includes(channel)) return;
  source.warn(path, "Switchyard has no such channel, so this has no effect.", suggest(channel, known));
}

/** One channel's list, as bare ids and `*`. */
export function resolveSenders(channel: string, written: string[], path: Path, source: Source): string[] {
  return written.map((entry, index) => {
    const id = bareId(channel, entry);
    checkUserId(channel, id, [...path, index], source);
    return id;
  });
}

export function resolveOwners(written: string[], source: Source): Set<string> {
  const owners = new Set<string>();
  for (const [index, entry] of written.entries()) {
    const owner = splitSender(entry);
    const path = ["commands", "ownerAllowFrom", index];
    if (!owner || owner.id === ANY) {
      source.error(path, "An owner is one person on one channel.", 'Write channel:id, such as "telegram:1001".');
      continue;
    }
    checkUserId(owner.channel, owner.id, path, source);
    owners.add(`${owner.channel}:${owner.id}`);
  }
  return owners;
}

export function resolveMayCommand(
  { allowFrom }: CommandsSection,
  owners: ReadonlySet<string>,
  source: Source,
): Config["mayCommand"] {
  if (allowFrom === undefined) return () => true;
  const path = ["commands", "allowFrom"];
  const lists = new Map<string, Set<string>>();
  if (Array.isArray(allowFrom)) lists.set(ANY, resolveMixedSenders(allowFrom, path, source));

  for (const [key, written] of Array.isArray(allowFrom) ? [] : Object.entries(allowFrom)) {
    const channel = channelName(key);
    const listPath = [...path, key];
    if (channel === ANY) {
      lists.set(ANY, resolveMixedSenders(written, listPath, source));
    } else {
      checkChannel(channel, listPath, source);
      lists.set(channel, new Set(resolveSenders(channel, written, listPath, source)));
    }
  }

  return (channel, senderId) => {
    const sender = `${channel}:${senderId}`;
    const list = lists.get(channel) ?? lists.get(ANY);
    return owners.has(sender) || [sender, senderId, `${channel}:${ANY}`, ANY].some((entry) => list?.has(entry));
  };
}

/** A list for all channels. An entry that names no channel holds on each. */
function resolveMixedSenders(written: string[], path: Path, source: Source): Set<string> {
  const entries = written.map((entry, index) => {
    const entryPath = [...path, index];
    const sender = splitSender(entry);
    if (sender) {
      checkChannel(sender.channel, entryPath, source);
      checkUserId(sender.channel, sender.id, entryPath, source);
      return `${sender.channel}:${sender.id}`;
    }
    const id = plainId(entry);
    if (id !== ANY && !isUserId(id)) {
      source.warn(
        entryPath,
        "This is not a user id, so it matches nobody.",
        'Write channel:id, such as "telegram:1001".',
      );
    }
    return id;
  });
  return new Set(entries);
}
