// Begins an attempt at a unit's work.
import { ToolError } from "@switchyard/agent";
import { kindsOf, type Step, type StepWork } from "@switchyard/protocol";
import { type Contract, NEEDS_FOLLOWUP, OverlapError } from "@switchyard/runtime";
import type { Unit } from "@switchyard/store";
import { merged } from "../arbitration.ts";
import { asText, ExpressionError, render, renderValue, type Scope } from "../expressions.ts";
import { checkedInputs } from "../inputs.ts";
import type { Candidate } from "../policies/routing.ts";
import { agentOf, askPerson, enter, startAgent, startIdle, startTool, WORKFLOW_POOL } from "./children.ts";
import type { Pass } from "./pass.ts";
import { startWorkflow } from "./start.ts";

export const TIMER_JOB = "workflow-timer";

/** How soon a step looks again whether another task still owns its paths. */
const OVERLAP_WAIT_MS = 5000;

/** Does nothing while the unit must wait for its time, or for its turn at a resource. */
export async function launch(pass: Pass, step: Step, unit: Unit): Promise<void> {
  if ((unit.notBefore ?? 0) > pass.now) return;
  const work = unit.isUndo ? (step.undo ?? {}) : step;
  const scope = unit.isUndo ? undoScope(pass, step, unit) : pass.scopeOf(step, unit);
  const text = (template: string): string => render(pass.engine.evaluator, template, scope);
  unit.resource = step.resource && text(step.resource);
  const holds = (other: Unit): boolean => other.runId !== undefined && other.resource === unit.resource;
  if (unit.resource && [...pass.units.values()].some(holds)) return;

  const [kind] = kindsOf(work);
  if (kind === "agent") return launchAgent(pass, step, unit, work, scope);
  if (kind === "wait") return launchWait(pass, step, unit, text);
  if (kind === "workflow") return launchWorkflow(pass, step, unit, scope);
  if (kind === "tool") {
    const [runId, call] = await startTool(pass, unit, "work", work, scope);
    unit.input = call;
    enter(unit, "work", runId, unit.feedback);
  } else if (kind === "approval") {
    unit.input = text(step.approval ?? "");
    await askPerson(pass, unit, "work", {
      text: unit.input,
      stages: step.approvers,
      timeoutSeconds: step.timeoutSeconds,
    });
  } else if (step.merge) {
    const sources = step.merge.from.flatMap((id) =>
      pass.graph.step(id)?.forEach ? pass.itemsOf(pass.unit(id)) : pass.unit(id),
    );
    const done = sources
      .filter(({ status }) => status === "succeeded")
      .toSorted((a, b) => (a.finishedAs ?? 0) - (b.finishedAs ?? 0));
    unit.candidate = {
      output: merged(
        done.map(({ output }) => output),
        step.merge.by,
      ),
      artifacts: {},
    };
    Object.assign(unit, { status: "running", stage: "work" });
  }
}

export async function wakeAt({ tx, run }: Pass, dueAt: number): Promise<void> {
  await tx.jobs.enqueue({
    kind: TIMER_JOB,
    subject: run.id,
    lane: `workflow:${run.id}:${dueAt}`,
    pool: WORKFLOW_POOL,
    dueAt,
  });
}

/** An undo sees what its step made, and the key under which it did. */
function undoScope(pass: Pass, step: Step, undo: Unit): Scope {
  const done = pass.unit(step.id, undo.key.replace(/\/undo$/, ""));
  const steps = pass.scopeOver([...pass.graph.ancestorsOf(step.id), step.id]).steps;
  return { ...pass.scopeOf(step, done), steps, output: done.output, artifacts: done.artifacts ?? {} };
}

/** The earlier steps whose agents can be asked for more. */
export function sourcesOf(pass: Pass, step: Step): string[] {
  return pass.graph.ancestorsOf(step.id).filter((id) => {
    const source = pass.graph.step(id);
    return source?.prompt !== undefined && !source.forEach && !source.isolation && pass.unit(id).status === "succeeded";
  });
}

