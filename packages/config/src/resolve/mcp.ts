// Which MCP servers each agent has.
import type { McpServerSettings } from "@switchyard/protocol";
import { ANY } from "@switchyard/routing";
import type { Source } from "../read/source.ts";
import type { ConfigFile } from "../schema/config.ts";
import type { ServerSection } from "../schema/mcp.ts";
import type { Context } from "./context.ts";
import { resolveTransport } from "./mcp-transport.ts";
import type { ProviderScope } from "./provider-scope.ts";
import { type Roster, resolveAgentIds } from "./roster.ts";
import type { Owner } from "./tool-values.ts";

/** Two underscores part the server's name from the tool's, and providers take 64 characters for both. */
const SERVER_NAME = /^(?!.*__)[a-z]([\w-]{0,30}[a-z\d])?$/i;

export interface SharedServer {
  settings: McpServerSettings;
  /** Takes `*`. */
  agentIds: ReadonlySet<string>;
}

export function resolveSharedServers(mcp: ConfigFile["mcp"], roster: Roster, context: Context): SharedServer[] {
  const { source } = context;
  checkNames(mcp?.servers ?? {}, source);
  return Object.entries(mcp?.servers ?? {}).flatMap(([name, section]) => {
    const settings = resolveServer(name, section, undefined, context);
    const agentIds = resolveAgentIds(section.agents ?? [ANY], [...source.pathOf(section), "agents"], roster, source);
    return settings ? [{ settings, agentIds: new Set(agentIds) }] : [];
  });
}

/** An agent's own entry replaces a shared one of its name, also when it is switched off. */
export function resolveServers(
  shared: SharedServer[],
  own: Record<string, ServerSection>,
  scope: ProviderScope,
  context: Context,
): McpServerSettings[] {
  checkNames(own, context.source);
  const replaced = Object.keys(own).map((name) => name.toLowerCase());
  const inherited = shared
    .filter(({ agentIds }) => agentIds.has(ANY) || agentIds.has(scope.agentId))
    .map(({ settings }) => settings)
    .filter(({ name }) => !replaced.includes(name.toLowerCase()));
  const added = Object.entries(own).flatMap(([name, section]) => resolveServer(name, section, scope, context) ?? []);
  return [...inherited, ...added];
}

function checkNames(servers: Record<string, ServerSection>, source: Source): void {
  const taken = new Set<string>();
  for (const [name, section] of Object.entries(servers)) {
    const path = source.pathOf(section);
    if (section.enabled === false) continue;
    if (!SERVER_NAME.test(name)) {
      const remedy =
        "Begin with a letter, and use up to 32 letters and digits, with dashes or single underscores between them.";
      source.error(path, "This name cannot be part of a tool's name.", remedy);
    } else if (taken.has(name.toLowerCase())) {
      source.error(path, "Another server has this name in another letter case.", "Give each its own name.");
    }
    taken.add(name.toLowerCase());
  }
}

function resolveServer(
  name: string,
  section: ServerSection,
  owner: Owner,
  context: Context,
): McpServerSettings | undefined {
  if (section.enabled === false) return undefined;
  const transport = resolveTransport(section, owner, context);
  const { include, exclude = [] } = section.toolFilter ?? {};
  const { timeoutSeconds = 120 } = section;
  return transport && { name, transport, toolFilter: { include, exclude }, timeoutSeconds };
}
