// From a checked file and a person's inputs to a run.
import type { AgentConfig, Config } from "@switchyard/config";
import { agentNamed } from "@switchyard/runtime";
import type { Transaction } from "@switchyard/store";
import { type StartOptions, startWorkflow } from "./engine/start.ts";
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

export function isAllowedTo({ allowedWorkflows }: AgentConfig, name: string): boolean {
  return allowedWorkflows.includes("*") || allowedWorkflows.includes(name.toLowerCase());
}
