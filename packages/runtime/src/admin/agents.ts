import type { MethodHandlers } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { Feature } from "../features/feature.ts";
import type { Services } from "../services.ts";
import { toolNamesOf } from "../tools/toolbox.ts";
import { pageOf } from "./page.ts";

export type AgentMethods = MethodHandlers<"agents.list" | "bindings.list" | "route.explain">;

const OUTCOME_ORDER = ["won", "outranked", "no-match"];

export function agentMethods({ config }: Services, features: readonly Feature[]): AgentMethods {
  return {
    "agents.list": (page) =>
      Promise.all(
        pageOf([...config().agents.values()], page).map(async (agent) => ({
          ...agent,
          isDefault: agent.id === config().defaultAgentId,
          models: agent.models.map((model) => model.ref),
          tools: await toolNamesOf(features, agent),
        })),
      ),
    "bindings.list": (page) =>
      pageOf(config().router.bindings, page).map(({ agentId, match }, index) => ({
        index: page.offset + index,
        agentId: normalizeId(agentId),
        match: { ...match, roles: match.roles && [...match.roles] },
      })),
    "route.explain"({ offset, limit, ...input }) {
      const { bindings, ...route } = config().router.explain(input);
      const ranked = bindings.toSorted((a, b) => OUTCOME_ORDER.indexOf(a.outcome) - OUTCOME_ORDER.indexOf(b.outcome));
      return { ...route, bindings: pageOf(ranked, { offset, limit }) };
    },
  };
}
