// The child runs that carry a unit's stages.
import { randomUUID } from "node:crypto";
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { clip, MAX_TIMER_MS, type Stage, type StepWork } from "@switchyard/protocol";
import {
  briefOf,
  type Caller,
  type Contract,
  framed,
  inheritedTerms,
  labelOf,
  legible,
  queueRun,
  type RunRequest,
  refuseOverlap,
  requestApproval,
  specialistNamed,
  termsOf,
} from "@switchyard/runtime";
import type { Unit } from "@switchyard/store";
import { render, renderValue, type Scope } from "../expressions.ts";
import { scriptLiteral } from "../script-template.ts";
import { renderCommand } from "../shell-template.ts";
import type { Pass } from "./pass.ts";

export const IDLE_JOB = "workflow-idle";
export const WORKFLOW_POOL = "workflows";
/** A unit has one request open at a time, on a run of its own. */
export const REQUEST_ID = "step";

const MAX_REQUEST_CHARS = 10_000;
const MAX_TRAIL_CHARS = 500;
const MAX_ATTEMPTS_KEPT = 50;
/** A step waits for its command, however long that takes. */
const NEVER_YIELD_MS = MAX_TIMER_MS;

export function agentOf({ config, run }: Pass, id = run.agentId): AgentConfig {
  const agent = config.agents.get(id.trim().toLowerCase());
  if (!agent) throw new ToolError(`there is no agent "${id}" in the configuration`);
  if (run.terms.agents?.includes(agent.id) === false)
    throw new ToolError(`this work may not be given to "${id}" (subagents.allowAgents)`);
  return agent;
}

function callerOf(pass: Pass): Caller {
  const { run, config } = pass;
  return { run, config, agent: agentOf(pass), audience: run.origin.audience };
}

/** Makes the run the unit's present one. */
export function enter(unit: Unit, stage: Stage, runId: string, why?: string): void {
  const attempt = { runId, stage, why: why && clip(why, MAX_TRAIL_CHARS) };
  Object.assign(unit, {
    status: "running",
    stage,
    runId,
    attempts: [...unit.attempts, attempt].slice(-MAX_ATTEMPTS_KEPT),
  });
}

type ChildRequest = Omit<RunRequest, "agentId" | "label" | "sessionKey"> & { agent: AgentConfig; sessionKey?: string };

export async function queueChild(
  { tx, run, flow }: Pass,
  unit: Unit,
  stage: Stage,
  request: ChildRequest,
): Promise<string> {
  const { agent, sessionKey = `agent:${agent.id}:step:${randomUUID()}` } = request;
  const label = labelOf(`${flow.definition.name}: ${unit.key}${stage === "work" ? "" : ` (${stage})`}`);
  const session = { key: sessionKey, label, parentKey: run.sessionKey, rootKey: run.origin.sessionKey };
  await tx.sessionsOf(agent.id).open(session, run.origin.audience);
  const terms = { ...request.terms, awaitedBy: unit.key };
  return queueRun(tx, { parent: run }, { ...request, agentId: agent.id, sessionKey, label, terms });
}

export interface AgentTask {
  agent: AgentConfig;
  contract: Contract;
  /** Where its worktree starts. */
  base?: string;
  timeoutSeconds?: number;
  /** Goes to the session of an earlier attempt, in place of the brief. */
  followUp?: { sessionKey: string; text: string };
}

/** The engine checks answers and retries by itself, so the child's terms ask for neither. */
export async function startAgent(pass: Pass, unit: Unit, stage: Stage, task: AgentTask): Promise<string> {
  const { agent, contract, followUp, timeoutSeconds = agent.subagents.runTimeoutSeconds } = task;
  const specialist = contract.role ? specialistNamed(agent, contract.role.toLowerCase()) : undefined;
  const terms = termsOf({ ...contract, outputSchema: undefined }, callerOf(pass), agent, specialist);
  await refuseOverlap(pass.tx, agent, terms, pass.run);
  const brief = briefOf(contract);
  return queueChild(pass, unit, stage, {
    kind: "child",
    agent,
    sessionKey: followUp?.sessionKey,
    input: framed(`Task from the workflow ${pass.flow.definition.name}, step ${unit.key}`, followUp?.text ?? brief),
    terms: {
      ...terms,
      worktreeBase: task.base,
      isLeaf: true,
      task: { brief, index: unit.index ?? 0, role: specialist?.name },
    },
    budget: contract.budget,
    timeoutSeconds: Number.isFinite(timeoutSeconds) ? Math.ceil(timeoutSeconds) : undefined,
  });
}

