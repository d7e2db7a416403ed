import type { Address } from "@switchyard/protocol";

/** Names a chat, with all its threads. */
export function chatKey({ channel, accountId, chatId }: Address): string {
  return `${channel}:${accountId}:${chatId}`;
}

/** Names one thread of a chat, or the chat outside its threads. */
export function conversationKey(address: Address): string {
  return `${chatKey(address)}:${address.threadId ?? ""}`;
}
