// A project that reaches its budget pauses, and asks for the same amount again.
import { ToolError } from "@switchyard/agent";
import type { Run, Transaction } from "@switchyard/store";
import { requestApproval } from "../approvals/request.ts";
import { wakeWaiting } from "../runs/pausing.ts";
import type { Caller } from "../tools/context.ts";
import type { Account } from "./allowances.ts";

const PREFIX = "budget ";
const SET_ASIDE = "budget-refusals";

/** True while the run should wait for the answer, and false once that was no. One request serves the whole project. */
export async function askToExtend(
  tx: Transaction,
  caller: Pick<Caller, "run" | "agent" | "config">,
  { scope, ledger }: Account,
  reason: string,
  now: number,
): Promise<boolean> {
  const callId = callIdOf(scope, ledger.extensions);
  const asked = await tx.approvals.latestOfCall(callId);
  const isSetAside = asked !== undefined && (await tx.marks.get(SET_ASIDE, scope)) === String(asked.id);
  if (asked && asked.status !== "withdrawn" && !isSetAside) return asked.status === "pending";
  const text = `Go on with the same budget again? The work is paused, because ${reason}`;
  try {
    await requestApproval(tx, caller, { kind: "approval", callId, text, choices: [] }, now);
    return true;
  } catch (error) {
    // Too many requests wait already, so the run ends at its budget.
    if (error instanceof ToolError) return false;
    throw error;
  }
}

/** A refusal holds for the whole project, until someone takes its work up again. */
export async function askForBudgetAgain(tx: Transaction, scope: string): Promise<void> {
  const [ledger] = await tx.spending.read([scope]);
  const asked = await tx.approvals.latestOfCall(callIdOf(scope, ledger?.extensions ?? 0));
  if (asked && asked.status !== "pending") await tx.marks.set(SET_ASIDE, { [scope]: String(asked.id) });
}

function callIdOf(scope: string, extensions: number): string {
  return `${PREFIX}${extensions} ${scope}`;
}

/** Call when any request has changed. */
export async function noteDecision(tx: Transaction, approvalId: number): Promise<void> {
  const approval = await tx.approvals.lock(approvalId);
  if (!approval?.callId.startsWith(PREFIX) || approval.status === "pending") return;
  const scope = approval.callId.split(" ").slice(2).join(" ");
  if (approval.status === "approved") await tx.spending.add([scope], { extensions: 1 });
  const drawsOnIt = (run: Run): boolean => run.allowances.some((allowance) => allowance.scope === scope);
  await wakeWaiting(tx, "person", drawsOnIt);
}