/** Gives the run's id, and the call in words. */
export async function startTool(
  pass: Pass,
  unit: Unit,
  stage: Stage,
  work: StepWork,
  scope: Scope,
): Promise<[string, string]> {
  const agent = agentOf(pass, work.as);
  const call = { name: work.tool === "bash" ? "exec" : (work.tool ?? ""), args: argsOf(pass, work, scope) };
  const terms = { ...inheritedTerms(callerOf(pass), agent), ...(work.readOnly && { ownedPaths: [] }), call };
  const timeoutSeconds = call.name === "exec" || !work.timeoutSeconds ? undefined : Math.ceil(work.timeoutSeconds);
  const runId = await queueChild(pass, unit, stage, {
    kind: "step",
    agent,
    terms,
    timeoutSeconds,
    budget: work.budget,
  });
  return [runId, `${call.name} ${JSON.stringify(call.args, null, 2)}`];
}

/** Where an argument is itself a program, values go in as that language's data. */
function argsOf(
  { engine: { evaluator } }: Pass,
  { tool, args = {}, timeoutSeconds }: StepWork,
  scope: Scope,
): Record<string, unknown> {
  const { command, code, ...rest } = args;
  const others = (value: object): Record<string, unknown> =>
    renderValue(evaluator, value, scope) as Record<string, unknown>;
  if (tool === "execute_code" && typeof code === "string") {
    return { ...others(rest), code: render(evaluator, code, scope, scriptLiteral) };
  }
  if ((tool !== "exec" && tool !== "bash") || typeof command !== "string") return others(args);
  const { env = {}, ...options } = rest;
  const shell = renderCommand(evaluator, command, scope);
  const own = Object.entries(env as object).map(([name, value]) => [name, render(evaluator, String(value), scope)]);
  const variables = { ...Object.fromEntries(own), ...shell.env };
  return {
    timeoutSeconds,
    ...others(options),
    command: shell.command,
    env: variables,
    yieldMs: NEVER_YIELD_MS,
    background: false,
  };
}

/** A run that only waits. It is a row from the start, and the engine ends it. */
export async function startIdle(pass: Pass, unit: Unit, stage: Stage, waitsFor: "person" | "event"): Promise<string> {
  const { tx } = pass;
  const job = { kind: IDLE_JOB, pool: WORKFLOW_POOL };
  const id = await queueChild(pass, unit, stage, { kind: "step", agent: agentOf(pass), job });
  const child = await tx.runs.get(id);
  await tx.runs.checkpoint({ ...child, status: "waiting", waitsFor });
  await tx.jobs.park(child.jobId);
  return id;
}

export interface Asking {
  text: string;
  stages?: string[][];
  timeoutSeconds?: number;
}

/** Throws a `ToolError` when too many requests wait. The unit's run is then the caller's to end. */
export async function askPerson(pass: Pass, unit: Unit, stage: Stage, asking: Asking, why?: string): Promise<void> {
  const { tx, config, now, flow, engine } = pass;
  const agent = agentOf(pass);
  const { stages = agent.approvals.stages, timeoutSeconds = agent.approvals.timeoutSeconds } = asking;
  const runId = await startIdle(pass, unit, stage, "person");
  enter(unit, stage, runId, why);
  const words = legible(engine.services.redact(asking.text));
  const rest = words.length > MAX_REQUEST_CHARS ? `\n(The rest is in: switchyard workflow show ${flow.runId})` : "";
  const request = {
    kind: "approval" as const,
    callId: REQUEST_ID,
    text: clip(words, MAX_REQUEST_CHARS) + rest,
    choices: [],
  };
  const asker = { ...agent, approvals: { tools: [], stages, timeoutSeconds } };
  await requestApproval(tx, { run: await tx.runs.get(runId), agent: asker, config }, request, now);
}
