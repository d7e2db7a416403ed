// The ways in which a request stops being pending. Each happens once, and wakes the run that waits.
import type { Config } from "@switchyard/config";
import { type ApprovalStatus, RequestError } from "@switchyard/protocol";
import type { StoredApproval, Transaction } from "@switchyard/store";
import { withdrawButtons } from "../outbox/buttons.ts";
import { wakeRun } from "../runs/queue-run.ts";
import { approversOf, OPERATOR_KEY, personKey } from "./approvers.ts";
import { announceChange, present } from "./request.ts";
import { settledText } from "./wording.ts";

export interface Decider {
  tx: Transaction;
  config: Config;
  now: number;
  /** `channel:senderId`, or the operator. */
  by: string;
}

export async function approve(decider: Decider, id: number): Promise<StoredApproval> {
  const { tx, config, now, by } = decider;
  const pending = await openTo(decider, id);
  if (pending.kind === "question")
    throw new RequestError("bad_request", `Request ${id} is a question. Answer it instead.`);
  if (pending.decisions.some((decision) => decision.by === by)) {
    throw new RequestError("conflict", `You have already approved request ${id}. It waits for the next approver.`);
  }
  const passed = { ...pending, decisions: [...pending.decisions, { by, at: now }] };
  if (passed.decisions.length >= passed.stages.length) return settle(tx, passed, "approved");
  await withdrawMessages(tx, passed);
  await present(tx, config, await tx.runs.get(passed.runId), passed, now);
  return passed;
}

export async function deny(decider: Decider, id: number, reason?: string): Promise<StoredApproval> {
  const pending = await openTo(decider, id);
  const decisions = [...pending.decisions, { by: decider.by, at: decider.now }];
  return settle(decider.tx, { ...pending, decisions, reply: reason?.trim() || null }, "denied");
}

export async function answer(decider: Decider, id: number, reply: string): Promise<StoredApproval> {
  const pending = await openTo(decider, id);
  if (pending.kind !== "question")
    throw new RequestError("bad_request", `Request ${id} is no question. Approve or deny it.`);
  return settle(decider.tx, { ...pending, decisions: [{ by: decider.by, at: decider.now }], reply }, "answered");
}

export async function settle(
  tx: Transaction,
  pending: StoredApproval,
  status: ApprovalStatus,
): Promise<StoredApproval> {
  const approval = { ...pending, status };
  await tx.approvals.save(approval);
  await tx.jobs.remove(approval.expiryJobId);
  await withdrawMessages(tx, approval);
  await announceChange(tx, await tx.runs.get(approval.runId), approval);
  await wakeRun(tx, approval.runId);
  return approval;
}

/** A question is for the person whose rights its run has. */
export async function mayDecide({ tx, config, by }: Decider, approval: StoredApproval): Promise<boolean> {
  if (by === OPERATOR_KEY) return true;
  if (approval.kind === "approval") return (await approversOf(tx, config, approval)).includes(by);
  const { address, sender } = (await tx.runs.get(approval.runId)).origin;
  return by === personKey(address, sender);
}

async function openTo(decider: Decider, id: number): Promise<StoredApproval> {
  const approval = await decider.tx.approvals.lock(id);
  if (!approval) throw new RequestError("not_found", `There is no request ${id}.`);
  // The job that expires it may be late.
  const status = approval.status === "pending" && approval.expiresAt <= decider.now ? "expired" : approval.status;
  if (status !== "pending")
    throw new RequestError("conflict", `Request ${id} is already ${status}. Nothing was changed.`);
  if (await mayDecide(decider, approval)) return approval;
  throw new RequestError("forbidden", `Request ${id} is not yours to decide now.`);
}

async function withdrawMessages(tx: Transaction, approval: StoredApproval): Promise<void> {
  const hasButtons = approval.kind === "approval" || approval.choices.length > 0;
  for (const id of hasButtons ? approval.deliveryIds : []) await withdrawButtons(tx, id, settledText(approval));
}
