import {
  type Address,
  type MethodHandlers,
  type MethodName,
  RequestError,
  type ScheduleSummary,
  type ScheduleTarget,
} from "@switchyard/protocol";
import { agentNamed, type Services } from "@switchyard/runtime";
import type { Origin, Schedule } from "@switchyard/store";
import { conversationAt, isReachable } from "./chats.ts";
import { type Desk, openDesk, scheduleNamed } from "./desk.ts";
import { runNow } from "./fire.ts";
import { addSchedule, editSchedule, removeSchedule, requireChangeable } from "./manage.ts";
import { summaryOf } from "./reports.ts";
import { chatlessOrigin } from "./rights.ts";
import { loadCalendar } from "./timing.ts";
import { loadWorkflows } from "./workflows.ts";

export type ScheduleMethods = MethodHandlers<Extract<MethodName, `cron.${string}`>>;

export function scheduleMethods(services: Services): ScheduleMethods {
  const { store, clock } = services;
  const { read } = store;
  const atDesk = async <Result>(body: (desk: Desk) => Promise<Result>, target?: ScheduleTarget): Promise<Result> => {
    const calendar = await loadCalendar();
    const workflows = await loadWorkflows(services, target);
    return store.transaction(async (tx) => body({ ...openDesk(services, tx, calendar), workflows }));
  };
  const change = (
    target: ScheduleTarget | undefined,
    body: (desk: Desk) => Promise<Schedule>,
  ): Promise<ScheduleSummary> => atDesk(async (desk) => summaryOf(desk.tx, clock, await body(desk)), target);

  return {
    async "cron.list"({ agentId }) {
      const schedules = await read.schedules.list(agentId?.toLowerCase());
      return Promise.all(schedules.map((schedule) => summaryOf(read, clock, schedule)));
    },
    "cron.runs": async ({ id, limit }) => read.schedules.occurrences((await scheduleNamed(read, id)).id, { limit }),
    "cron.add": ({ agentId, chat, ...draft }) =>
      change(draft.target, async (desk) => {
        const agent = agentNamed(desk.config, agentId?.toLowerCase() ?? desk.config.defaultAgentId);
        const isInSession = draft.target?.kind === "session";
        const origin = chat ? await originAt(desk, agent.id, chat, { isInSession }) : chatlessOrigin();
        return addSchedule(desk, agent, draft, { author: "operator", origin });
      }),
    "cron.edit": ({ id, ...changes }) =>
      change(changes.target, async (desk) => {
        const schedule = await scheduleNamed(desk.tx, id);
        const { origin, toolRules } = schedule;
        return editSchedule(desk, schedule, changes, changes.target && { author: "operator", origin, toolRules });
      }),
    "cron.run": ({ id }) => atDesk(async (desk) => runNow(desk, await scheduleNamed(desk.tx, id))),
    "cron.remove": ({ id }) =>
      atDesk(async (desk) => {
        await removeSchedule(desk, requireChangeable(await scheduleNamed(desk.tx, id)));
        return { id };
      }),
  };
}

/** In a chat's session it has that chat's rights, or the owner's memory would get into a history that others read. */
async function originAt(
  desk: Desk,
  agentId: string,
  chat: Address,
  { isInSession }: { isInSession: boolean },
): Promise<Origin> {
  if (!isReachable(desk.config, chat)) {
    const accounts = desk.config.accounts.map(({ connection }) => `${connection.channel}/${connection.accountId}`);
    throw new RequestError(
      "not_found",
      `There is no enabled account ${chat.channel}/${chat.accountId}. There are: ${accounts.join(", ") || "none"}.`,
    );
  }
  const known = await conversationAt(desk, agentId, chat);
  return known && isInSession ? known : { ...chatlessOrigin(), address: known?.address ?? chat };
}
