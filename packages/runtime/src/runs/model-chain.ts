import type { AgentConfig } from "@switchyard/config";
import type { ModelChain } from "@switchyard/protocol";
import type { Run, SessionChoices } from "@switchyard/store";

/** A conversation's chosen model goes first, for as long as the operator lists it. The agent's own stand behind it. */
export function chainFor(agent: AgentConfig, { model }: SessionChoices): ModelChain {
  const chosen = model === undefined ? undefined : agent.listedModels().find(({ ref }) => ref === model);
  return chosen ? [chosen, ...agent.models.filter(({ ref }) => ref !== model)] : agent.models;
}

/** A task's own model goes first, then what the operator chose for runs of its kind. */
export function chainOf({ kind, terms }: Run, agent: AgentConfig, choices: SessionChoices): ModelChain {
  const own = terms.model === undefined ? undefined : agent.listedModels().find(({ ref }) => ref === terms.model);
  // It was chosen in place of the primary, often to save money, so only the fallbacks stand behind it.
  if (own) return [own, ...agent.models.slice(1).filter(({ ref }) => ref !== own.ref)];
  if (kind === "child" && agent.subagents.models) return agent.subagents.models;
  return (kind === "recall" ? agent.memory.recall?.models : undefined) ?? chainFor(agent, choices);
}
