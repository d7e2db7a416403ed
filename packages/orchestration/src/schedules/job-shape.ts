// A job as OpenClaw's prompts and skills write it, and the draft that it stands for.
import { type ScheduleDraft, scheduleDraftSchema } from "@switchyard/protocol";
import * as z from "zod";
import { refusal } from "./timing.ts";

const text = z.string().nullish();
const flag = z.boolean().nullish();

export const jobSchema = z.object({
  name: text,
  schedule: z
    .object({
      kind: z.enum(["at", "every", "cron"]).nullish(),
      at: text,
      everyMs: z.number().nullish(),
      expr: text,
      tz: text,
    })
    .nullish(),
  payload: z.object({ kind: text, text, message: text }).nullish(),
  sessionTarget: z.enum(["isolated", "current", "main", "card"]).nullish(),
  assignee: text,
  delivery: z.object({ mode: z.enum(["announce", "none"]).nullish(), to: text }).nullish(),
  catchUp: text,
  deleteAfterRun: flag,
  enabled: flag,
});
export type Job = z.output<typeof jobSchema>;

export function changesOf(job: Job): Partial<ScheduleDraft> {
  const { schedule, payload, delivery } = job;
  if (delivery?.to) throw refusal("Results go to the chat that asks for the schedule. Leave out delivery.to.");
  const parsed = scheduleDraftSchema.partial().safeParse({
    name: job.name || undefined,
    when: schedule ? whenOf(schedule) : undefined,
    prompt: payload?.message || payload?.text || undefined,
    target: targetOf(job),
    catchUp: job.catchUp ?? undefined,
    isSilent: delivery?.mode ? delivery.mode === "none" : undefined,
    deleteAfterRun: job.deleteAfterRun ?? undefined,
    enabled: job.enabled ?? undefined,
  });
  if (parsed.success) return parsed.data;
  throw refusal(`The job is not valid.\n${z.prettifyError(parsed.error)}`);
}

export function draftOf(job: Job): ScheduleDraft {
  const { when, prompt, ...rest } = changesOf(job);
  if (when && prompt) return { ...rest, when, prompt };
  throw refusal("A new job needs job.schedule and job.payload.message.");
}

function whenOf({ kind, at, everyMs, expr, tz }: NonNullable<Job["schedule"]>): unknown {
  const zone = tz || undefined;
  const given = [
    at ? { kind: "at", at, tz: zone } : undefined,
    everyMs ? { kind: "every", everyMs } : undefined,
    expr ? { kind: "cron", expr, tz: zone } : undefined,
  ].filter((when) => when && when.kind === (kind ?? when.kind));
  if (given.length === 1) return given[0];
  throw refusal("job.schedule needs exactly one of at, everyMs and expr.");
}

function targetOf({ sessionTarget, payload, assignee }: Job): unknown {
  if (sessionTarget === "card" || assignee) return { kind: "card", assignee: assignee || undefined };
  if (sessionTarget) return { kind: sessionTarget === "isolated" ? "isolated" : "session" };
  return payload?.kind === "systemEvent" ? { kind: "session" } : undefined;
}
