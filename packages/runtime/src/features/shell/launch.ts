// From a model's call to the program that is started, and to the words that an approver sees.
import { ToolError } from "@switchyard/agent";
import { type Config } from "@switchyard/config";
import type { SandboxSettings } from "@switchyard/protocol";
import {
  type Confinement,
  childEnvironment,
  GIT_AUTHOR,
  inShell,
  isAllowlisted,
  isBoundByContract,
  type PreparedLaunch,
  pathWithout,
  sandboxed,
  taskConfinement,
  workingFolder,
} from "@switchyard/tools";
import type { ToolContext } from "../../tools/context.ts";
import { type Probe, sandboxFor } from "./rules.ts";

/** Well below what the system takes as one argument, in any script. */
const MAX_COMMAND_CHARS = 32_000;
const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

type Reach = Pick<SandboxSettings, "network" | "binds" | "workspaceAccess">;

const WORKSPACE_IN_WORDS = { rw: "writable", ro: "read-only", none: "not visible" };

export interface Plan {
  command: string;
  env: Record<string, string>;
  /** Both are real paths. */
  workspace: string;
  cwd: string;
  bubblewrap: string | undefined;
  isSandboxed: boolean;
  /** What a sandbox leaves open to it. */
  reach: Reach;
  isListed: boolean;
  /** Its task has limits that only a sandbox could hold it to. */
  escapesContract: boolean;
}

export async function planCommand(
  { command, workdir = ".", env = {} }: { command: string; workdir?: string; env?: Record<string, string> },
  context: ToolContext,
  probe: Probe,
): Promise<Plan> {
  const { agent } = context;
  const whole = [command, ...Object.entries(env).flat()].join("");
  if (whole.includes("\0")) throw new ToolError("The command or its env has a NUL character. Leave it out.");
  if (whole.length > MAX_COMMAND_CHARS) {
    throw new ToolError(`A command and its env may have ${MAX_COMMAND_CHARS} characters. Write a script and run that.`);
  }
  const badName = Object.keys(env).find((name) => !VARIABLE_NAME.test(name));
  if (badName !== undefined) throw new ToolError(`"${badName}" cannot name a variable. Use letters, digits and _.`);

  const bubblewrap = await sandboxFor(agent, probe);
  const workspace = workingFolder({ workspace: context.workspace, audience: context.audience }, ".");
  const cwd = workingFolder(context, workdir);
  if (bubblewrap && agent.sandbox.workspaceAccess === "none" && cwd !== workingFolder(context, ".")) {
    throw new ToolError('Commands cannot see the workspace (sandbox.workspaceAccess is "none"). Leave workdir out.');
  }
  const isListed = Object.keys(env).length === 0 && isAllowlisted(command, agent.exec.allowlist);
  const isSandboxed = bubblewrap !== undefined;
  const escapesContract = !isSandboxed && isBoundByContract(context.run.terms);
  return { command, env, workspace, cwd, bubblewrap, isSandboxed, reach: reachOf(context), isListed, escapesContract };
}

function reachOf({ agent: { sandbox }, run: { terms } }: ToolContext): Reach {
  const ownsAll = terms.ownedPaths === undefined;
  return {
    network: sandbox.network && !terms.isOffline,
    binds: sandbox.binds.map((bind) => ({ ...bind, isWritable: bind.isWritable && ownsAll })),
    workspaceAccess: sandbox.workspaceAccess,
  };
}

export function placeInWords({ isSandboxed, escapesContract }: Pick<Plan, "isSandboxed" | "escapesContract">): string {
  if (escapesContract) {
    return "on the host, with no sandbox, so the task's contract (its limits on paths and the network) cannot be enforced";
  }
  return isSandboxed ? "in the sandbox" : "on the host, with no sandbox";
}

/** The command comes last, so that nothing in it can pass for one of the lines above. */
export function planInWords(plan: Plan): string {
  const { command, env, cwd } = plan;
  const variables = Object.entries(env).map(([name, value]) => `Variable: ${name}=${JSON.stringify(value)}`);
  const lines = [`Run a command ${placeInWords(plan)}.`, `Folder: ${onOneLine(cwd)}`];
  const reach = plan.isSandboxed ? reachInWords(plan.reach) : [];
  return [...lines, ...reach, ...variables, "Command:", command].join("\n");
}

/** An approval covers only the words shown, so a change to any of these asks again. */
function reachInWords({ network, binds, workspaceAccess }: Reach): string[] {
  return [
    `Network: ${network ? "allowed" : "none"}. Workspace: ${WORKSPACE_IN_WORDS[workspaceAccess]}.`,
    ...binds.map(({ path, isWritable }) => `Also ${isWritable ? "writable" : "readable"}: ${onOneLine(path)}`),
  ];
}

function onOneLine(path: string): string {
  return path.replaceAll("\n", "\\n");
}

export function launchOf(plan: Plan, context: ToolContext, takesInput: boolean): PreparedLaunch {
  const { exec } = context.agent;
  const shell = { ...inShell(plan.command, takesInput), cwd: plan.cwd };
  // The operator's own git settings are not in the sandbox.
  const author = context.limits?.folder ? GIT_AUTHOR : {};
  const launch = plan.bubblewrap
    ? sandboxed(plan.bubblewrap, { ...shell, env: { ...author, ...exec.env } }, confinementOf(plan, context))
    : { ...shell, env: childEnvironment({ ...exec.env, ...plan.env }) };
  const reliesOnList = plan.isListed && exec.mode !== "full" && !(plan.isSandboxed && exec.mode === "auto");
  if (!reliesOnList) return launch;
  return { ...launch, env: { ...launch.env, PATH: pathWithout(plan.workspace, launch.env.PATH) } };
}

function confinementOf({ env, reach }: Plan, context: ToolContext): Confinement {
  const { network, binds, workspaceAccess } = reach;
  const task = workspaceAccess === "none" ? undefined : taskConfinement(context, workspaceAccess === "rw");
  return {
    network,
    binds: [...binds, ...(task?.binds ?? [])],
    root: task?.root,
    hidden: hiddenFolders(context.config),
    untrustedEnv: env,
  };
}

/** What a sandbox covers up, before it opens what the command may reach. */
export function hiddenFolders({ home, agents }: Config): string[] {
  return [home, ...[...agents.values()].flatMap(({ agentDir, workspace }) => [agentDir, workspace])];
}
