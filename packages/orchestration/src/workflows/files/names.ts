// The agents, specialists, models, tools and schemas that a step names.
import { ToolError } from "@switchyard/agent";
import { type AgentConfig, suggest } from "@switchyard/config";
import { type Step, type StepWork, TOOL_ALIASES, TOOL_GROUPS } from "@switchyard/protocol";
import { specialistNamed } from "@switchyard/runtime";
import { isToolAllowed } from "@switchyard/tools";
import { ExpressionError } from "../expressions.ts";
import { commandFault } from "../shell-template.ts";
import { type Report, type Surroundings, within } from "./surroundings.ts";

export function checkNames(step: Step, surroundings: Surroundings, report: Report): void {
  const { undo, verify, critic, outputSchema } = step;
  checkWork(step, surroundings, report);
  if (undo) checkWork(undo, surroundings, within(report, "undo"));
  if (verify) checkWork(verify, surroundings, within(report, "verify"));
  if (critic)
    checkWork({ ...critic, agent: critic.agent ?? surroundings.agent.id }, surroundings, within(report, "critic"));
  const fault = outputSchema && refusalOf(() => surroundings.checkSchema(outputSchema, null));
  if (fault) report(["outputSchema"], fault.replace(" Nothing was started.", ""), "Correct the schema.");
}

/** `usual` stands in for a name that is left out. Nothing after a fault. */
export function agentAt(
  name: string | undefined,
  usual: AgentConfig,
  { config }: Surroundings,
  report: Report,
): AgentConfig | undefined {
  const agent = name === undefined ? usual : config.agents.get(name.trim().toLowerCase());
  if (!agent) report([], `There is no agent "${name}".`, suggest(name ?? "", [...config.agents.keys()]));
  return agent;
}

function checkWork(work: StepWork, surroundings: Surroundings, report: Report): void {
  if (work.tool !== undefined) checkTool(work, surroundings, report);
  if (work.prompt === undefined) return;
  // Which agent gets the step may not be known until it begins. Then one that could take it is enough.
  const isOpen = work.agent === undefined || work.agent.includes("${{");
  const agents = isOpen
    ? [...surroundings.config.agents.values()]
    : [agentAt(work.agent, surroundings.agent, surroundings, within(report, "agent")) ?? []].flat();
  if (agents.length === 0) return;

  const { role, model } = work;
  if (role !== undefined && agents.every((agent) => refusalOf(() => specialistNamed(agent, role.toLowerCase())))) {
    const roles = agents.flatMap((agent) => agent.specialists().all.map(({ name }) => name));
    report(["role"], `There is no specialist "${role}".`, suggest(role, [...new Set(roles)]));
  }
  const listed = model === undefined ? [] : agents.flatMap((agent) => agent.listedModels());
  if (model !== undefined && !listed.some(({ ref, id }) => ref === model || id === model))
    report(["model"], `The agent has no model "${model}".`, suggest(model, [...new Set(listed.map(({ ref }) => ref))]));
}

function checkTool(work: StepWork, surroundings: Surroundings, report: Report): void {
  const agent = agentAt(work.as, surroundings.agent, surroundings, within(report, "as"));
  const written = (work.tool ?? "").trim();
  const isFromServer = written.includes("__");
  const tool = isFromServer ? written : (TOOL_ALIASES.get(written.toLowerCase()) ?? written.toLowerCase());
  work.tool = tool;
  if (tool === "exec") checkCommand(work.args?.command, within(report, "args", "command"));

  if (tool === "workflow")
    return report(["tool"], "A step cannot use this tool.", "Write workflow: <name> in place of tool.");
  const builtIn = [...new Set([...TOOL_GROUPS.values()].flat())].filter((name) => /^\w+$/.test(name));
  if (!isFromServer && !builtIn.includes(tool))
    return report(["tool"], `There is no tool "${written}".`, suggest(tool, builtIn));
  if (!agent) return;
  const servers = agent.mcpServers.map(({ name }) => name);
  if (isFromServer && !servers.some((server) => lettersOf(tool).startsWith(lettersOf(server)))) {
    const remedy = `Write <server>__<tool>. Its servers are: ${servers.join(", ") || "none"}.`;
    report(["tool"], `The agent ${agent.id} has no MCP server with this tool.`, remedy);
  } else if (!isToolAllowed(tool, agent.toolRules)) {
    const remedy = 'Allow it in the agent\'s tools, or name another agent with "as".';
    report(["tool"], `The tool policy of the agent ${agent.id} does not allow ${tool}.`, remedy);
  }
}

function checkCommand(command: unknown, report: Report): void {
  if (typeof command !== "string") return report([], "exec needs a command.", "Give one, as text.");
  try {
    const [cause, remedy] = commandFault(command)?.split(". ") ?? [];
    if (cause) report([], `In a command, ${cause}.`, `${remedy ?? "Put it in args.env"}.`);
  } catch (error) {
    // The check of the expressions reports one that is not closed.
    if (!(error instanceof ExpressionError)) throw error;
  }
}

/** A server's name is respelt in the names of its tools. */
function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

function refusalOf(attempt: () => unknown): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof ToolError) return error.message;
    throw error;
  }
}
