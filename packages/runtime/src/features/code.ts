// execute_code: a script makes many tool calls, with no model in between.
import { defineTool, ToolError } from "@switchyard/agent";
import { isBoundByContract, runScript, scriptLaunch } from "@switchyard/tools";
import * as z from "zod";
import type { Services } from "../services.ts";
import type { RunTool, ToolContext } from "../tools/context.ts";
import { limitedTo } from "../tools/permission.ts";
import type { Feature } from "./feature.ts";
import { whereCommandsMayRun } from "./shell/index.ts";
import { hiddenFolders, placeInWords } from "./shell/launch.ts";
import { needsApproval, sandboxFor } from "./shell/rules.ts";

const MAX_CODE_CHARS = 100_000;
const MAX_SECONDS = 300;

export function codeFeature(services: Services): Feature {
  const tools = [limitedTo(whereCommandsMayRun, executeCodeTool(services))];
  return { tools: () => tools };
}

function executeCodeTool(services: Services): RunTool {
  return defineTool({
    name: "execute_code",
    description:
      "Run JavaScript that makes many tool calls: `await tools.read({path})` gives the result's text or throws. " +
      "Promise.all works. You get only what it prints or returns. No files or network except by tools; no " +
      "session, message or background tools, nor calls that need approval.",
    input: z.object({ code: z.string().min(1).max(MAX_CODE_CHARS) }),
    repeatable: false,
    async approval({ code }, { agent, run }: ToolContext) {
      // In the sandbox it can do nothing but make calls, and each of those is judged by itself.
      if (await sandboxFor(agent, services.probeSandbox)) return undefined;
      if (agent.exec.mode === "allowlist") {
        throw new ToolError(
          'The script did not run, since there is no sandbox and tools.exec.mode is "allowlist". Call the tools yourself.',
        );
      }
      const plan = { isSandboxed: false, isListed: false, escapesContract: isBoundByContract(run.terms) };
      return needsApproval(agent.exec, plan) ? `Run JavaScript ${placeInWords(plan)}.\nScript:\n${code}` : undefined;
    },
    async run({ code }, { agent, config, signal, useTool }: ToolContext) {
      const launch = scriptLaunch(await sandboxFor(agent, services.probeSandbox), hiddenFolders(config));
      const timeoutSeconds = Math.min(MAX_SECONDS, agent.exec.timeoutSeconds);
      return runScript({ code, launch, timeoutSeconds, masks: services, signal, useTool });
    },
  });
}
