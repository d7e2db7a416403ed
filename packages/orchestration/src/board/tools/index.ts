// Who gets which of the board's tools.
import type { AgentConfig } from "@switchyard/config";
import { limitedTo, type PlaceRule, type RunTool, type Services } from "@switchyard/runtime";
import { isWorker } from "../holder.ts";
import { orchestratorTools } from "./orchestrator.ts";
import { sharedTools } from "./shared.ts";
import { workerTools } from "./worker.ts";

const workers: PlaceRule = ({ run }) => (isWorker(run) ? undefined : "is only for the run that works on a card.");

const orchestrators: PlaceRule = ({ run, agent }) =>
  agent.kanban.role === "orchestrator" && run.depth === 0 && run.kind !== "relay"
    ? undefined
    : "is only for an orchestrator, and not for its children.";

const both: PlaceRule = (who) => workers(who) && orchestrators(who) && "is only for workers and orchestrators.";

export function boardTools(services: Services): RunTool[] {
  const forWorkers = (rule: PlaceRule, tool: RunTool): RunTool => ({
    ...limitedTo(rule, tool),
    isNeededBy: ({ run }) => isWorker(run),
  });
  return [
    ...sharedTools(services).map((tool) => forWorkers(both, tool)),
    ...workerTools(services).map((tool) => forWorkers(workers, tool)),
    ...orchestratorTools(services).map((tool) => limitedTo(orchestrators, tool)),
  ];
}

/** Those that the agent can have in a conversation. */
export function conversationTools(tools: readonly RunTool[], { kanban }: AgentConfig): RunTool[] {
  return kanban.role === "orchestrator" ? tools.filter(({ placeRule }) => placeRule !== workers) : [];
}
