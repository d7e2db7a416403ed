// A step that an agent does: who is given it, and on what terms.
import type { Step, StepWork } from "@switchyard/protocol";
import { type Contract, NEEDS_FOLLOWUP, OverlapError } from "@switchyard/runtime";
import type { Unit } from "@switchyard/store";
import { asText, render, renderValue, type Scope } from "../expressions.ts";
import type { Candidate } from "../policies/routing.ts";
import { agentOf, enter, startAgent } from "./children.ts";
import type { Pass } from "./pass.ts";
import { wakeAt } from "./waits.ts";

/** How soon a step looks again whether another task still owns its paths. */
const OVERLAP_WAIT_MS = 5000;
const MAX_ROUTED_CHARS = 4000;

export async function launchAgent(pass: Pass, step: Step, unit: Unit, work: StepWork, scope: Scope): Promise<void> {
  const { evaluator } = pass.engine;
  unit.input = render(evaluator, work.prompt ?? "", scope);
  if (work.agent) Object.assign(unit, { agentId: render(evaluator, work.agent, scope), route: "the step names it" });
  if (!unit.agentId && !(await route(pass, unit, work, unit.input))) return;

  const { feedback, sessionKey } = unit;
  // A worktree is closed with its run, so the work there begins afresh.
  const followUp = feedback && sessionKey && !work.isolation ? { sessionKey, text: feedback } : undefined;
  const contract: Contract = {
    goal: unit.input,
    context: followUp ? undefined : feedback,
    ...rightsOf(pass, work, scope),
    ...(unit.isUndo ? {} : { outputSchema: step.outputSchema, stop: howToAsk(sourcesOf(pass, step)) }),
  };
  try {
    const base = work.base && render(evaluator, work.base, scope);
    const task = { agent: agentOf(pass, unit.agentId), contract, base, followUp, timeoutSeconds: work.timeoutSeconds };
    const runId = await startAgent(pass, unit, "work", task);
    enter(unit, "work", runId, feedback);
    unit.sessionKey = (await pass.tx.runs.get(runId)).sessionKey;
  } catch (error) {
    if (!(error instanceof OverlapError)) throw error;
    await waitForPaths(pass, unit);
  }
}

function rightsOf({ engine: { evaluator } }: Pass, work: StepWork, scope: Scope): Omit<Contract, "goal"> {
  const { role, model, allowed, isolation, budget } = work;
  const owned = work.ownedPaths === undefined ? undefined : [renderValue(evaluator, work.ownedPaths, scope)];
  const repo = work.repo && render(evaluator, work.repo, scope);
  return { role, model, allowed, isolation, budget, repo, ownedPaths: owned?.flat(2).map(asText) };
}

function howToAsk(sources: readonly string[]): string | undefined {
  if (sources.length === 0) return undefined;
  return `If you need more from an earlier step (${sources.join(", ")}), answer only: ${NEEDS_FOLLOWUP} <step>: <what you need>`;
}

async function waitForPaths(pass: Pass, unit: Unit): Promise<void> {
  // The end of one of this workflow's own agents wakes it anyway.
  if ([...pass.units.values()].some(({ stage, sessionKey }) => stage === "work" && sessionKey)) return;
  unit.notBefore = pass.now + OVERLAP_WAIT_MS;
  await wakeAt(pass, unit.notBefore);
}

/** The earlier steps whose agents can be asked for more. */
export function sourcesOf(pass: Pass, step: Step): string[] {
  return pass.graph.ancestorsOf(step.id).filter((id) => {
    const source = pass.graph.step(id);
    return source?.prompt !== undefined && !source.forEach && !source.isolation && pass.unit(id).status === "succeeded";
  });
}

export function candidatesOf({ config, run }: Pass): Candidate[] {
  return [...config.agents.values()].filter(({ id }) => run.terms.agents?.includes(id) ?? true);
}

/** False when a model has been asked, and its answer is yet to come. */
async function route(pass: Pass, unit: Unit, { capability }: StepWork, prompt: string): Promise<boolean> {
  const question = { capability, prompt, candidates: candidatesOf(pass), rules: pass.config.workflows.rules };
  const choice = pass.engine.policies.routing(question);
  if ("agentId" in choice) {
    Object.assign(unit, { agentId: choice.agentId, route: choice.reason });
    return true;
  }
  const agents = choice.among.map(({ id, description, capabilities }) =>
    `- ${id}: ${description} ${capabilities.join(", ")}`.trim(),
  );
  const properties = { agent: { enum: choice.among.map(({ id }) => id) }, reason: { type: "string" } };
  const contract = {
    goal: `Choose the agent that is best for the task below. Do not do the task.\n${agents.join("\n")}`,
    context: `The task${capability ? `, which needs "${capability}"` : ""}: ${prompt.slice(0, MAX_ROUTED_CHARS)}`,
    allowed: [],
    outputSchema: { type: "object", properties, required: ["agent", "reason"] },
  };
  enter(unit, "routing", await startAgent(pass, unit, "routing", { agent: agentOf(pass), contract }));
  return false;
}
