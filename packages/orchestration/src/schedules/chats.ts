// Finding a schedule's chat, and writing to it.
import type { Config } from "@switchyard/config";
import { ADMIN_CHANNEL, type Address, USER_CHAT_PREFIX } from "@switchyard/protocol";
import { accountAt, framed, postNotice, tellChat, tellOwners } from "@switchyard/runtime";
import { conversationKey, type Origin, type Run, type Schedule } from "@switchyard/store";
import type { Desk } from "./desk.ts";
import { hasChat } from "./rights.ts";

/** How many unread results a chat's next turn is given, at least. */
const MAX_UNREAD = 20;

export function isReachable(config: Config, address: Address): boolean {
  return address.channel === ADMIN_CHANNEL || accountAt(config, address) !== undefined;
}

/** The agent's conversation at an address, which may name a direct chat by its person. */
export async function conversationAt({ tx }: Desk, agentId: string, address: Address): Promise<Origin | undefined> {
  const wanted = conversationKey(address);
  return (await tx.schedules.conversationsOf(agentId)).find((origin) => {
    const byPerson = { ...origin.address, chatId: USER_CHAT_PREFIX + origin.sender.id };
    const names = origin.audience.kind === "person" ? [origin.address, byPerson] : [origin.address];
    return names.some((name) => conversationKey(name) === wanted);
  });
}

/** The gateway's own words about a schedule: to its chat or, without one, to the owners. */
export async function tellMaker({ tx, config }: Desk, { origin }: Schedule, text: string): Promise<void> {
  const { address } = origin;
  if (!hasChat(origin) || !isReachable(config, address)) await tellOwners(tx, config, text);
  else if (address.channel === ADMIN_CHANNEL) await tx.outbox.add({ address, text, format: "plain" }, "sent");
  else await postNotice(tx, address, text);
}

/** Returns the delivery's id. What the chat's session did not write itself, its next turn reads, whoever's it is. */
export async function deliver(desk: Desk, schedule: Schedule, run: Run, text: string): Promise<number | undefined> {
  const { tx, config, services, now } = desk;
  const { address } = run.origin;
  await tellChat(tx, { ...run, origin: { ...run.origin, sessionKey: schedule.origin.sessionKey } }, "answer", text);
  if (run.sessionKey.startsWith(ownSessionPrefix(schedule))) {
    const time = services.clock.format(now, config.agents.get(run.agentId)?.timeZone);
    const note = framed(`${time}, you sent this to the chat for the schedule "${schedule.name}"`, text);
    // A group's unaddressed messages wait in the same line, and must not be pushed out early.
    const limit = Math.max(MAX_UNREAD, accountAt(config, address)?.historyLimit ?? 0);
    await tx.notes.add(conversationKey(address), note, { limit });
  }
  const [delivery] = await tx.outbox.sentTo(address, { runId: run.id, limit: 1 });
  return delivery?.id;
}

/** Begins the key of each isolated session. */
export function ownSessionPrefix({ agentId, id }: Schedule): string {
  return `agent:${agentId}:cron:${id}:run:`;
}
