// Whose a conversation is and where it is answered, from what OpenClaw noted of it.
import type { Config } from "@switchyard/config";
import { type Address, type Sender, USER_CHAT_PREFIX } from "@switchyard/protocol";
import { normalizeAccountId } from "@switchyard/routing";
import { audienceOf, operatorOrigin } from "@switchyard/runtime";
import type { Origin } from "@switchyard/store";
import { CHANNELS } from "../settings/channels.ts";
import type { SourceSession } from "../source/sessions.ts";
import type { Said } from "../source/transcript.ts";
import { sectionAt, textAt } from "../tree.ts";

const GROUP_KEY = /^agent:[^:]+:([^:]+):(?:group|channel):([^:]+)/;

/** From a target such as `1001`, `telegram:-100:topic:7`, `channel:C01` or `user:U01`. */
export function addressOf(target: {
  channel?: string;
  to?: string;
  accountId?: string;
  threadId?: string;
}): Address | undefined {
  const [, prefix, rest = ""] = /^(?:(telegram|tg|slack|discord):)?(.*)$/i.exec(target.to ?? "") ?? [];
  const named = (target.channel && target.channel !== "last" ? target.channel : prefix)?.toLowerCase();
  const channel = named === "tg" ? "telegram" : named;
  const [, kind, id, topic] = /^(?:(user|channel|group):)?([\w-]+)(?::(?:topic:)?(\d+))?$/.exec(rest) ?? [];
  if (!channel || !id || !CHANNELS.includes(channel)) return undefined;
  const accountId = normalizeAccountId(target.accountId);
  const place = kind === "user" ? directChat(channel, accountId, id) : { channel, accountId, chatId: id };
  return { ...place, threadId: target.threadId ?? topic };
}

export function directChat(channel: string, accountId: string, senderId: string): Address {
  return { channel, accountId, chatId: channel === "telegram" ? senderId : USER_CHAT_PREFIX + senderId };
}

export function personOrigin(config: Config, sessionKey: string, address: Address, sender: Sender): Origin {
  const route = { channel: address.channel, peer: { kind: "direct" as const, id: sender.id } };
  const isOwner = config.owners.has(`${address.channel}:${sender.id}`);
  return { address, sender, sessionKey, places: [], audience: audienceOf({ route, sender }, config, isOwner) };
}

/** What cannot be traced to a person or a group is the operator's, so that nobody else's searches find it. */
export function originOf(config: Config, { key, entry }: SourceSession, speaker?: Said["sender"]): Origin {
  const noted = { ...sectionAt(entry, "deliveryContext"), ...sectionAt(entry, "delivery", "context") };
  const last = addressOf({
    channel: textAt(noted, "channel") ?? textAt(entry, "lastChannel"),
    to: textAt(noted, "to") ?? textAt(entry, "lastTo"),
    accountId: textAt(noted, "accountId") ?? textAt(entry, "lastAccountId"),
    threadId: textAt(noted, "threadId") ?? textAt(entry, "lastThreadId"),
  });
  const operator = { ...operatorOrigin(key), sessionKey: key };

  const [, groupChannel, groupId] = GROUP_KEY.exec(key) ?? [];
  if (groupChannel && groupId) {
    const route = { channel: groupChannel, peer: { kind: "group" as const, id: groupId } };
    const audience = audienceOf({ route, sender: operator.sender }, config, false);
    return { ...operator, address: last ?? operator.address, audience };
  }

  const channel = speaker?.channel ?? last?.channel;
  const id = speaker?.id ?? personAt(last, entry);
  if (!channel || !id || !CHANNELS.includes(channel)) return operator;
  const address = directChat(channel, normalizeAccountId(last?.channel === channel ? last.accountId : undefined), id);
  return personOrigin(config, key, address, { id, name: speaker?.name ?? id });
}

function personAt(address: Address | undefined, entry: SourceSession["entry"]): string | undefined {
  if (address?.chatId.startsWith(USER_CHAT_PREFIX)) return address.chatId.slice(USER_CHAT_PREFIX.length);
  if (address?.channel === "telegram") return /^\d+$/.exec(address.chatId)?.[0];
  const from = textAt(entry, "delivery", "origin", "from") ?? textAt(entry, "origin", "from");
  return /^(?:slack|discord):(\w+)$/.exec(from ?? "")?.[1];
}
