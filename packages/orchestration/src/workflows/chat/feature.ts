// Workflows in a conversation: a command for people, and a tool for agents.
import type { Feature, Services } from "@switchyard/runtime";
import { lazyDesk } from "../desk.ts";
import type { Engine } from "../engine/pass.ts";
import { workflowCommand } from "./command.ts";
import { workflowTool } from "./tool.ts";

export function workflowChatFeature(services: Services, engine: () => Promise<Engine>): Feature {
  const desk = lazyDesk(services, engine);
  const tools = [workflowTool(desk)];
  return {
    commands: [workflowCommand(desk)],
    tools: ({ allowedWorkflows }) => (allowedWorkflows.length > 0 ? tools : []),
  };
}
