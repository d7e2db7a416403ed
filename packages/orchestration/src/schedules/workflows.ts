// A schedule whose target is a workflow. Its file is read and checked each time, as it stands then.
import type { AgentConfig } from "@switchyard/config";
import { RequestError, type ScheduleTarget } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { Schedule } from "@switchyard/store";
import { lazyDesk, type Desk as WorkflowDesk } from "../workflows/desk.ts";
import type { Checked } from "../workflows/files/surroundings.ts";
import { checkedInputs } from "../workflows/inputs.ts";
import { checkedFor, startChecked } from "../workflows/starts.ts";
import type { Desk } from "./desk.ts";

type WorkflowTarget = Extract<ScheduleTarget, { kind: "workflow" }>;

/** Before a transaction, and only if the `given` target or a stored schedule calls for it. */
export async function loadWorkflows(services: Services, given?: ScheduleTarget): Promise<WorkflowDesk | undefined> {
  const targets = [given, ...(await services.store.read.schedules.list()).map(({ target }) => target)];
  return targets.some((target) => target?.kind === "workflow") ? lazyDesk(services)() : undefined;
}

/** Throws a `RequestError` for a file or inputs with faults. */
export function checkedWorkflow(
  { workflows }: Desk,
  agent: AgentConfig,
  { name, inputs = {} }: WorkflowTarget,
  author: Schedule["author"],
): Checked {
  if (!workflows) throw new RequestError("conflict", "It was changed at the very moment that it was to start.");
  const checked = checkedFor(workflows.library(), { agent, isOwner: author !== "agent" }, name);
  checkedInputs(checked.definition, inputs);
  return checked;
}

/** Why its workflow cannot start now, if it has one and that cannot. */
export function workflowFault(desk: Desk, agent: AgentConfig, { target, author }: Schedule): string | undefined {
  try {
    if (target.kind === "workflow") checkedWorkflow(desk, agent, target, author);
    return undefined;
  } catch (error) {
    if (error instanceof RequestError) return error.message;
    throw error;
  }
}

export function startScheduledWorkflow(
  desk: Desk,
  agent: AgentConfig,
  { id, origin, author, toolRules }: Schedule,
  target: WorkflowTarget,
): Promise<string> {
  return startChecked(desk.tx, desk.config, checkedWorkflow(desk, agent, target, author), target.inputs ?? {}, {
    agent,
    origin: { ...origin, source: { kind: "schedule", id: String(id) } },
    terms: { toolRules },
  });
}