async function launchAgent(pass: Pass, step: Step, unit: Unit, work: StepWork, scope: Scope): Promise<void> {
  const { evaluator } = pass.engine;
  const prompt = render(evaluator, work.prompt ?? "", scope);
  unit.input = prompt;
  if (work.agent) Object.assign(unit, { agentId: render(evaluator, work.agent, scope), route: "the step names it" });
  if (!unit.agentId && !(await route(pass, unit, work, prompt))) return;

  const sources = unit.isUndo ? [] : sourcesOf(pass, step);
  const asking = `If you need more from an earlier step (${sources.join(", ")}), answer only: ${NEEDS_FOLLOWUP} <step>: <what you need>`;
  // A worktree is closed with its run, so the work there begins afresh.
  const followUp =
    unit.feedback && unit.sessionKey && !work.isolation
      ? { sessionKey: unit.sessionKey, text: unit.feedback }
      : undefined;
  const contract: Contract = {
    goal: prompt,
    context: followUp ? undefined : unit.feedback,
    role: work.role,
    model: work.model,
    allowed: work.allowed,
    ownedPaths:
      work.ownedPaths === undefined ? undefined : [renderValue(evaluator, work.ownedPaths, scope)].flat(2).map(asText),
    isolation: work.isolation,
    repo: work.repo && render(evaluator, work.repo, scope),
    outputSchema: unit.isUndo ? undefined : step.outputSchema,
    stop: sources.length > 0 ? asking : undefined,
    budget: work.budget,
  };
  try {
    const task = { agent: agentOf(pass, unit.agentId), contract, followUp, timeoutSeconds: work.timeoutSeconds };
    const runId = await startAgent(pass, unit, "work", task);
    enter(unit, "work", runId, unit.feedback);
    unit.sessionKey = (await pass.tx.runs.get(runId)).sessionKey;
  } catch (error) {
    if (!(error instanceof OverlapError)) throw error;
    // The end of one of this workflow's own steps wakes it anyway.
    if ([...pass.units.values()].some(({ stage }) => stage === "work")) return;
    unit.notBefore = pass.now + OVERLAP_WAIT_MS;
    await wakeAt(pass, unit.notBefore);
  }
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
    context: `The task${capability ? `, which needs "${capability}"` : ""}: ${prompt.slice(0, 4000)}`,
    allowed: [],
    outputSchema: { type: "object", properties, required: ["agent", "reason"] },
  };
  enter(unit, "routing", await startAgent(pass, unit, "routing", { agent: agentOf(pass), contract }));
  return false;
}

async function launchWait(
  pass: Pass,
  { wait = {}, timeoutSeconds }: Step,
  unit: Unit,
  text: (template: string) => string,
): Promise<void> {
  const after = (seconds: number | undefined): number | undefined =>
    seconds === undefined ? undefined : pass.now + Math.ceil(seconds * 1000);
  if (wait.event !== undefined) {
    Object.assign(unit, { waitsForEvent: text(wait.event), waitsUntil: after(timeoutSeconds) });
    unit.input = `The event "${unit.waitsForEvent}"`;
  } else {
    const given = text(String(wait.until ?? wait.seconds));
    const time = new Date((wait.until === undefined ? after(Number(given || Number.NaN)) : given) ?? Number.NaN);
    if (Number.isNaN(time.getTime()))
      throw new ExpressionError(`"${given}" is no ${wait.until ? "ISO time" : "number of seconds"}`);
    Object.assign(unit, { waitsUntil: time.getTime(), input: `Until ${time.toISOString()}` });
  }
  enter(unit, "work", await startIdle(pass, unit, "work", "event"));
  if (unit.waitsUntil !== undefined) await wakeAt(pass, unit.waitsUntil);
}

async function launchWorkflow(pass: Pass, step: Step, unit: Unit, scope: Scope): Promise<void> {
  const { tx, flow, run, engine } = pass;
  const definition = flow.called[step.workflow ?? ""];
  if (!definition) throw new ToolError(`there is no workflow "${step.workflow}"`);
  const inputs = checkedInputs(
    definition,
    renderValue(engine.evaluator, step.inputs ?? {}, scope) as Record<string, unknown>,
  );
  const source = { definition, called: flow.called, inputs };
  const options = { parent: run, agent: agentOf(pass, definition.agent), awaitedBy: unit.key, budget: step.budget };
  unit.input = `${definition.name} ${JSON.stringify(inputs, null, 2)}`;
  enter(unit, "work", await startWorkflow(tx, source, options), unit.feedback);
  unit.waitsUntil = step.timeoutSeconds && pass.now + Math.ceil(step.timeoutSeconds * 1000);
  if (unit.waitsUntil) await wakeAt(pass, unit.waitsUntil);
}
