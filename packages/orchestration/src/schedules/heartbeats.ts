// A heartbeat is a schedule that the configuration owns, and that finds its chat each time.
import type { AgentConfig, HeartbeatConfig } from "@switchyard/config";
import { ADMIN_CHANNEL, type Address } from "@switchyard/protocol";
import { type Clock, directChatOf, ownersOf } from "@switchyard/runtime";
import type { Origin, Schedule } from "@switchyard/store";
import { standingObjection } from "../board/standing.ts";
import { conversationAt, isReachable } from "./chats.ts";
import { arm, type Desk } from "./desk.ts";
import { removeSchedule, UNTOUCHED } from "./manage.ts";
import { chatlessOrigin } from "./rights.ts";

export function isHeartbeat({ author }: Schedule): boolean {
  return author === "configuration";
}

/** One whose interval is as it was keeps its next time, so that neither a restart nor an edit puts it off. */
export async function followConfiguration(desk: Desk): Promise<void> {
  const { tx, config, now } = desk;
  const stored = (await tx.schedules.list()).filter(isHeartbeat);
  for (const schedule of stored) {
    if (!config.heartbeats.has(schedule.agentId)) await removeSchedule(desk, schedule);
  }
  for (const [agentId, { everyMs, prompt, isIsolated }] of config.heartbeats) {
    const settings: Omit<Schedule, "id" | keyof typeof UNTOUCHED> = {
      agentId,
      name: "Heartbeat",
      author: "configuration",
      origin: chatlessOrigin(),
      state: "active",
      prompt,
      timing: { kind: "every", everyMs },
      target: { kind: isIsolated ? "isolated" : "session" },
    };
    const known =
      stored.find((schedule) => schedule.agentId === agentId) ??
      (await tx.schedules.add({ ...settings, ...UNTOUCHED }));
    const keptTime = known.timing.kind === "every" && known.timing.everyMs === everyMs ? known.nextAt : null;
    await arm(desk, { ...known, ...settings }, keptTime ?? now + everyMs);
  }
}

/** The heartbeat as it runs this time, or why it does not. */
export async function placeHeartbeat(desk: Desk, schedule: Schedule, agent: AgentConfig): Promise<Schedule | string> {
  const { heartbeat } = agent;
  if (!heartbeat) return "It has been switched off.";
  if (!isActive(heartbeat, desk.now, desk.services.clock)) return "It is outside the active hours.";
  const origin = await originOf(desk, agent.id, heartbeat);
  if (!origin) return `No chat is known for the target "${heartbeat.target}".`;
  if ((await desk.tx.runs.live(origin.sessionKey)).length > 0) return "The chat's session is busy.";
  const hasSession = origin.sessionKey !== chatlessOrigin().sessionKey;
  return { ...schedule, origin, target: hasSession ? schedule.target : { kind: "isolated" } };
}

function isActive({ activeHours }: HeartbeatConfig, now: number, clock: Clock): boolean {
  if (!activeHours) return true;
  const { startMinute, endMinute, timeZone } = activeHours;
  const [hours = 0, minutes = 0] = /\d\d:\d\d/.exec(clock.format(now, timeZone))?.[0].split(":").map(Number) ?? [];
  const minute = hours * 60 + minutes;
  if (startMinute < endMinute) return minute >= startMinute && minute < endMinute;
  return minute >= startMinute || minute < endMinute;
}

/** In a known conversation it has that conversation's rights, and elsewhere the operator's. */
async function originOf(desk: Desk, agentId: string, heartbeat: HeartbeatConfig): Promise<Origin | undefined> {
  const { tx, config } = desk;
  const { target, to, accountId } = heartbeat;
  if (target === "none") return chatlessOrigin();
  const isOnTarget = (address: Omit<Address, "chatId">): boolean =>
    (target === "owner" || target === "last" || address.channel === target) &&
    address.accountId === (accountId ?? address.accountId);

  if (to !== undefined) {
    const account = config.accounts.find(({ connection }) => isOnTarget(connection))?.connection;
    if (!account) return undefined;
    const address = { channel: account.channel, accountId: account.accountId, chatId: to };
    const known = await conversationAt(desk, agentId, address);
    if (!known) return { ...chatlessOrigin(), address };
    return (await standingObjection(desk, known)) ? undefined : known;
  }
  for (const origin of await tx.schedules.conversationsOf(agentId)) {
    const { address, audience } = origin;
    const fits = address.channel !== ADMIN_CHANNEL && isOnTarget(address) && (target === "last" || audience.isOwner);
    if (fits && isReachable(config, address) && !(await standingObjection(desk, origin))) return origin;
  }
  for (const owner of target === "last" ? [] : await ownersOf(tx, config)) {
    const address = await directChatOf(tx, config, owner);
    if (address && isOnTarget(address)) return { ...chatlessOrigin(), address };
  }
  return undefined;
}
