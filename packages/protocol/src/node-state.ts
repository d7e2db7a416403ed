// Apart from the schemas of nodes, so that the console can use it without loading them.
import type { GatewayNode } from "./cluster.ts";

/** One that is drained can stop without interrupting anything. */
export function nodeState({ isDraining, jobs, commands, accounts }: GatewayNode): "serving" | "draining" | "drained" {
  if (!isDraining) return "serving";
  return jobs + commands + accounts.length > 0 ? "draining" : "drained";
}
