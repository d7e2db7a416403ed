// The one way in which a child begins, whether or not its parent waits for it.
import { randomUUID } from "node:crypto";
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Budget, Specialist } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { RunTerms, Transaction } from "@switchyard/store";
import { labelOf } from "../runs/framing.ts";
import { startBackground } from "../tools/background.ts";
import type { Caller } from "../tools/context.ts";
import { maySpawn } from "../tools/reach.ts";
import { briefOf, type Contract } from "./contract.ts";
import { termsOf } from "./terms.ts";

/** The peers' names for the built-in specialists. */
const SPECIALIST_ALIASES = new Map(
  Object.entries({ implementer: "worker", "general-purpose": "worker", explore: "explorer", plan: "planner" }),
);
const PLAIN_ROLES = ["leaf", "default"];

export interface TaskOptions {
  label?: string;
  timeoutSeconds?: number;
  /** Unless the contract or the specialist says otherwise. */
  steps?: number;
  /** The call that waits for it, and its place in that call's batch. */
  awaitedBy?: string;
  index?: number;
  isFallback?: boolean;
}

/** Throws a `ToolError` before it has stored anything. */
export async function startTask(
  tx: Transaction,
  caller: Caller,
  contract: Contract,
  { label, timeoutSeconds, steps, awaitedBy, index = 0, isFallback }: TaskOptions,
): Promise<{ runId: string; childSessionKey: string }> {
  const target = targetOf(caller, contract.agentId);
  const role = contract.role?.trim().toLowerCase();
  const specialist = role && !PLAIN_ROLES.includes(role) ? specialistNamed(target, role) : undefined;
  const brief = briefOf(contract);
  // Where the operator has chosen the children's model, a parent cannot choose a dearer one.
  const model = target.subagents.models ? undefined : contract.model;
  const terms: RunTerms = {
    ...termsOf({ ...contract, model }, caller, target, specialist),
    awaitedBy,
    // A spawned child without a role may go as deep as the operator allows.
    isLeaf: role === "orchestrator" || (!role && !awaitedBy) ? undefined : true,
    task: { brief, index, role: specialist?.name ?? role, isFallback },
  };
  const childSessionKey = `agent:${target.id}:subagent:${randomUUID()}`;
  const runId = await startBackground(tx, caller, {
    kind: "child",
    target,
    sessionKey: childSessionKey,
    label: labelOf(label || contract.goal),
    text: brief,
    timeoutSeconds,
    terms,
    budget: budgetOf(contract, specialist?.maxSteps ?? steps),
  });
  return { runId, childSessionKey };
}

/** Throws a `ToolError` for an agent, model or path that `startTask` would refuse. */
export function checkTask(caller: Caller, contract: Contract): void {
  termsOf(contract, caller, targetOf(caller, contract.agentId));
}

function budgetOf({ budget }: Contract, usualSteps: number | undefined): Budget | undefined {
  const merged = { ...budget, steps: budget?.steps ? Math.ceil(budget.steps) : usualSteps };
  return Object.values(merged).some((amount) => amount !== undefined) ? merged : undefined;
}

export function targetOf({ agent, config }: Caller, agentId: string | undefined): AgentConfig {
  if (!agentId && !agent.subagents.requireAgentId) return agent;
  const target = agentId ? config.agents.get(normalizeId(agentId)) : undefined;
  if (target && maySpawn(agent, target.id)) return target;
  const cause = agentId
    ? `You are not allowed to spawn "${agentId}" (subagents.allowAgents).`
    : "An agentId is required.";
  const choices = [...config.agents.keys()].filter((id) => maySpawn(agent, id));
  throw new ToolError(`${cause} Nothing was started. You may spawn: ${choices.join(", ")}.`);
}

/** An orchestrator needs no file, but takes on one of its name. */
export function specialistNamed(agent: AgentConfig, role: string): Specialist | undefined {
  const { all } = agent.specialists();
  const named = (name: string | undefined): Specialist | undefined => all.find((other) => other.name === name);
  const specialist = named(role) ?? named(SPECIALIST_ALIASES.get(role));
  if (specialist || role === "orchestrator") return specialist;
  const roles = [...new Set(["leaf", "orchestrator", ...all.map(({ name }) => name)])];
  throw new ToolError(`There is no role "${role}". Nothing was started. The roles are: ${roles.join(", ")}.`);
}
