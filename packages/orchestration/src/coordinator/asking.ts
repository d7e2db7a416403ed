// The coordinator's requests to agents and people, each recorded with its result.
import { randomUUID } from "node:crypto";
import type { GoalPhase } from "@switchyard/protocol";
import { briefOf, framed, jsonIn, labelOf, legible, queueRun, requestApproval, termsOf } from "@switchyard/runtime";
import type { Goal, Run, StoredApproval, Transaction } from "@switchyard/store";
import type { Engine } from "../workflows/engine/pass.ts";
import type { Brief } from "./briefs.ts";
import { READING_TOOLS, type Starter } from "./rights.ts";

export const COORDINATOR = "coordinator";
const PERSON = "person";

/** One look at a goal, inside one transaction. `goal` is changed in place, and stored at the end. */
export interface Look extends Starter {
  tx: Transaction;
  engine: Engine;
  run: Run;
  goal: Goal;
  now: number;
}

const PHASE_OF = { planner: "planning", verifier: "verifying" } satisfies Record<string, GoalPhase>;

/** It is the goal's own agent, in a fresh session, and can only read. */
export async function askAgent(look: Look, role: keyof typeof PHASE_OF, brief: Brief): Promise<void> {
  const { tx, run, goal, agent, config, now } = look;
  const { audience } = run.origin;
  const context = [brief.material, brief.feedback].filter(Boolean).join("\n\n");
  const contract = { goal: brief.payload, context, allowed: ["read" as const] };
  const terms = termsOf({ ...contract, toolsets: READING_TOOLS }, { run, agent, config, audience }, agent);
  const text = briefOf({ ...contract, outputSchema: brief.outputFormat });
  const sessionKey = `agent:${agent.id}:${role}:${randomUUID()}`;
  const label = labelOf(`${role}: ${run.label}`);
  const session = { key: sessionKey, label, parentKey: run.sessionKey, rootKey: run.origin.sessionKey };
  await tx.sessionsOf(agent.id).open(session, audience);
  const { runTimeoutSeconds } = agent.subagents;
  const taskId = await queueRun(
    tx,
    { parent: run },
    {
      kind: "child",
      agentId: agent.id,
      agent,
      sessionKey,
      label,
      input: framed(`Task from the coordinator, for its ${role}`, text),
      terms: { ...terms, isLeaf: true, awaitedBy: role, task: { brief: text, index: 0 } },
      timeoutSeconds: Number.isFinite(runTimeoutSeconds) ? Math.ceil(runTimeoutSeconds) : undefined,
    },
  );
  goal.phase = PHASE_OF[role];
  goal.childId = taskId;
  goal.messages.push({ type: "request", taskId, sender: COORDINATOR, target: role, timestamp: now, ...brief });
}

/** Parsed, if it is JSON. What a run said before it failed is no answer. */
export function answerOf({ status, result }: Run): unknown {
  return status === "succeeded" ? (jsonIn(result ?? "")?.value ?? result) : null;
}

/** Records the result of the open request. */
export function hear({ goal, now }: Look, payload: unknown, error?: string): void {
  const request = goal.messages.at(-1);
  if (request?.type !== "request") throw new Error("The coordinator got a result that it had not asked for.");
  const { taskId, target } = request;
  goal.messages.push({ type: "result", taskId, sender: target, target: COORDINATOR, timestamp: now, payload, error });
}

/** The agent's approvers decide. Throws a `ToolError` when too many requests wait. */
export async function askPerson(look: Look, phase: "review" | "stuck", words: string): Promise<void> {
  const { tx, run, goal, engine, now } = look;
  const text = legible(engine.services.redact(words));
  const taskId = `${run.id}:${goal.messages.length}`;
  await requestApproval(tx, look, { kind: "approval", callId: taskId, text, choices: [] }, now);
  goal.phase = phase;
  goal.childId = undefined;
  goal.messages.push({ type: "request", taskId, sender: COORDINATOR, target: PERSON, timestamp: now, payload: text });
}

/** Nothing while the open request waits. */
export async function decisionOn({ tx, run, goal }: Look): Promise<{ isApproved: boolean; words: string } | undefined> {
  const approval = await tx.approvals.latestFor(run.id, goal.messages.at(-1)?.taskId ?? "", "approval");
  if (!approval) throw new Error(`The request of the goal ${run.id} is missing from the store.`);
  if (approval.status === "pending") return undefined;
  return { isApproved: approval.status === "approved", words: wordDecision(approval) };
}

function wordDecision({ status, decisions, reply }: StoredApproval): string {
  if (status === "approved") return `approved by ${decisions.map(({ by }) => by).join(", ")}`;
  return status === "denied" ? `denied by ${decisions.at(-1)?.by}${reply ? `: ${reply}` : ""}` : "not approved in time";
}
