// Names every program that an agent can start outside a sandbox.
import type { AgentConfig } from "@switchyard/config";
import type { Finding } from "@switchyard/protocol";
import { isToolAllowed, probeSandbox } from "@switchyard/tools";
import { type Context, reporterFor } from "./check.ts";
import { agentNames, listOf } from "./wording.ts";

const report = reporterFor("sandbox");

const UNCONFINED = "can do all that the gateway's user can";
const OWN_USER = "Keep only those that you trust, and run the gateway as a user who owns nothing else.";

export function mayRunCommands({ exec, toolRules }: AgentConfig): boolean {
  return exec.mode !== "deny" && isToolAllowed("exec", toolRules);
}

export async function checkSandbox({ config }: Context): Promise<Finding[]> {
  const agents = [...(config?.agents.values() ?? [])];
  const runners = agents.filter(mayRunCommands);
  const withMode = (mode: string): AgentConfig[] => runners.filter(({ sandbox }) => sandbox.mode === mode);
  const findings: Finding[] = [];

  const support = await probeSandbox();
  if ("program" in support) {
    findings.push(report.ok("bubblewrap", "It works: a trial command ran in a sandbox."));
  } else {
    findings.push(
      ...refusedCommands(withMode("all"), support.problem),
      ...hostCommands(withMode("auto"), support.problem),
    );
    if (findings.length === 0) findings.push(report.skipped("bubblewrap", support.problem));
  }
  const switchOn = 'sandbox.mode is "off". Set it to auto, or take the shell away with tools.exec.mode: deny.';
  return [...findings, ...hostCommands(withMode("off"), switchOn), ...stdioServers(agents), ...harnesses(runners)];
}

function refusedCommands(agents: AgentConfig[], remedy: string): Finding[] {
  if (agents.length === 0) return [];
  const message = `Every command of the ${agentNames(agents)} is refused: sandbox.mode is "all", and there is no sandbox.`;
  return [report.error("exec", message, remedy)];
}

function hostCommands(agents: AgentConfig[], remedy: string): Finding[] {
  if (agents.length === 0) return [];
  const unasked = agents.filter(({ exec }) => exec.mode === "full");
  const guard =
    unasked.length > 0
      ? `Those of the ${agentNames(unasked)} need no approval.`
      : "Each must be approved or on the allowlist.";
  const message = `Commands of the ${agentNames(agents)} are not sandboxed, and ${UNCONFINED}. ${guard}`;
  return [report.warning("exec", message, remedy)];
}

function stdioServers(agents: AgentConfig[]): Finding[] {
  const programs = agents.flatMap(({ mcpServers }) => mcpServers).filter(({ transport }) => transport.kind === "stdio");
  return unconfined("stdio MCP servers", programs);
}

function harnesses(agents: AgentConfig[]): Finding[] {
  const programs = agents.flatMap((agent) => [...agent.harnesses, ...(agent.harness ? [agent.harness] : [])]);
  return unconfined("outside harnesses", programs);
}

function unconfined(subject: string, programs: { name: string }[]): Finding[] {
  if (programs.length === 0) return [];
  const names = listOf([...new Set(programs.map(({ name }) => name))]);
  return [report.warning(subject, `These are not sandboxed, and ${UNCONFINED}: ${names}.`, OWN_USER)];
}
