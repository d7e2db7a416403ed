// Which of an agent's tools need approval, and who gives it.
import type { ApprovalSettings } from "@switchyard/protocol";
import { ANY } from "@switchyard/routing";
import type { Path, Source } from "../read/source.ts";
import type { ApprovalsSection } from "../schema/approvals.ts";
import { type Levels, locate, settingOf } from "./levels.ts";
import { checkChannel, checkUserId, splitSender } from "./senders.ts";
import { checkToolList } from "./tool-names.ts";

const OWNERS = "owners";
const THREE_DAYS_IN_SECONDS = 259_200;
const APPROVER_REMEDY = 'Write owners, or channel:id such as "telegram:1001".';

export function resolveApprovals(levels: Levels<ApprovalsSection>, source: Source): ApprovalSettings {
  for (const level of levels) {
    if (level?.tools) checkToolList(level.tools, [...source.pathOf(level), "tools"], source);
  }
  const { value: approvers = [OWNERS], path = [] } = locate(levels, "approvers", source) ?? {};
  if (approvers.length === 0) source.error(path, "Nobody is listed, so nobody could approve.", APPROVER_REMEDY);
  return {
    tools: [...new Set(levels.flatMap((level) => level?.tools ?? []))],
    stages: approvers.map((stage, index) => resolveStage([stage].flat(), [...path, index], source)),
    timeoutSeconds: settingOf(levels, "timeoutSeconds") ?? THREE_DAYS_IN_SECONDS,
  };
}

export function resolveStage(written: string[], path: Path, source: Source): string[] {
  if (written.length === 0) source.error(path, "Nobody is listed, so nobody could approve.", APPROVER_REMEDY);
  return written.flatMap((entry, index) => {
    if (entry.toLowerCase() === OWNERS) return OWNERS;
    const entryPath = written.length > 1 ? [...path, index] : path;
    const person = splitSender(entry);
    if (!person || person.id === ANY) {
      source.error(entryPath, "An approver is one person on one channel, or the owners.", APPROVER_REMEDY);
      return [];
    }
    checkChannel(person.channel, entryPath, source);
    checkUserId(person.channel, person.id, entryPath, source);
    return `${person.channel}:${person.id}`;
  });
}
