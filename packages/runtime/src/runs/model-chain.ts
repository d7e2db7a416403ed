import type { AgentConfig } from "@switchyard/config";
import type { ModelChain } from "@switchyard/protocol";
import type { SessionChoices } from "@switchyard/store";

/** A conversation's chosen model goes first, for as long as the operator lists it. The agent's own stand behind it. */
export function chainFor(agent: AgentConfig, { model }: SessionChoices): ModelChain {
  const chosen = model === undefined ? undefined : agent.listedModels().find(({ ref }) => ref === model);
  return chosen ? [chosen, ...agent.models.filter(({ ref }) => ref !== model)] : agent.models;
}
