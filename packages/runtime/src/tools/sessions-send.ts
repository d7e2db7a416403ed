import { defineTool, ToolError } from "@switchyard/agent";
import { normalizeId } from "@switchyard/routing";
import type { Run, Transaction } from "@switchyard/store";
import * as z from "zod";
import { framed, labelOf } from "../runs/framing.ts";
import { sendToRun } from "../runs/queue-run.ts";
import { type BackgroundWork, ownBackgroundRuns, startBackground } from "./background.ts";
import type { RunTool, ToolContext } from "./context.ts";
import { conversations, limitedTo } from "./permission.ts";
import { mayMessage, maySpawn, noSuchSession, visibleSessions } from "./reach.ts";

type Destination = Pick<BackgroundWork, "kind" | "target" | "sessionKey">;

export const sessionsSend: RunTool = limitedTo(
  conversations,
  defineTool({
    name: "sessions_send",
    description:
      "Send a message to another session or agent, or steer a background run that is still working. " +
      "Returns at once; the answer arrives later as a message. Give one of sessionKey, label and agentId.",
    input: z.object({
      message: z.string().trim().min(1),
      sessionKey: z.string().optional(),
      label: z.string().optional().describe("Of a task that you spawned"),
      agentId: z.string().optional(),
    }),
    repeatable: true,
    run: ({ message, sessionKey, label, agentId }, context: ToolContext) =>
      context.commit(async (tx) => {
        const name = sessionKey || label;
        const children = (await ownBackgroundRuns(tx, context.run.sessionKey, context.audience)).filter(
          (run) => run.kind === "child",
        );
        const child = children.find((run) => run.sessionKey === name || run.label === name);
        if (child?.endedAt === null) {
          // In a group, a task works with the rights of the member who began it.
          if (child.origin.sender.id !== context.run.origin.sender.id)
            throw new ToolError("Another person began that task, so it cannot be steered from this turn.");
          await sendToRun(tx, child, framed(`Message from the agent ${context.agent.id}`, message));
          return JSON.stringify({ status: "accepted", runId: child.id, sessionKey: child.sessionKey });
        }
        const destination = name ? await toSession(tx, context, name, child) : toAgent(context, agentId);
        const earlier = destination.kind === "child" ? await tx.runs.latestIn(destination.sessionKey) : undefined;
        const work = {
          ...destination,
          label: earlier?.label ?? labelOf(message),
          text: message,
          ...(earlier && contractOf(earlier)),
        };
        const runId = await startBackground(tx, context, work);
        return JSON.stringify({ status: "accepted", runId, sessionKey: destination.sessionKey });
      }),
  }),
);

/** A finished task keeps its contract when it is asked for more. */
function contractOf({
  id,
  terms,
  allowances,
  timeoutSeconds,
}: Run): Pick<BackgroundWork, "terms" | "budget" | "timeoutSeconds"> {
  if (terms.folder !== undefined)
    throw new ToolError("That task had a folder of its own, which may be gone. Start a new task.");
  return {
    terms: { ...terms, awaitedBy: undefined, task: undefined, outputSchema: undefined },
    budget: allowances.find(({ scope }) => scope === `task:${id}`)?.limit,
    timeoutSeconds: timeoutSeconds ?? undefined,
  };
}

async function toSession(tx: Transaction, context: ToolContext, name: string, child?: Run): Promise<Destination> {
  const { run, agent, config } = context;
  if (name === run.sessionKey) throw new ToolError("That is this session. Just write your answer.");
  const childAgent = child && config.agents.get(child.agentId);
  if (child && childAgent && maySpawn(agent, childAgent.id)) {
    return { kind: "child", target: childAgent, sessionKey: child.sessionKey };
  }
  const [session] = await visibleSessions(tx, context, { key: name, limit: 1 });
  const target = session && config.agents.get(session.agentId);
  if (!session || !target) throw new ToolError(noSuchSession(name));
  return { kind: session.parentKey ? "child" : "relay", target, sessionKey: session.key };
}

/** Two agents have one conversation for each audience. */
function toAgent({ agent, config, audience }: ToolContext, agentId: string | null | undefined): Destination {
  if (!agentId) throw new ToolError("Give one of sessionKey, label and agentId.");
  const target = config.agents.get(normalizeId(agentId));
  if (!target || !mayMessage(config, agent, target.id)) {
    throw new ToolError(`You are not allowed to send to "${agentId}" (tools.agentToAgent). See agents_list.`);
  }
  return { kind: "relay", target, sessionKey: `agent:${target.id}:relay:${agent.id}:${audience.kind}:${audience.id}` };
}
