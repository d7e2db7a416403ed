import { defineTool, ToolError } from "@switchyard/agent";
import type { Transaction } from "@switchyard/store";
import * as z from "zod";
import { type Contract, parseContract, respelled } from "../tasks/contract.ts";
import { refuseUnaskedFanOut } from "../tasks/fan-out.ts";
import { compileSchema } from "../tasks/output-schema.ts";
import { startTask } from "../tasks/start-task.ts";
import type { Caller, RunTool, ToolContext } from "./context.ts";
import { limitedTo, runsThatMaySpawn } from "./permission.ts";

const input = z.looseObject({
  task: z.string().trim().min(1).describe("Everything that the agent needs to know, and what to report"),
  label: z.string().optional().describe("A short name for the task"),
  agentId: z.string().optional().describe("Who does it, from agents_list. By default yourself"),
  runTimeoutSeconds: z.number().min(0).optional(),
});

/** This tool's own, and those of OpenClaw's that set no limit. */
const OTHER_PARAMETERS = ["label", "runTimeoutSeconds", "thinking", "mode", "thread", "cleanup"];

type Spawn = z.output<typeof input>;

export const sessionsSpawn: RunTool = limitedTo(
  runsThatMaySpawn,
  defineTool({
    name: "sessions_spawn",
    description:
      "Start a background agent on a task, in a fresh session that sees nothing of this one. Returns at once. " +
      "The result arrives later as a message, so end your turn instead of polling for it. " +
      "Takes the role and limits of delegate_task too.",
    input,
    repeatable: true,
    async run(args, context: ToolContext) {
      const { outputSchema } = contractOf(args, context);
      if (outputSchema) await compileSchema(outputSchema);
      return context.commit(async (tx) => {
        await refuseUnaskedFanOut(tx, context);
        return JSON.stringify({ status: "accepted", ...(await spawnChild(tx, context, args)) });
      });
    },
  }),
);

export function spawnChild(
  tx: Transaction,
  caller: Caller,
  args: Spawn,
): Promise<{ runId: string; childSessionKey: string }> {
  return startTask(tx, caller, contractOf(args, caller), { label: args.label, timeoutSeconds: args.runTimeoutSeconds });
}

/** OpenClaw has its own meanings for `context` and, under ACP, for `agentId`. */
function contractOf({ task, runtime, ...rest }: Spawn, { agent }: Caller): Contract {
  const fields = Object.entries(respelled(rest)).filter(([key, value]) =>
    key === "context" ? value !== "isolated" && value !== "fork" : !OTHER_PARAMETERS.includes(key),
  );
  const contract = parseContract({ ...Object.fromEntries(fields), goal: task }, "The task");
  if (contract.onFailure || contract.fallback) {
    throw new ToolError("onFailure and fallback need a parent that waits. Nothing was started. Use delegate_task.");
  }
  if (runtime !== "acp") return contract;
  return { ...contract, agentId: undefined, harness: contract.agentId ?? agent.harnesses[0]?.name ?? "default" };
}
