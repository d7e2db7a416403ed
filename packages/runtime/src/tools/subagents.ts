import { defineTool, ToolError } from "@switchyard/agent";
import type { Run } from "@switchyard/store";
import * as z from "zod";
import { cancelRun } from "../runs/cancel.ts";
import { ownBackgroundRuns } from "./background.ts";
import type { RunTool, ToolContext } from "./context.ts";
import { allButLeaves, limitedTo } from "./permission.ts";

const MAX_LISTED = 20;
const WAIT_NOTE = "Each result arrives by itself as a message. End your turn to wait for it.";

export const subagents: RunTool = limitedTo(
  allButLeaves,
  defineTool({
    name: "subagents",
    description: "List the background runs that this session started, or cancel one with everything under it.",
    input: z.object({
      action: z.enum(["list", "wait", "cancel"]).default("list"),
      taskId: z.string().optional().describe("For cancel: a runId, session key or label"),
    }),
    repeatable: true,
    run: ({ action, taskId }, context: ToolContext) =>
      context.commit(async (tx) => {
        const runs = await ownBackgroundRuns(tx, context.run.sessionKey, context.audience);
        if (action !== "cancel") {
          // Waiting inside the turn would keep the person waiting too.
          const note = action === "wait" ? WAIT_NOTE : undefined;
          return JSON.stringify({ runs: runs.slice(0, MAX_LISTED).map(summaryOf), note });
        }
        const target = runs.find((run) => [run.id, run.sessionKey, run.label].includes(taskId ?? ""));
        if (!target) throw new ToolError(`This session started no run "${taskId ?? ""}". Give a taskId from the list.`);
        const options = { config: context.config, quiet: true };
        const cancelled = await cancelRun(tx, target, "the agent that started it cancelled it.", options);
        return JSON.stringify({ status: cancelled.length > 0 ? "cancelled" : `already ${target.status}`, cancelled });
      }),
  }),
);

function summaryOf({ id, label, agentId, sessionKey, status, error }: Run): Record<string, unknown> {
  return { runId: id, label, agentId, sessionKey, status, error: error ?? undefined };
}
