// Fits what a file asks for to the models and servers that one agent has.
import type { Diagnostic, ModelSpec, Specialist, ToolRules } from "@switchyard/protocol";
import type { AgentConfig } from "../config.ts";
import { type Definition, warning } from "./definition.ts";

export type Host = Pick<AgentConfig, "id" | "agentDir" | "listedModels" | "mcpServers">;

const FAMILY = /^(sonnet|opus|haiku)$/;

export function fit(definition: Definition, host: Host, problems: Diagnostic[]): Specialist {
  return {
    ...definition.specialist,
    model: modelOf(definition, host, problems),
    toolRules: toolRulesOf(definition, host, problems),
  };
}

function modelOf({ model, specialist }: Definition, host: Host, problems: Diagnostic[]): string | undefined {
  // Claude Code writes the size of the window in brackets.
  const wanted = model?.name.toLowerCase().replace(/\[\w+\]$/, "");
  if (!model || !wanted || wanted === "inherit" || wanted === "default") return undefined;
  const found = findModel(wanted, host.listedModels());
  if (!found) {
    const message = `The agent "${host.id}" has no model "${wanted.slice(0, 60)}", so the child keeps its usual one.`;
    problems.push(warning(specialist.file, model, message, "List such a model under its provider, or write inherit."));
  }
  return found?.ref;
}

function findModel(wanted: string, models: ModelSpec[]): ModelSpec | undefined {
  const bare = (id: string): string => id.toLowerCase().replace(/^.*\/|-(\d{8}|latest)$/g, "");
  return (
    models.find(({ ref }) => ref.toLowerCase() === wanted) ??
    models.find(({ id }) => id.toLowerCase() === wanted) ??
    (wanted.includes("/") ? undefined : models.find(({ id }) => bare(id) === bare(wanted))) ??
    (FAMILY.test(wanted) ? models.find(({ id }) => bare(id).includes(wanted)) : undefined)
  );
}

/** A server that the file names counts among its tools, unless those pick from that server already. */
function toolRulesOf({ servers, specialist }: Definition, host: Host, problems: Diagnostic[]): ToolRules | undefined {
  if (!servers) return specialist.toolRules;
  const { allow, deny = [] } = specialist.toolRules ?? {};
  const added: string[] = [];
  for (const name of servers.wanted) {
    if (!host.mcpServers.some((server) => server.name.toLowerCase() === name)) {
      const message = `The agent "${host.id}" has no MCP server "${name.slice(0, 40)}", and a specialist starts none.`;
      problems.push(warning(specialist.file, servers, message, "Declare it under mcp.servers in the configuration."));
    } else if (!allow?.some((tool) => tool.startsWith(`${name}__`))) {
      added.push(`${name}__*`);
    }
  }
  return { allow: allow && [...allow, ...added], deny: [...deny, ...servers.switchedOff.map((name) => `${name}__*`)] };
}
