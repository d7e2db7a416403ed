// Makes a request for a person's decision or answer, and puts it before whoever can give it.
import { ToolError } from "@switchyard/agent";
import type { Config } from "@switchyard/config";
import { ADMIN_CHANNEL, type Address } from "@switchyard/protocol";
import { conversationKey, type Run, type StoredApproval, type Transaction } from "@switchyard/store";
import { offerButtons } from "../outbox/buttons.ts";
import { post, tellChat } from "../outbox/post.ts";
import { aboutRun } from "../runs/queue-run.ts";
import type { Caller } from "../tools/context.ts";
import { approversOf, directChatOf, personKey } from "./approvers.ts";
import { buttonsText, isLong, requestText } from "./wording.ts";

export const EXPIRY_JOB = "approval-expiry";
export const EXPIRY_POOL = "approvals";
export const DECIDE_ACTION = "decide";

/** One conversation must not be able to flood the approvers. */
const MAX_PENDING = 20;

export type Request = Pick<StoredApproval, "kind" | "callId" | "text" | "choices">;

export async function requestApproval(
  tx: Transaction,
  { run, agent, config }: Pick<Caller, "run" | "agent" | "config">,
  request: Request,
  now: number,
): Promise<void> {
  const conversation = conversationKey(run.origin.address);
  if ((await tx.approvals.pending({ conversation })).length >= MAX_PENDING) {
    throw new ToolError(
      `${MAX_PENDING} requests of this conversation already wait for a person, so this was not asked.`,
    );
  }
  const expiresAt = now + agent.approvals.timeoutSeconds * 1000;
  const approval = await tx.approvals.add({
    ...request,
    runId: run.id,
    conversation,
    stages: request.kind === "approval" ? agent.approvals.stages : [],
    expiresAt,
  });
  const subject = String(approval.id);
  const job = { kind: EXPIRY_JOB, subject, lane: `approval:${subject}`, pool: EXPIRY_POOL, dueAt: expiresAt };
  await present(tx, config, run, { ...approval, expiryJobId: await tx.jobs.enqueue(job) }, now);
}

/** Shows the request as it now stands, in the chat where the work began and to approvers who are not there. */
export async function present(
  tx: Transaction,
  config: Config,
  run: Run,
  approval: StoredApproval,
  now: number,
): Promise<void> {
  const { address, sender } = run.origin;
  const approvers = approval.kind === "approval" ? await approversOf(tx, config, approval) : [];
  const text = requestText(approval, run, { now, hasApprovers: approvers.length > 0 });
  const isOperator = address.channel === ADMIN_CHANNEL;
  const isApproverThere = isOperator
    ? approval.decisions.length === 0 && !run.origin.source
    : approvers.includes(personKey(address, sender));
  const elsewhere = isApproverThere
    ? []
    : await Promise.all(approvers.map((key) => directChatOf(tx, config, key, address)));

  const deliveryIds: number[] = [];
  if (isOperator) await tellChat(tx, run, "notice", text);
  for (const chat of isOperator ? elsewhere : [address, ...elsewhere]) {
    if (chat) deliveryIds.push(await offer(tx, chat, text, approval, run));
  }
  await tx.approvals.save({ ...approval, deliveryIds });
  await announceChange(tx, run, approval);
}

export function announceChange(tx: Transaction, run: Run, { id, status }: StoredApproval): Promise<void> {
  return tx.events.append({ event: "approval.changed", payload: { ...aboutRun(run), approvalId: id, status } });
}

async function offer(
  tx: Transaction,
  address: Address,
  text: string,
  approval: StoredApproval,
  run: Run,
): Promise<number> {
  const labels = approval.kind === "approval" ? ["Approve", "Deny"] : approval.choices;
  if (labels.length === 0) return post(tx, { address, text, format: "plain", runId: run.id });
  if (isLong(approval)) await post(tx, { address, text, format: "plain", runId: run.id });
  return offerButtons(tx, {
    address,
    text: isLong(approval) ? buttonsText(approval) : text,
    action: DECIDE_ACTION,
    choices: labels.map((label, index) => ({ label, value: `${approval.id}:${index}` })),
    // The action checks the presser against the request as it stands then.
    pressers: "anyone",
    expiresAt: approval.expiresAt,
  });
}
