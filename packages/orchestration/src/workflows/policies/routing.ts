import type { AgentConfig, RoutingRule } from "@switchyard/config";

export type Candidate = Pick<AgentConfig, "id" | "description" | "capabilities">;

export interface RoutingQuestion {
  capability: string | undefined;
  prompt: string;
  /** The agents that may be given the step. */
  candidates: readonly Candidate[];
  rules: readonly RoutingRule[];
}

/** Either an agent with the reason, or those among which a model must choose. */
export type RoutingPolicy = (
  question: RoutingQuestion,
) => { agentId: string; reason: string } | { among: readonly Candidate[] };

export const byCapabilityThenRule: RoutingPolicy = ({ capability, prompt, candidates, rules }) => {
  const able = candidates.filter(({ capabilities }) => capabilities.includes(capability?.toLowerCase() ?? ""));
  const among = able.length > 0 ? able : candidates;
  const [first] = among;
  if (first && able.length === 1)
    return { agentId: first.id, reason: `it alone declares the capability "${capability}"` };

  const words = `${capability ?? ""} ${prompt}`.toLowerCase();
  for (const { agentId, keywords } of rules) {
    const keyword = keywords.find((wanted) => words.includes(wanted));
    if (keyword && among.some(({ id }) => id === agentId))
      return { agentId, reason: `the rule for "${keyword}" names it` };
  }
  return first && among.length === 1
    ? { agentId: first.id, reason: "no other agent may be given the step" }
    : { among };
};
