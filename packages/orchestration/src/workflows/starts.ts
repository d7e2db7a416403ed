// Who may start a workflow, and the way from a checked file and its inputs to a run.
import type { AgentConfig, Config } from "@switchyard/config";
import { RequestError } from "@switchyard/protocol";
import { agentNamed } from "@switchyard/runtime";
import type { Transaction } from "@switchyard/store";
import { type StartOptions, startWorkflow } from "./engine/start.ts";
import type { Library } from "./files/library.ts";
import type { Entry } from "./files/shelf.ts";
import type { Checked } from "./files/surroundings.ts";
import { checkedInputs } from "./inputs.ts";

/** `options.agent` is the starter's, which serves unless the file names one. Gives the run's id. */
export function startChecked(
  tx: Transaction,
  config: Config,
  { definition, called }: Checked,
  inputs: Record<string, unknown>,
  options: StartOptions,
): Promise<string> {
  const agent = definition.agent === undefined ? options.agent : agentNamed(config, definition.agent);
  return startWorkflow(tx, { definition, called, inputs: checkedInputs(definition, inputs) }, { ...options, agent });
}

export interface Starter {
  /** The one that is being talked to. */
  agent: AgentConfig;
  isOwner: boolean;
}

/** An owner may start any, and anyone else what the agent's `workflows.allow` names. `*` means the home's own. */
export function startableBy(library: Library, { agent, isOwner }: Starter): Entry[] {
  const allowed = agent.allowedWorkflows;
  return library.offered.filter(
    ({ name, isBuiltIn }) => isOwner || allowed.includes(name.toLowerCase()) || (allowed.includes("*") && !isBuiltIn),
  );
}

/** A refusal is the same for a workflow that is hidden as for one that is missing, and only an owner sees into files. */
export function checkedFor(library: Library, starter: Starter, name: string): Checked {
  if (starter.isOwner) return library.checked(library.find({ name }), starter.agent);
  const among = startableBy(library, starter);
  if (among.length === 0)
    throw new RequestError("forbidden", "There is no workflow that you may start. The operator sets workflows.allow.");
  const entry = library.find({ name }, among);
  if (library.describe(entry, starter.agent).problems.length === 0) return library.checked(entry, starter.agent);
  const remedy = `The operator can see them with: switchyard workflow check ${entry.name}`;
  throw new RequestError("conflict", `The workflow ${entry.name} has faults, and was not started. ${remedy}`);
}
