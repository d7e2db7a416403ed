import { type Account, DEFAULT_ACCOUNT, type HookTarget, USER_CHAT_PREFIX } from "@switchyard/protocol";
import { channelName } from "./resolve/senders.ts";

export interface TargetChoice {
  deliver?: boolean;
  channel?: string;
  accountId?: string;
  to?: string;
  threadId?: string;
}

/** Who gets a hook's answer, as a mapping or a request names them. */
export function findHookTarget(
  { deliver, channel, accountId, to, threadId }: TargetChoice,
  accounts: readonly Account[],
): { target: HookTarget } | { problem: string; remedy: string } {
  if (!(deliver ?? to !== undefined)) return { target: "nobody" };
  if (to === undefined) return { target: "owners" };

  const all = accounts.map(({ connection }) => connection);
  // OpenClaw's `last` leaves the choice to the gateway.
  const named = channel === undefined || channel === "last" ? undefined : channelName(channel);
  const fitting = all.filter(
    (account) =>
      account.channel === (named ?? account.channel) && account.accountId === (accountId ?? account.accountId),
  );
  const account = fitting.find((each) => each.accountId === DEFAULT_ACCOUNT) ?? fitting[0];
  if (!account) {
    return { problem: "No enabled account fits this channel and accountId.", remedy: "Name one that is enabled." };
  }
  if (fitting.some((each) => each.channel !== account.channel)) {
    return { problem: "This chat could be on several channels.", remedy: "Name its channel." };
  }

  const chat = to.replace(new RegExp(`^(${account.channel}|channel):`, "i"), "");
  // On Telegram a direct chat has its person's id, and is known by that when they next write.
  const chatId = account.channel === "telegram" ? chat.replace(USER_CHAT_PREFIX, "") : chat;
  return { target: { channel: account.channel, accountId: account.accountId, chatId, threadId } };
}
