// What people read of a request. The action comes last, so that nothing in it can pass for the gateway's words.
import { ADMIN_CHANNEL, DAY_MS, HOUR_MS, MINUTE_MS, plural } from "@switchyard/protocol";
import type { Run, StoredApproval } from "@switchyard/store";
import { labelOf } from "../runs/framing.ts";

/** With the lines around it, this fits the shortest of the platforms' messages. */
const MAX_BESIDE_BUTTONS = 1400;

export function requestText(approval: StoredApproval, run: Run, facts: { now: number; hasApprovers: boolean }): string {
  const { id, kind, text, choices, stages, decisions, expiresAt } = approval;
  const isOperator = run.origin.address.channel === ADMIN_CHANNEL;
  if (kind === "question") {
    const listed = isOperator ? choices.map((choice) => `\n- ${choice}`).join("") : "";
    const how = isOperator ? `\n\nReply here, or run: switchyard approvals answer ${id} <text>` : "";
    return `${text}${listed}${how}`;
  }
  const stage = stages.length > 1 ? ` (approver ${decisions.length + 1} of ${stages.length})` : "";
  const task = run.parentId ? `, in the task "${run.label}"` : "";
  const how =
    facts.hasApprovers && (!isOperator || decisions.length > 0 || run.origin.source)
      ? `An approver decides with the buttons, /approve ${id} or /deny ${id}, or in the console.`
      : `The operator decides in the console, or with: switchyard approvals approve ${id}`;
  return [
    `Approval ${id}${stage}: the agent ${run.agentId} asks, for ${labelOf(run.origin.sender.name)}${task}.`,
    `${how}\nIt counts as denied in ${roughly(expiresAt - facts.now)}.`,
    text,
  ].join("\n\n");
}

/** A platform would split such a request, and leave the buttons under its last part alone. */
export function isLong({ kind, text }: StoredApproval): boolean {
  return kind === "approval" && text.length > MAX_BESIDE_BUTTONS;
}

export function buttonsText({ id, text }: StoredApproval): string {
  return `Approval ${id} covers the whole action above, of ${text.length} characters, from the line "Approval ${id}" on.`;
}

/** Takes the place of the request's message. */
export function settledText(approval: StoredApproval): string {
  const { id, kind, status, text, reply, decisions } = approval;
  if (kind === "question") return `${text}\n\n${status === "answered" ? `Answer: ${reply}` : "(No answer was given.)"}`;
  const by = decisions.at(-1)?.by;
  const verdicts = {
    pending: `approved by ${by}, and passed to the next approver`,
    approved: `approved by ${by}`,
    denied: `denied by ${by}`,
    expired: "not decided in time, so it is denied",
    withdrawn: "withdrawn, since its work has ended",
    answered: "answered",
  };
  return `Approval ${id} was ${verdicts[status]}.${isLong(approval) ? "" : `\n\n${text}`}`;
}

function roughly(ms: number): string {
  if (ms >= 2 * DAY_MS) return plural(Math.round(ms / DAY_MS), "day");
  if (ms >= 2 * HOUR_MS) return plural(Math.round(ms / HOUR_MS), "hour");
  if (ms >= 2 * MINUTE_MS) return plural(Math.round(ms / MINUTE_MS), "minute");
  return plural(Math.round(ms / 1000), "second");
}
