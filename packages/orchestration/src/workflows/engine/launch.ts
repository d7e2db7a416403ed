// Begins an attempt at a unit's work.
import { kindsOf, type Step, type StepWork } from "@switchyard/protocol";
import type { Unit } from "@switchyard/store";
import { merged } from "../arbitration.ts";
import { render, type Scope } from "../expressions.ts";
import { launchAgent } from "./agent-step.ts";
import { launchCalled, undoCalled } from "./called.ts";
import { askPerson, enter, startTool } from "./children.ts";
import { isOver, type Pass } from "./pass.ts";
import { launchWait } from "./waits.ts";

/** Does nothing while the unit must wait for its time, for earlier items, or for its turn at a resource. */
export async function launch(pass: Pass, step: Step, unit: Unit): Promise<void> {
  if ((unit.notBefore ?? 0) > pass.now) return;
  if (unit.isUndo) return launchUndo(pass, step, unit);
  if (!pass.awaitedBy(step, unit).every(isOver)) return;
  const scope = pass.scopeOf(step, unit);
  const text = (template: string): string => render(pass.engine.evaluator, template, scope);
  unit.resource = step.resource && text(step.resource);
  if (isHeld(pass, unit.resource)) return;

  const [kind] = kindsOf(step);
  if (kind === "agent") return launchAgent(pass, step, unit, step, scope);
  if (kind === "tool") return launchTool(pass, unit, step, scope);
  if (kind === "wait") return launchWait(pass, step, unit, text);
  if (kind === "workflow") return launchCalled(pass, step, unit, scope);
  if (step.merge) return launchMerge(pass, unit, step.merge);
  unit.input = text(step.approval ?? "");
  const asking = { text: unit.input, stages: step.approvers, timeoutSeconds: step.timeoutSeconds };
  return askPerson(pass, unit, "work", asking, unit.feedback);
}

function isHeld({ units }: Pass, resource: string | undefined): boolean {
  return Boolean(resource) && [...units.values()].some((unit) => unit.runId && unit.resource === resource);
}

async function launchTool(pass: Pass, unit: Unit, work: StepWork, scope: Scope): Promise<void> {
  const [runId, call] = await startTool(pass, unit, "work", work, scope);
  unit.input = call;
  enter(unit, "work", runId, unit.feedback);
}

function launchMerge(pass: Pass, unit: Unit, { from, by }: NonNullable<Step["merge"]>): void {
  const sources = from
    .flatMap((id) => (pass.graph.step(id)?.forEach ? pass.itemsOf(pass.unit(id)) : pass.unit(id)))
    .filter(({ status }) => status === "succeeded");
  // Only `latest` goes by time. The others must give the same list however the steps raced.
  if (by === "latest") sources.sort((a, b) => (a.finishedAs ?? 0) - (b.finishedAs ?? 0));
  const outputs = sources.map(({ output }) => output);
  Object.assign(unit, { status: "running", stage: "work", candidate: { output: merged(outputs, by), artifacts: {} } });
}

function launchUndo(pass: Pass, step: Step, undo: Unit): Promise<void> {
  const done = pass.unit(step.id, undo.key.replace(/\/undo$/, ""));
  if (!step.undo) return undoCalled(pass, undo, done);
  const scope = undoScope(pass, step, done);
  if (step.undo.tool === undefined) return launchAgent(pass, step, undo, step.undo, scope);
  return launchTool(pass, undo, step.undo, scope);
}

/** An undo sees what its step made, even if that failed its checks, and the key under which it did. */
function undoScope(pass: Pass, step: Step, done: Unit): Scope {
  const { output = null, artifacts = {}, item, round = done.round } = done.effect ?? {};
  const steps = pass.scopeOver([...pass.graph.ancestorsOf(step.id), step.id]).steps as Record<string, Scope>;
  if (!step.forEach) steps[step.id] = { ...steps[step.id], output, artifacts };
  return { ...pass.scopeOf(step, { ...done, item, round }), steps, output, artifacts };
}
