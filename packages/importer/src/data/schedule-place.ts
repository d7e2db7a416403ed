// Where a cron job runs, and which chat gets its result.
import type { Config } from "@switchyard/config";
import { chatlessOrigin, type NewSchedule, refusal } from "@switchyard/orchestration";
import type { Address } from "@switchyard/protocol";
import { accountAt } from "@switchyard/runtime";
import type { Origin } from "@switchyard/store";
import { currentKey } from "../source/sessions.ts";
import { type Section, sectionAt, textAt } from "../tree.ts";
import type { Conversation } from "./conversations.ts";
import { addressOf, directChat, personOrigin } from "./origins.ts";

const NO_CHAT = "No chat is known for it, so its results show only in `switchyard cron runs`.";

interface Place extends Pick<NewSchedule, "origin" | "target" | "isSilent"> {
  /** What the operator should check. */
  caution?: string;
}

export function placeOf(job: Section, agentId: string, config: Config, conversations: Conversation[]): Place {
  // Older jobs have their delivery in the payload.
  const delivery = { ...sectionAt(job, "payload"), ...sectionAt(job, "delivery") };
  if (delivery.mode === "webhook") throw refusal("It posts its result to a webhook, and results here go to a chat.");
  const session = textAt(job, "sessionTarget") ?? (delivery.kind === "systemEvent" ? "main" : "isolated");
  const isSilent = session !== "main" && (delivery.mode === "none" || delivery.deliver === false);
  const isolated = (address?: Address): Place => {
    const origin = address ? { ...chatlessOrigin(), address } : chatlessOrigin();
    return { origin, target: { kind: "isolated" }, isSilent };
  };
  if (delivery.to && !isSilent) return isolated(namedChat(delivery, config));

  const known = conversations
    .filter((each) => each.agentId === agentId && accountAt(config, each.origin.address))
    .map(({ origin }) => origin);
  const key = /^session:(.+)/.exec(session)?.[1] ?? textAt(job, "sessionKey") ?? "main";
  const ownKey = currentKey(session === "main" ? "main" : key, agentId);
  // The main session may be shared, so its last speaker need not be the one who made the job.
  const own = known.find(({ sessionKey }) => sessionKey === ownKey && sessionKey !== currentKey("main", agentId));
  const sure = own ?? ownersChat(config, agentId);
  const chat = sure ?? known.findLast(({ audience }) => audience.kind === "person");
  if (!chat) return { ...isolated(), caution: isSilent ? undefined : NO_CHAT };

  const person = `${chat.address.channel}:${chat.sender.id}`;
  const caution = sure || isSilent ? undefined : `It names no chat, so it reports to ${person}, who wrote last.`;
  if (session === "isolated") return { ...isolated(chat.address), caution };
  return { origin: chat, target: { kind: "session" }, isSilent, caution };
}

function namedChat(delivery: Section, config: Config): Address {
  const [channel, to, accountId, threadId] = ["channel", "to", "accountId", "threadId"].map((key) =>
    textAt(delivery, key),
  );
  const address = addressOf({ channel, to, accountId, threadId });
  if (!address) throw refusal("Its results go to a chat that is not an id on Telegram, Slack or Discord.");
  if (accountId || accountAt(config, address)) return address;
  const first = config.accounts.find(({ connection }) => connection.channel === address.channel);
  return { ...address, accountId: first?.connection.accountId ?? address.accountId };
}

/** The first direct chat of an owner's that this agent answers. */
function ownersChat(config: Config, agentId: string): Origin | undefined {
  for (const [channel, id = ""] of [...config.owners].map((owner) => owner.split(":"))) {
    for (const { connection } of config.accounts.filter((account) => account.connection.channel === channel)) {
      const address = directChat(connection.channel, connection.accountId, id);
      const route = config.router.resolve({ ...address, peer: { kind: "direct", id } });
      if (route.agentId === agentId) return personOrigin(config, route.sessionKey, address, { id, name: id });
    }
  }
  return undefined;
}
