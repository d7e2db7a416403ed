// What the configuration and workflows have in common: who gets a step, and who approves one.
import type { Diagnostic } from "@switchyard/protocol";
import type { RoutingRule } from "../config.ts";
import { Source } from "../read/source.ts";
import type { ConfigFile } from "../schema/config.ts";
import { resolveStage } from "./approvals.ts";
import { resolveAgentId, type Roster } from "./roster.ts";

export function resolveRoutingRules(file: ConfigFile, roster: Roster, source: Source): RoutingRule[] {
  return (file.workflows?.rules ?? []).map((rule) => {
    const path = source.pathOf(rule);
    const agentId = resolveAgentId(rule.agent, [...path, "agent"], roster, source);
    if (rule.keywords.length === 0) {
      source.warn([...path, "keywords"], "With no keyword, the rule matches nothing.", "Add one, or remove the rule.");
    }
    return { agentId, keywords: rule.keywords.map((keyword) => keyword.toLowerCase()) };
  });
}

/** One stage of an approval, by the rules of `approvals.approvers`. */
export function readApprovers(written: string[]): { people: string[]; problems: Diagnostic[] } {
  const source = new Source("", () => ({ kind: "missing" }));
  return { people: resolveStage(written, [], source), problems: source.diagnostics };
}
