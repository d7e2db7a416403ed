// OpenClaw's cron jobs as schedules.
import { type Config, createRedactor } from "@switchyard/config";
import { type Calendar, checkedTiming, type NewSchedule, refusal } from "@switchyard/orchestration";
import { RequestError, scheduleDraftSchema } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import { labelOf } from "@switchyard/runtime";
import type { SourceHome } from "../source/home.ts";
import { listAt, numberAt, parseJson, type Section, sectionAt, textAt, textsAt } from "../tree.ts";
import type { Conversation } from "./conversations.ts";
import { placeOf } from "./schedule-place.ts";

const AGENT_SETTINGS = ["model", "fallbacks", "thinking", "timeoutSeconds"];

export interface PlannedSchedule {
  /** OpenClaw's, by which a second import knows it. */
  sourceId: string;
  schedule: NewSchedule;
}

interface Setting {
  source: SourceHome;
  config: Config;
  conversations: Conversation[];
  calendar: Calendar;
  now: number;
}

export function findSchedules(setting: Setting): PlannedSchedule[] {
  const { source } = setting;
  const planned = new Map<string, NewSchedule>();
  for (const job of readJobs(source)) {
    const sourceId = textAt(job, "id") ?? textAt(job, "jobId") ?? JSON.stringify([job.name, job.schedule]);
    const subject = `the schedule "${textAt(job, "name") ?? sourceId}"`;
    try {
      if (!planned.has(sourceId)) planned.set(sourceId, toSchedule(job, subject, setting));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      source.findings.leave(subject, error.message);
    }
  }
  return [...planned].map(([sourceId, schedule]) => ({ sourceId, schedule }));
}

/** What a heartbeat goes through, by agent. Newer versions keep it with the job, in place of HEARTBEAT.md. */
export function findHeartbeatLists(source: SourceHome): Map<string, string> {
  const jobs = readJobs(source);
  const lists = source.stateRows("cron_job_scratch").flatMap((row) => {
    const job = jobs.find(({ id }) => id === row.job_id);
    const [agentId, content] = [textAt(job, "agentId"), textAt(row, "content")];
    return textAt(job, "payload", "kind") === "heartbeat" && agentId && content ? [[agentId, content] as const] : [];
  });
  return new Map(lists);
}

function readJobs(source: SourceHome): Section[] {
  const stored = source
    .stateRows("cron_jobs")
    .map((row) => ({ id: row.job_id, ...sectionAt(parseJson(row.job_json)), state: parseJson(row.state_json) }));
  const file = source.json(source.path("cron", "jobs.json"));
  return [...stored, ...[...listAt(file), ...listAt(file, "jobs")].map((job) => sectionAt(job))];
}

function toSchedule(job: Section, subject: string, setting: Setting): NewSchedule {
  const { source, config, calendar, now } = setting;
  const payload = sectionAt(job, "payload");
  const agent = config.agents.get(normalizeId(textAt(job, "agentId") ?? config.defaultAgentId));
  if (job.declarationKey) throw refusal("OpenClaw or one of its plugins made it for its own upkeep.");
  if (!agent) throw refusal("Its agent is not in the configuration.");
  if (job.trigger || !/^(agentTurn|systemEvent|)$/i.test(textAt(payload, "kind") ?? "")) {
    throw refusal("It runs a command or a script, and a schedule here gives an agent a prompt.");
  }
  const prompt = textAt(payload, "message") ?? textAt(payload, "text");
  const draft = scheduleDraftSchema.safeParse({ when: whenOf(sectionAt(job, "schedule")), prompt });
  if (!draft.success) {
    throw refusal("It needs a time, an interval or a cron expression, and a prompt of 8,000 characters at most.");
  }

  const limits = { now, zone: agent.timeZone, minIntervalMs: config.cron.minIntervalMs };
  const timing = checkedTiming(calendar, draft.data.when, limits);
  const { caution, ...place } = placeOf(job, agent.id, config, setting.conversations);
  if (caution) source.findings.warn(subject, caution);
  for (const key of AGENT_SETTINGS.filter((each) => payload[each] !== undefined)) {
    source.findings.leave(`payload.${key} of ${subject}`, "A schedule runs with its agent's settings.");
  }
  const redact = createRedactor(config.secrets);
  const allow = textsAt(payload, "toolsAllow");
  return {
    ...place,
    agentId: agent.id,
    name: labelOf(redact(textAt(job, "name") ?? draft.data.prompt)),
    prompt: redact(draft.data.prompt),
    timing,
    toolRules:
      payload.toolsAllow && !allow.includes("*") ? [allow.length > 0 ? { allow } : { deny: ["*"] }] : undefined,
    deleteAfterRun: job.deleteAfterRun === true,
    state: job.enabled === false ? "disabled" : "active",
    anchor: numberAt(job, "state", "nextRunAtMs") ?? numberAt(job, "schedule", "anchorMs"),
  };
}

function whenOf(schedule: Section): unknown {
  const { kind, everyMs, tz } = schedule;
  const atMs = numberAt(schedule, "atMs");
  const at = atMs === undefined ? textAt(schedule, "at") : new Date(atMs).toJSON();
  const expr = textAt(schedule, "expr") ?? textAt(schedule, "cron");
  const all = [
    // OpenClaw reads a time without an offset as UTC.
    at && { kind: "at", at, tz: "UTC" },
    everyMs && { kind: "every", everyMs },
    expr && { kind: "cron", expr, tz: textAt(tz) },
  ];
  return all.find((when) => when && (kind === undefined || textAt(when, "kind") === kind));
}
