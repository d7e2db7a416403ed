import { defineTool, ToolError } from "@switchyard/agent";
import { scheduleId } from "@switchyard/protocol";
import { limitedTo, type RunTool, type Services, type ToolContext } from "@switchyard/runtime";
import type { Transaction } from "@switchyard/store";
import * as z from "zod";
import { forModel } from "../refusals.ts";
import { Actions } from "./actions.ts";
import { type Desk, openDesk } from "./desk.ts";
import { changesOf, draftOf, jobSchema } from "./job-shape.ts";
import { addSchedule, type Maker } from "./manage.ts";
import { wordSchedule } from "./reports.ts";
import { chatlessOrigin, runsThatMaySchedule } from "./rights.ts";
import { loadCalendar } from "./timing.ts";
import { loadWorkflows } from "./workflows.ts";

const NAME = "cron";
const DESCRIPTION = "Schedule reminders and recurring work. The answer to payload.message is sent to this chat.";

const input = z.object({
  action: z.enum(["add", "list", "update", "remove", "run", "runs", "get", "status"]),
  jobId: scheduleId.optional(),
  job: jobSchema.optional(),
  patch: jobSchema.optional(),
});

const string = { type: "string" };
const object = (properties: Record<string, unknown>): Record<string, unknown> => ({ type: "object", properties });

/** Every request carries this, so it leaves out the second spellings that `input` also takes. */
const PARAMETERS = {
  ...object({
    action: { ...string, enum: ["add", "list", "update", "remove", "run", "runs"] },
    jobId: { type: "integer" },
    job: object({
      name: string,
      schedule: object({
        at: { ...string, description: "ISO time, or delay like 20m" },
        everyMs: { type: "integer" },
        expr: { ...string, description: "cron" },
        tz: string,
      }),
      payload: object({ message: string }),
      sessionTarget: { ...string, enum: ["isolated", "current", "card"] },
      assignee: string,
      enabled: { type: "boolean" },
    }),
  }),
  required: ["action"],
};

export function cronTool(services: Services): RunTool {
  const tool = defineTool({
    name: NAME,
    description: DESCRIPTION,
    input,
    repeatable: true,
    footprint: { thing: "schedules", way: "alone" },
    async run(args, context: ToolContext) {
      const calendar = (args.job ?? args.patch) && (await loadCalendar());
      const workflows = args.action === "run" ? await loadWorkflows(services) : undefined;
      const change = async (tx: Transaction): Promise<string> =>
        act({ ...openDesk(services, tx, calendar), workflows }, args, context);
      return context.commit(change).catch(forModel);
    },
  });
  const spec = { name: NAME, description: DESCRIPTION, parameters: PARAMETERS };
  return limitedTo(runsThatMaySchedule, { ...tool, spec: () => spec });
}

async function act(desk: Desk, args: z.output<typeof input>, context: ToolContext): Promise<string> {
  const { action, jobId, job = args.patch ?? {} } = args;
  const { agent, audience } = context;
  const actions = new Actions(desk, agent.id, audience);
  if (action === "list" || action === "status") return actions.list();
  if (action === "add") {
    return `Scheduled: ${wordSchedule(desk, await addSchedule(desk, agent, draftOf(job), makerOf(context)))}`;
  }
  if (jobId === undefined) throw new ToolError(`${action} needs a jobId. The action list shows them.`);
  if (action === "update") return actions.edit(jobId, changesOf(job), makerOf(context));
  if (action === "remove") return actions.remove(jobId);
  return action === "run" ? actions.run(jobId) : actions.show(jobId);
}

function makerOf({ run }: ToolContext): Maker {
  const { source, ...origin } = run.origin;
  // The session of unattended work is no chat's.
  const sessionKey = source ? chatlessOrigin().sessionKey : origin.sessionKey;
  return { author: "agent", origin: { ...origin, sessionKey }, toolRules: run.terms.toolRules };
}
