import type { Config } from "../config.ts";
import type { ConfigFile } from "../schema/config.ts";

export function resolveCoordinator({ coordinator: written }: ConfigFile): Config["coordinator"] {
  return {
    maxPlans: written?.maxPlans ?? 8,
    maxRefusals: written?.maxRefusals ?? 3,
    maxStalls: written?.maxStalls ?? 2,
    reviewAboveSteps: written?.reviewAboveSteps ?? 10,
    minConfidence: written?.minConfidence ?? 0.7,
  };
}
