// The limits on schedules, and each agent's heartbeat.
import type { AgentConfig, CronConfig, HeartbeatConfig } from "../config.ts";
import type { Source } from "../read/source.ts";
import type { ConfigFile } from "../schema/config.ts";
import { isTimeZone } from "../schema/fields.ts";
import { type HeartbeatSection, heartbeatMs } from "../schema/schedules.ts";
import { type Levels, locate, settingOf } from "./levels.ts";

const DEFAULT_PROMPT =
  "If your workspace has a HEARTBEAT.md, go through it. Do not take up old tasks from the conversation. " +
  "If nothing needs the person's attention, answer HEARTBEAT_OK and nothing else.";

export function resolveCron({ cron = {} }: ConfigFile): CronConfig {
  return {
    enabled: cron.enabled ?? true,
    catchUp: cron.skipMissedJobs ? "skip" : "once",
    maxJobsPerAgent: cron.maxJobsPerAgent ?? 50,
    minIntervalMs: (cron.minIntervalSeconds ?? 60) * 1000,
    allowUnattended: cron.allowUnattended ?? false,
  };
}

export function resolveHeartbeat(
  levels: Levels<HeartbeatSection>,
  agent: Pick<AgentConfig, "timeZone" | "listedModels">,
  file: ConfigFile,
  source: Source,
): HeartbeatConfig | undefined {
  const every = locate(levels, "every", source);
  const everyMs = every && heartbeatMs(every.value);
  if (!every || !everyMs) return undefined;
  const { minIntervalMs } = resolveCron(file);
  if (everyMs < minIntervalMs) {
    const message = `The shortest interval is ${minIntervalMs / 1000} s.`;
    source.error(every.path, message, "Write a longer one, or lower cron.minIntervalSeconds.");
  }

  const model = locate(levels, "model", source);
  if (model && !agent.listedModels().some(({ ref }) => ref === model.value)) {
    const remedy = "Write provider/model, and list it under agents.defaults.models or its provider's models.";
    source.warn(model.path, "This model is not listed, so the heartbeat uses the agent's own.", remedy);
  }
  const target = settingOf(levels, "target") ?? "owner";
  const to = locate(levels, "to", source);
  const isChannel = !["owner", "last", "none"].includes(target);
  if (to && !isChannel) source.warn(to.path, "This has no effect.", "Set target to the chat's channel.");

  return {
    everyMs,
    activeHours: resolveActiveHours(levels, agent.timeZone, source),
    target,
    to: isChannel ? to?.value : undefined,
    accountId: settingOf(levels, "accountId")?.toLowerCase(),
    prompt: settingOf(levels, "prompt") ?? DEFAULT_PROMPT,
    model: model?.value,
    isIsolated: target === "none" || (settingOf(levels, "isolatedSession") ?? false),
  };
}

function resolveActiveHours(
  levels: Levels<HeartbeatSection>,
  agentZone: string | undefined,
  source: Source,
): HeartbeatConfig["activeHours"] {
  const hours = locate(levels, "activeHours", source);
  if (!hours) return undefined;
  const { start, end, timezone = "user" } = hours.value;
  const [startMinute, endMinute] = [minuteOf(start), minuteOf(end)];
  if (startMinute === endMinute) {
    source.error(hours.path, "These hours end as they start.", "For the whole day, remove activeHours.");
  }
  // OpenClaw's words for the agent's zone and the host's.
  if (timezone === "user") return { startMinute, endMinute, timeZone: agentZone };
  if (timezone === "local") return { startMinute, endMinute };
  if (!isTimeZone(timezone)) {
    source.error([...hours.path, "timezone"], "There is no such time zone.", "Write one such as Europe/Paris.");
  }
  return { startMinute, endMinute, timeZone: timezone };
}

function minuteOf(timeOfDay: string): number {
  const [hours, minutes] = timeOfDay.split(":");
  return Number(hours) * 60 + Number(minutes);
}
