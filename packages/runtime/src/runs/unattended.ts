// Work that nobody waits for in a conversation: a card's attempt, a schedule's or a webhook's run, a workflow.
import type { AgentConfig } from "@switchyard/config";
import type { Origin, Transaction } from "@switchyard/store";
import { queueRun, type RunRequest } from "./queue-run.ts";

export type UnattendedRequest = Omit<RunRequest, "agentId" | "agent" | "reportOf"> & {
  agent: AgentConfig;
  /** Whose rights it has, where its notices and requests go, and what it is work for. */
  origin: Origin & Required<Pick<Origin, "source">>;
};

/** Begins a tree in a session of its own. Its outcome goes nowhere: whoever starts it listens for `run.ended`. */
export async function queueUnattended(tx: Transaction, { origin, ...request }: UnattendedRequest): Promise<string> {
  const { agent, sessionKey, label } = request;
  await tx.sessionsOf(agent.id).open({ key: sessionKey, label, parentKey: null, rootKey: sessionKey }, origin.audience);
  return queueRun(tx, { origin: { ...origin, sessionKey } }, { ...request, agentId: agent.id });
}
