import type { JobHandler, Transaction } from "@switchyard/store";
import { approveCommand, decideButton, denyCommand } from "../approvals/chat.ts";
import { clarifyTool } from "../approvals/questions.ts";
import { DECIDE_ACTION, EXPIRY_JOB, EXPIRY_POOL } from "../approvals/request.ts";
import { settle } from "../approvals/settle.ts";
import { noteDecision } from "../budgets/extension.ts";
import type { Services } from "../services.ts";
import type { Feature } from "./feature.ts";

const EXPIRY_SLOTS = 4;

export function approvalsFeature(services: Services): Feature {
  const tools = [clarifyTool(services)];
  return {
    tools: () => tools,
    commands: [approveCommand, denyCommand],
    buttons: { [DECIDE_ACTION]: decideButton(services) },
    jobs: { [EXPIRY_JOB]: expiryHandler },
    pools: { [EXPIRY_POOL]: EXPIRY_SLOTS },
    async onEvent(tx, { event, payload }) {
      if (event === "approval.changed") await noteDecision(tx, payload.approvalId);
      if (event !== "run.ended") return;
      for (const pending of await tx.approvals.pending({ runId: payload.runId }))
        await settle(tx, pending, "withdrawn");
    },
  };
}

const expiryHandler: JobHandler = {
  run: (lease) =>
    lease.transaction(async (tx) => {
      await lease.finish(tx);
      await expire(tx, lease.job.subject);
    }),
  abandon: (tx, job) => expire(tx, job.subject),
};

async function expire(tx: Transaction, id: string): Promise<void> {
  const approval = await tx.approvals.lock(Number(id));
  if (approval?.status === "pending") await settle(tx, approval, "expired");
}
