// What an agent that has been talked into something could do, and spend.
import { basename } from "node:path";
import type { AgentConfig, Config } from "@switchyard/config";
import type { Budget, Finding } from "@switchyard/protocol";
import { isToolAllowed } from "@switchyard/tools";
import { reporterFor } from "../check.ts";
import { mayRunCommands } from "../sandbox.ts";
import { agentNames } from "../wording.ts";

const report = reporterFor("security");

const DAY_SECONDS = 86_400;
const RUNS_ANYTHING =
  /^((ba|da|z)?sh|python[\d.]*|node|deno|bun|perl|ruby|php|npx|npm|env|xargs|find|awk|make|git|sudo)$/;

interface Risk {
  setting: string;
  applies: (agent: AgentConfig, config: Config) => boolean;
  message: string;
  remedy: string;
}

const RISKS: readonly Risk[] = [
  {
    setting: "tools.exec.mode",
    applies: (agent) => mayRunCommands(agent) && agent.exec.mode === "full",
    message: 'It is "full": no command needs approval, even where there is no sandbox.',
    remedy: "Use auto, which asks only for what is not sandboxed.",
  },
  {
    setting: "tools.exec.allowlist",
    applies: (agent) =>
      mayRunCommands(agent) && agent.exec.allowlist.some((entry) => RUNS_ANYTHING.test(basename(entry))),
    message: "It lists a shell, an interpreter or another program that can run any command.",
    remedy: "Take that entry out, so that its commands are sandboxed or approved.",
  },
  {
    setting: "sandbox.network",
    applies: (agent) => mayRunCommands(agent) && agent.sandbox.mode !== "off" && agent.sandbox.network,
    message: "Sandboxed commands reach all that this machine does, local services included.",
    remedy: "Switch it off, unless the commands must download.",
  },
  {
    setting: "tools",
    applies: (agent) =>
      mayRunCommands(agent) && !isToolAllowed("write", agent.toolRules) && agent.sandbox.workspaceAccess === "rw",
    message: "write is denied, but exec can still change files.",
    remedy: "Deny exec too, or set sandbox.workspaceAccess to ro.",
  },
  {
    setting: "tools.sessions.visibility",
    applies: ({ sessionVisibility }, { agentToAgent }) => sessionVisibility === "all" && agentToAgent.enabled,
    message: 'It is "all": what a person has told one agent can be read by another.',
    remedy: "Use tree or agent.",
  },
  {
    setting: "tools.agentToAgent.allow",
    applies: (_agent, { agentToAgent, agents }) =>
      agentToAgent.enabled && agentToAgent.allow.includes("*") && agents.size > 1,
    message: "Every agent can have any other work for it, with that one's tools.",
    remedy: "List only the agents that need each other.",
  },
  {
    setting: "budget.run",
    applies: ({ budget }) => isLifted(budget.run),
    message: "It has no limit, so one message can start any amount of work.",
    remedy: "Set steps, tokens or usd. The default is 200 steps.",
  },
  {
    setting: "budget.project",
    applies: ({ budget }) => isLifted(budget.project),
    message: "It has no limit, so a card, workflow, team or round can spend any amount.",
    remedy: "Set steps, tokens or usd. The default is 2000 steps and 10 USD.",
  },
  {
    setting: "budget.day",
    applies: ({ budget }, config) => isLifted(budget.day) && isLifted(config.budget.day),
    message: "It has no limit, so nothing bounds a day's cost.",
    remedy: "Set usd or tokens. The default is 20 USD.",
  },
  {
    setting: "timeoutSeconds",
    applies: ({ timeoutSeconds }) => timeoutSeconds > DAY_SECONDS,
    message: "One turn may work for more than a day.",
    remedy: "Lower it. The default is 3600.",
  },
  {
    setting: "subagents.runTimeoutSeconds",
    applies: ({ subagents }) => subagents.runTimeoutSeconds === Infinity,
    message: "A child may work without end.",
    remedy: "Set a limit. The default is 1800.",
  },
];

export function agentRisks(config: Config): Finding[] {
  return RISKS.flatMap(({ setting, applies, message, remedy }) => {
    const agents = [...config.agents.values()].filter((agent) => applies(agent, config));
    return agents.length > 0 ? report.warning(`${setting} (${agentNames(agents)})`, message, remedy) : [];
  });
}

function isLifted(budget: Budget): boolean {
  return Object.keys(budget).length === 0;
}
