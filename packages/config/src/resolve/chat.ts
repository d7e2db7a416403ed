// What a message does in a busy session, and when a conversation starts afresh.
import type { Config, ResetRule } from "../config.ts";
import type { Path, Source } from "../read/source.ts";
import type { MessagesSection, ResetSection } from "../schema/chat.ts";
import type { ConfigFile } from "../schema/config.ts";
import { channelName, checkChannel } from "./senders.ts";

const DEFAULT_RESET_HOUR = 4;

export function resolveQueue({ queue = {} }: MessagesSection, source: Source): Config["queue"] {
  const { mode = "steer", cap = 100 } = queue;
  const modes = new Map(byChannel(queue.byChannel, ["messages", "queue", "byChannel"], source));
  return { modeOf: (channel) => modes.get(channel) ?? mode, cap };
}

export function resolveResets(session: NonNullable<ConfigFile["session"]>, source: Source): Config["resetRuleOf"] {
  const { reset, resetByType: types = {} } = session;
  const general = { ...reset, idleMinutes: reset?.idleMinutes ?? session.idleMinutes };
  const ruleOf = (section: ResetSection | undefined): ResetRule | undefined =>
    section && resolveRule(section, general, source.pathOf(section), source);

  const usual = resolveRule(general, general, ["session", "reset"], source) ?? {};
  const ofType = { direct: ruleOf(types.direct ?? types.dm), group: ruleOf(types.group), thread: ruleOf(types.thread) };
  const channels = byChannel(session.resetByChannel, ["session", "resetByChannel"], source);
  const ofChannel = new Map(channels.map(([channel, section]) => [channel, ruleOf(section)]));
  return (channel, type) => ofChannel.get(channel) ?? ofType[type] ?? usual;
}

/** Undefined for a section that says nothing. A number that its mode needs and it lacks comes from `general`. */
function resolveRule(section: ResetSection, general: ResetSection, path: Path, source: Source): ResetRule | undefined {
  const mode = section.mode ?? impliedMode(section);
  if (mode === undefined) return undefined;
  if (mode === "none") return {};
  if (mode === "daily") {
    return { atHour: section.atHour ?? general.atHour ?? DEFAULT_RESET_HOUR, idleMinutes: section.idleMinutes };
  }
  const idleMinutes = section.idleMinutes ?? general.idleMinutes;
  if (idleMinutes === undefined) {
    source.error([...path, "idleMinutes"], "The mode idle needs this key.", "Add it, such as idleMinutes: 120.");
  }
  return { idleMinutes };
}

function impliedMode({ atHour, idleMinutes }: ResetSection): ResetSection["mode"] {
  if (atHour !== undefined) return "daily";
  return idleMinutes === undefined ? undefined : "idle";
}

function byChannel<Value>(written: Record<string, Value> | undefined, path: Path, source: Source): [string, Value][] {
  return Object.entries(written ?? {}).map(([key, value]) => {
    const channel = channelName(key);
    checkChannel(channel, [...path, key], source);
    return [channel, value];
  });
}
