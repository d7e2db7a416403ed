import { randomUUID } from "node:crypto";
import type { AgentConfig } from "@switchyard/config";
import { MAX_GOAL_CHARS, RequestError } from "@switchyard/protocol";
import { labelOf, queueUnattended } from "@switchyard/runtime";
import type { Origin, Transaction } from "@switchyard/store";
import { WORKFLOW_POOL } from "../workflows/engine/children.ts";

export const GOAL_JOB = "goal";

/** Gives the run's id. Its planning, its plans and their verification share one project budget. */
export async function startGoal(tx: Transaction, agent: AgentConfig, origin: Origin, written: string): Promise<string> {
  const text = written.trim();
  if (text === "") throw new RequestError("bad_request", "The goal is empty. Say what is to be reached.");
  if (text.length > MAX_GOAL_CHARS) {
    const remedy = "Put the details in a file of the workspace, and name that.";
    throw new RequestError("bad_request", `A goal can have ${MAX_GOAL_CHARS} characters. ${remedy}`);
  }
  const key = randomUUID();
  const runId = await queueUnattended(tx, {
    kind: "goal",
    agent,
    sessionKey: `agent:${agent.id}:goal:${key}`,
    label: labelOf(text),
    job: { kind: GOAL_JOB, pool: WORKFLOW_POOL },
    origin: { ...origin, source: { kind: "workflow", id: key } },
    allowances: [{ kind: "project", scope: `goal:${key}`, limit: agent.budget.project }],
  });
  await tx.goals.save(runId, { text, phase: "planning", plans: [], messages: [], refusals: 0, stalls: 0 });
  return runId;
}
