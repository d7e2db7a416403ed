// Approvals and questions, for a person to read.
import { type Approval, clip } from "@switchyard/protocol";
import { section } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { duration, table, timestamp } from "../output.ts";

const MAX_NAME_CHARS = 60;

/** Every line of the text is marked, so that none of it can pass for ours. */
function quoted(text: string): string[] {
  return text.split("\n").map((line) => `│ ${line}`);
}

export function approvalReport(approval: Approval, now: number): string {
  const { id, kind, status, runId, agentId, senderName, channel, text, choices, reply, expiresAt } = approval;
  const facts = table([
    ["Asked by:", `${agentId}, for ${clip(senderName, MAX_NAME_CHARS)} on ${channel}`],
    ["Run:", runId],
    ...(status === "pending" ? [["Time left:", duration((expiresAt - now) / 1000)]] : []),
    ...decisionRows(approval),
    ...choices.map((choice) => ["Choice:", choice]),
    ...(reply === null ? [] : [[status === "answered" ? "Answer:" : "Reason:", reply]]),
  ]);
  const title = `${kind === "question" ? "Question" : "Approval"} ${id} (${status})`;
  return section(title, [...facts, ...quoted(text)]).trimStart();
}

function decisionRows({ stages, decisions, status }: Approval): string[][] {
  const verdicts = decisions.map(({ by, at }, index) => {
    const isLast = index === decisions.length - 1;
    const verb = isLast && (status === "denied" || status === "answered") ? status : "approved";
    return `${verb} by ${by} at ${timestamp(at)}`;
  });
  if (stages.length === 0) return verdicts.map((verdict) => ["Outcome:", verdict]);
  return stages.map((people, index) => [
    stages.length > 1 ? `Stage ${index + 1}:` : "Approvers:",
    `${people.join(" or ")}${verdicts[index] ? ` (${verdicts[index]})` : ""}`,
  ]);
}

export function howToDecide({ id, kind }: Approval): string {
  const command = (verb: string, ...rest: string[]): string => commandLine("approvals", verb, String(id), ...rest);
  const [label, accept] =
    kind === "question" ? ["To answer:", command("answer", "TEXT")] : ["To approve:", command("approve")];
  return `${label} ${accept}\nTo ${kind === "question" ? "decline" : "deny"}: ${command("deny")}`;
}

/** What a decision has just brought about. */
export function decisionNote({ id, kind, status, stages, decisions }: Approval): string {
  if (status === "pending") return `Approved ${id}. It now waits for ${stages[decisions.length]?.join(" or ")}.`;
  if (status === "denied") return `${kind === "question" ? "Declined" : "Denied"} ${id}.`;
  return `${status === "answered" ? "Answered" : "Approved"} ${id}.`;
}
