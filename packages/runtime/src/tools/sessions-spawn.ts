import { randomUUID } from "node:crypto";
import { defineTool, ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { normalizeId } from "@switchyard/routing";
import type { Transaction } from "@switchyard/store";
import * as z from "zod";
import { labelOf } from "../runs/framing.ts";
import { startBackground } from "./background.ts";
import type { Caller, RunTool, ToolContext } from "./context.ts";
import { limitedTo, runsThatMaySpawn } from "./permission.ts";
import { maySpawn } from "./reach.ts";

const input = z.object({
  task: z.string().trim().min(1).describe("Everything that the agent needs to know, and what to report"),
  label: z.string().optional().describe("A short name for the task"),
  agentId: z.string().optional().describe("Who does it, from agents_list. By default yourself"),
  runTimeoutSeconds: z.number().min(0).optional(),
});

export const sessionsSpawn: RunTool = limitedTo(
  runsThatMaySpawn,
  defineTool({
    name: "sessions_spawn",
    description:
      "Start a background agent on a task, in a fresh session that sees nothing of this one. Returns at once. " +
      "The result arrives later as a message, so end your turn instead of polling for it.",
    input,
    repeatable: true,
    run: (args, context: ToolContext) =>
      context.commit(async (tx) => JSON.stringify({ status: "accepted", ...(await spawnChild(tx, context, args)) })),
  }),
);

export async function spawnChild(
  tx: Transaction,
  caller: Caller,
  { task, label, agentId, runTimeoutSeconds }: z.output<typeof input>,
): Promise<{ runId: string; childSessionKey: string }> {
  const target = spawnTarget(caller, agentId?.trim());
  const childSessionKey = `agent:${target.id}:subagent:${randomUUID()}`;
  const runId = await startBackground(tx, caller, {
    kind: "child",
    target,
    sessionKey: childSessionKey,
    label: labelOf(label || task),
    text: task,
    timeoutSeconds: runTimeoutSeconds ?? undefined,
  });
  return { runId, childSessionKey };
}

function spawnTarget({ agent, config }: Caller, agentId: string | undefined): AgentConfig {
  if (!agentId && !agent.subagents.requireAgentId) return agent;
  const target = agentId ? config.agents.get(normalizeId(agentId)) : undefined;
  if (target && maySpawn(agent, target.id)) return target;
  const cause = agentId
    ? `You are not allowed to spawn "${agentId}" (subagents.allowAgents).`
    : "An agentId is required.";
  const choices = [...config.agents.keys()].filter((id) => maySpawn(agent, id));
  throw new ToolError(`${cause} Nothing was started. You may spawn: ${choices.join(", ")}.`);
}
