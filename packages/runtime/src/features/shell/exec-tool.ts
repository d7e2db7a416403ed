import { defineTool, ToolError } from "@switchyard/agent";
import { RunningCommand, sweepStages } from "@switchyard/tools";
import * as z from "zod";
import { otherNodeIds } from "../../peers/peer-call.ts";
import { labelOf } from "../../runs/framing.ts";
import { isBackground } from "../../runs/kinds.ts";
import type { Services } from "../../services.ts";
import type { RunTool, ToolContext } from "../../tools/context.ts";
import { type BackgroundCommands, withStatus } from "./background.ts";
import { launchOf, planCommand, planInWords } from "./launch.ts";
import { MAX_LIVE, MAX_LIVE_PER_SESSION } from "./processes.ts";
import { needsApproval } from "./rules.ts";

const YIELD_MS = 10_000;

export function execTool(services: Services, commands: BackgroundCommands): RunTool {
  const { processes } = commands;
  const swept = new Set<string>();
  return defineTool({
    name: "exec",
    description:
      "Run a shell command in the workspace. Calls of one step run side by side. After yieldMs (10000) it goes " +
      "to the background, and its outcome comes later. What it starts with & ends with it.",
    input: z.object({
      command: z.string().min(1),
      workdir: z.string().optional(),
      env: z.record(z.string(), z.string()).optional(),
      yieldMs: z.number().min(0).optional(),
      background: z.boolean().optional(),
      timeoutSeconds: z.number().min(0).optional(),
    }),
    repeatable: false,
    footprint: { thing: "workspace", way: "commanding" },
    async approval(args, context: ToolContext) {
      const plan = await planCommand(args, context, services.probeSandbox);
      return needsApproval(context.agent.exec, plan) ? planInWords(plan) : undefined;
    },
    async run(args, context: ToolContext) {
      const { run, agent, signal } = context;
      const plan = await planCommand(args, context, services.probeSandbox);
      signal.throwIfAborted();
      if (args.background && !processes.hasRoom(run)) {
        throw new ToolError(
          `Too many commands are in the background (${MAX_LIVE_PER_SESSION} for a session, ${MAX_LIVE} in all). ` +
            "Nothing was started. Wait for one, or kill one with process.",
        );
      }
      // Otherwise a program that looks at its input would wait for nobody.
      const takesInput = run.kind !== "step" && (args.background === true || args.yieldMs !== undefined);
      const seconds = Math.min(args.timeoutSeconds || Infinity, agent.exec.timeoutSeconds);
      // Before this process's first command in a workspace, any stage there was left by a crash, or is another node's.
      const maySweep = !swept.has(plan.workspace) && otherNodeIds(services.store.cluster).length === 0;
      swept.add(plan.workspace);
      if (maySweep) {
        for (const problem of sweepStages(plan.workspace)) services.log.warn({ agent: agent.id }, problem);
      }
      const command = new RunningCommand(launchOf(plan, context, takesInput), seconds, services);
      try {
        if (!args.background) await command.wait(signal, args.yieldMs ?? YIELD_MS);
        while (!args.background && !command.outcome && !processes.hasRoom(run)) await command.wait(signal, YIELD_MS);
        const { text, next: readTo } = command.output.read();
        if (command.outcome) return withStatus(text, command.outcome.summary);

        const label = labelOf(services.redact(plan.command));
        const entry = { id: "", command, label, parent: run, isSandboxed: plan.isSandboxed, takesInput, readTo };
        const next = isBackground(run)
          ? "It is killed when you give your answer, so poll it first if you need its outcome."
          : "Its outcome will arrive as a message, so you need not poll.";
        return await commands.adopt(context, entry, (id) =>
          withStatus(text, `is running in the background, as sessionId ${id} for process. ${next}`),
        );
      } catch (error) {
        void command.stop();
        throw error;
      }
    },
  });
}
