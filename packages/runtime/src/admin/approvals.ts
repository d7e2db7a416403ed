import type { Approval, MethodHandlers } from "@switchyard/protocol";
import type { StoredApproval, Tables } from "@switchyard/store";
import { OPERATOR_KEY } from "../approvals/approvers.ts";
import { answer, approve, type Decider, deny } from "../approvals/settle.ts";
import type { Services } from "../services.ts";

export type ApprovalMethods = MethodHandlers<
  "approvals.list" | "approvals.approve" | "approvals.deny" | "approvals.answer"
>;

export function approvalMethods({ store, config, redact }: Services): ApprovalMethods {
  const asOperator = (decide: (decider: Decider) => Promise<StoredApproval>): Promise<Approval> =>
    store.transaction(async (tx) =>
      withRun(tx, await decide({ tx, config: config(), now: store.now(), by: OPERATOR_KEY })),
    );
  return {
    "approvals.list": async (filter) =>
      Promise.all((await store.read.approvals.list(filter)).map((approval) => withRun(store.read, approval))),
    "approvals.approve": ({ id }) => asOperator((decider) => approve(decider, id)),
    "approvals.deny": ({ id, reason }) => asOperator((decider) => deny(decider, id, reason && redact(reason))),
    "approvals.answer": ({ id, text }) => asOperator((decider) => answer(decider, id, redact(text))),
  };
}

async function withRun(tables: Tables, approval: StoredApproval): Promise<Approval> {
  const { agentId, origin } = await tables.runs.get(approval.runId);
  return { ...approval, agentId, channel: origin.address.channel, senderName: origin.sender.name };
}
