import { randomBytes } from "node:crypto";
import type { AgentConfig } from "@switchyard/config";
import type { Budget, RunKind, UserMessage } from "@switchyard/protocol";
import type { Allowance, NewJob, Origin, Run, RunTerms, Transaction } from "@switchyard/store";
import { runPool } from "../pools.ts";
import { isBackground, RUN_TRAITS } from "./kinds.ts";

export const RUN_JOB = "run";

/** What a run takes over from its parent, or is given as the root of a new tree. */
type Lineage = { parent: Run } | { origin: Origin };

export interface RunRequest {
  kind: RunKind;
  agentId: string;
  /** Absent for an agent that has left the configuration. Its run then fails with that reason. */
  agent: AgentConfig | undefined;
  sessionKey: string;
  label: string;
  /** Absent for a run that no model works on. */
  input?: UserMessage;
  /** The run whose result `input` carries. */
  reportOf?: string;
  timeoutSeconds?: number;
  terms?: RunTerms;
  /** For this run and all below it, within its ancestors' budgets. */
  budget?: Budget;
  /** In place of the budgets that it would take over from its parent or, as a root, get from its agent. */
  allowances?: Allowance[];
  /** For a run that another handler than the agent's loop works on. */
  job?: Partial<Pick<NewJob, "kind" | "pool" | "priority">>;
}

function isDeeper({ kind }: RunRequest): boolean {
  return isBackground({ kind }) && !RUN_TRAITS[kind].keepsDepth;
}

/** A conversation goes on while its run waits for a person. */
export function releasesLane(run: Pick<Run, "kind" | "waitsFor" | "terms">): boolean {
  return run.waitsFor === "person" && (!isBackground(run) || run.terms.isInChat === true);
}

/** The fields that every event about a run has. */
export function aboutRun(run: Pick<Run, "id" | "rootId" | "sessionKey">): {
  runId: string;
  rootId: string;
  sessionKey: string;
} {
  return { runId: run.id, rootId: run.rootId, sessionKey: run.sessionKey };
}

/** Queues a run behind whatever else its session has to do, and returns its id. The session must be open. */
export async function queueRun(tx: Transaction, lineage: Lineage, request: RunRequest): Promise<string> {
  const { kind, agentId, sessionKey, label, terms = {} } = request;
  const id = newRunId(tx);
  const parent = "parent" in lineage ? lineage.parent : undefined;
  const { origin } = "parent" in lineage ? lineage.parent : lineage;
  const jobId = await tx.jobs.enqueue({ ...jobOf({ id, kind, sessionKey, terms }, request.agent), ...request.job });
  const run = {
    id,
    parentId: parent?.id ?? null,
    rootId: parent?.rootId ?? id,
    agentId,
    sessionKey,
    kind,
    label,
    depth: parent ? parent.depth + (isDeeper(request) ? 1 : 0) : 0,
    origin,
    jobId,
    timeoutSeconds: request.timeoutSeconds ?? null,
    allowances: allowancesOf(id, parent, request),
    // A latecomer is paused with its parent.
    control: parent && (await tx.runs.controlOf(parent.id)).isPaused ? { isPaused: true } : {},
    terms,
  };
  await tx.runs.add(run);
  if (request.input) await tx.inputs.add(id, request.input, request.reportOf);
  await tx.events.append({ event: "run.queued", payload: { ...aboutRun(run), agentId, parentId: run.parentId } });
  return id;
}

/** Begins a tree of runs. */
export function queueTurn(
  tx: Transaction,
  agent: AgentConfig,
  origin: Origin,
  label: string,
  input: UserMessage,
): Promise<string> {
  const request = { kind: "turn" as const, agentId: agent.id, agent, sessionKey: origin.sessionKey, label, input };
  return queueRun(tx, { origin }, request);
}

/** Gives a live run more to read before its next step, and wakes it if it waits. */
export async function sendToRun(tx: Transaction, run: Run, input: UserMessage, reportOf?: string): Promise<void> {
  await tx.inputs.add(run.id, input, reportOf);
  await wakeRun(tx, run.id);
}

/** Lets a run look again at what it waits for. One that is still at work looks before it would begin to wait. */
export async function wakeRun(tx: Transaction, id: string): Promise<void> {
  const run = await tx.runs.noteWake(id);
  if (!run?.waitsFor) return;
  await tx.jobs.resume(run.jobId);
  await tx.runs.requeue(id, releasesLane(run) ? await tx.jobs.enqueue(jobOf(run, undefined)) : run.jobId);
  await tx.events.append({
    event: "run.queued",
    payload: { ...aboutRun(run), agentId: run.agentId, parentId: run.parentId },
  });
}

function allowancesOf(id: string, parent: Run | undefined, { agent, budget, allowances }: RunRequest): Allowance[] {
  const tree: Allowance = { kind: "run", scope: `run:${id}`, limit: agent?.budget.run ?? {} };
  // Work that is handed to another agent is under that one's budget as well.
  const above = parent?.agentId === agent?.id || !agent ? parent?.allowances : [...(parent?.allowances ?? []), tree];
  const own: Allowance[] = budget ? [{ kind: "task", scope: `task:${id}`, limit: budget }] : [];
  return [...(allowances ?? above ?? [tree]), ...own];
}

export function jobOf(
  { id, kind, sessionKey, terms }: Pick<Run, "id" | "kind" | "sessionKey" | "terms">,
  agent: AgentConfig | undefined,
): NewJob {
  // What holds a conversation's lane must not wait for a slot behind unattended work.
  const pool = runPool(terms.isInChat ? "wake" : kind, agent);
  return { kind: RUN_JOB, subject: id, lane: `session:${sessionKey}`, pool };
}

/** Sorts by time, and is short enough to type. */
export function newRunId(tx: Transaction): string {
  return `${tx.nextInstant().toString(36).padStart(9, "0")}${randomBytes(4).toString("hex")}`;
}
