import { isToolAllowed } from "@switchyard/tools";
import type { Services } from "../../services.ts";
import { limitedTo, type PlaceRule, policyLevels } from "../../tools/permission.ts";
import type { Feature } from "../feature.ts";
import { BackgroundCommands, COMMAND_JOB, COMMAND_POOL } from "./background.ts";
import { execTool } from "./exec-tool.ts";
import { processTool } from "./process-tool.ts";
import { MAX_LIVE } from "./processes.ts";
import { sandboxNotices } from "./rules.ts";

/** `process` goes with `exec`, since writing to a command is running one. */
export const whereCommandsMayRun: PlaceRule = (who) => {
  if (who.agent.exec.mode === "deny") return 'is switched off (tools.exec.mode is "deny").';
  return isToolAllowed("exec", policyLevels(who)) ? undefined : "is not allowed where exec is not.";
};

export function shellFeature(services: Services): Feature {
  const commands = new BackgroundCommands(services);
  const tools = [execTool(services, commands), { ...processTool(commands), isPolling: true }].map((tool) =>
    limitedTo(whereCommandsMayRun, tool),
  );
  return {
    tools: () => tools,
    jobs: { [COMMAND_JOB]: commands },
    pools: { [COMMAND_POOL]: MAX_LIVE },
    async onEvent(tx, { event, payload }) {
      if (event === "run.ended") await commands.onRunEnded(tx, payload);
    },
    async notices() {
      const agents = [...services.config().agents.values()];
      return (await Promise.all(agents.map((agent) => sandboxNotices(agent, services.probeSandbox)))).flat();
    },
    stop: () => commands.processes.stopAll(),
  };
}
