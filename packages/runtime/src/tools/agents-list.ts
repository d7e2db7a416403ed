import { defineTool } from "@switchyard/agent";
import * as z from "zod";
import type { RunTool, ToolContext } from "./context.ts";
import { conversations, limitedTo } from "./permission.ts";
import { mayMessage, maySpawn } from "./reach.ts";

export const agentsList: RunTool = limitedTo(
  conversations,
  defineTool({
    name: "agents_list",
    description: "List the agents that you may spawn or send a message to.",
    input: z.object({}),
    repeatable: true,
    async run(_args, { agent, config }: ToolContext) {
      const agents = [...config.agents.values()].map(({ id, name, description }) => ({
        id,
        name,
        description,
        canSpawn: maySpawn(agent, id),
        canMessage: mayMessage(config, agent, id),
      }));
      return JSON.stringify({ agents: agents.filter((other) => other.canSpawn || other.canMessage) });
    },
  }),
);
