import type { MethodHandlers } from "@switchyard/protocol";
import { agentNamed } from "../runs/turns.ts";
import type { Services } from "../services.ts";

export type SpecialistMethods = MethodHandlers<"specialists.list">;

export function specialistMethods({ config }: Services): SpecialistMethods {
  return {
    "specialists.list"({ agentId = config().defaultAgentId }) {
      const { all, problems } = agentNamed(config(), agentId).specialists();
      const specialists = all.map(({ instructions: _instructions, toolRules, ...facts }) => ({
        ...facts,
        tools: toolRules?.allow,
        deniedTools: toolRules?.deny ?? [],
      }));
      return { agentId, specialists, problems };
    },
  };
}
