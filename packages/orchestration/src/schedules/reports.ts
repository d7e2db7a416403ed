// Schedules as clients, people and models read them.
import type { Occurrence, ScheduleSummary } from "@switchyard/protocol";
import type { Clock } from "@switchyard/runtime";
import type { Schedule, Tables } from "@switchyard/store";
import type { Desk } from "./desk.ts";
import { isHeartbeat } from "./heartbeats.ts";
import { hasChat } from "./rights.ts";
import { wordTiming } from "./timing.ts";

const TOLD_OCCURRENCES = 10;

export async function summaryOf(tables: Tables, clock: Clock, schedule: Schedule): Promise<ScheduleSummary> {
  const { origin, author } = schedule;
  const [last = null] = await tables.schedules.occurrences(schedule.id, { limit: 1 });
  return {
    ...schedule,
    when: wordTiming(schedule.timing, clock),
    chat: hasChat(origin) ? origin.address : null,
    madeBy: author === "agent" ? origin.sender.name : `the ${author}`,
    isHeartbeat: isHeartbeat(schedule),
    last,
  };
}

export function wordSchedule(desk: Desk, schedule: Schedule): string {
  const { id, name, timing, nextAt, state, reason, failures } = schedule;
  const facts = [
    `${id}. "${name}"`,
    wordTiming(timing, desk.services.clock),
    nextAt === null ? state : timing.kind !== "at" && `next ${wordTime(desk, schedule, nextAt)}`,
    failures > 0 && `failures in a row: ${failures}`,
    reason,
  ];
  return facts.filter(Boolean).join(", ");
}

export function wordOccurrence(desk: Desk, schedule: Schedule, occurrence: Occurrence): string {
  const { dueAt, status, delivery, cardId, note } = occurrence;
  const facts = [status, delivery && `delivery ${delivery}`, cardId && `card ${cardId}`].filter(Boolean).join(", ");
  return `${wordTime(desk, schedule, dueAt)}: ${facts}${note ? ` (${note})` : ""}`;
}

export async function wordHistory(desk: Desk, schedule: Schedule): Promise<string> {
  const history = await desk.tx.schedules.occurrences(schedule.id, { limit: TOLD_OCCURRENCES });
  const lines = history.map((occurrence) => wordOccurrence(desk, schedule, occurrence));
  const { prompt, target } = schedule;
  const heading = `${wordSchedule(desk, schedule)}\nTarget: ${target.kind}\nPrompt: ${prompt}`;
  return `${heading}\n\n${lines.join("\n") || "It has not come due yet."}`;
}

function wordTime({ services, config }: Desk, { timing, agentId }: Schedule, time: number): string {
  return services.clock.format(time, timing.kind === "every" ? config.agents.get(agentId)?.timeZone : timing.tz);
}
