// Every agent's MCP servers. No two agents share a process or a session, since a server keeps state such as logins.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Logger, McpServerSettings, StatusNotice, ToolRules } from "@switchyard/protocol";
import { mayOfferTools, prefixOf } from "./names.ts";
import { McpServer, type McpTiming } from "./server.ts";
import type { McpTool } from "./tools.ts";

export interface McpOwner {
  id: string;
  agentDir: string;
  mcpServers: McpServerSettings[];
  toolRules: ToolRules[];
}

const TIMING: McpTiming = { startWaitMs: 8000, answerMs: 60_000, restartMs: 500, restMs: 60_000 };

export class McpServers {
  readonly #log: Logger;
  readonly #timing: McpTiming;
  /** By agent, then by name. */
  readonly #servers = new Map<string, Map<string, McpServer>>();
  /** Resolves once every server that was retired has ended. */
  #retired: Promise<void> = Promise.resolve();
  #isStopped = false;

  constructor(log: Logger, timing: Partial<McpTiming> = {}) {
    this.#log = log;
    this.#timing = { ...TIMING, ...timing };
  }

  /** Starts the agent's servers if this is their first use. Never rejects. */
  async tools(agent: McpOwner): Promise<McpTool[]> {
    if (this.#isStopped) return [];
    const lists = await Promise.all(wantedBy(agent).map((settings) => this.#serverFor(agent, settings).tools()));
    return lists.flat();
  }

  /** Waits for the server that the name belongs to, if that is still starting. Never rejects. */
  async toolNamed(agent: McpOwner, name: string): Promise<McpTool | undefined> {
    const settings = wantedBy(agent).find((server) => name.startsWith(prefixOf(server.name)));
    return settings && !this.#isStopped ? this.#serverFor(agent, settings).toolNamed(name) : undefined;
  }

  /** Starts nothing. */
  knownTools(agent: McpOwner): McpTool[] {
    return wantedBy(agent).flatMap(({ name }) => this.#servers.get(agent.id)?.get(name)?.knownTools ?? []);
  }

  /** Ends the servers that have changed or are no longer wanted. The next run starts their successors. */
  reconcile(agents: ReadonlyMap<string, McpOwner>): void {
    for (const [agentId, servers] of this.#servers) {
      const agent = agents.get(agentId);
      const wanted = agent ? wantedBy(agent) : [];
      for (const [name, server] of servers) {
        if (wanted.some((settings) => isDeepStrictEqual(settings, server.settings))) continue;
        servers.delete(name);
        this.#retired = Promise.all([this.#retired, server.stop()]).then(() => undefined);
      }
    }
  }

  notices(agents: ReadonlyMap<string, McpOwner>): StatusNotice[] {
    const warnings = [...this.#servers].flatMap(([agentId, servers]) =>
      [...servers].flatMap(([name, server]) => server.warnings.map((text) => about(agentId, name, text))),
    );
    const notices = warnings.map((message): StatusNotice => ({ severity: "warning", subject: "mcp", message }));

    const programs = [...agents.values()].flatMap(wantedBy).filter(({ transport }) => transport.kind === "stdio");
    if (programs.length === 0) return notices;
    const names = [...new Set(programs.map(({ name }) => name))].join(", ");
    const message = `These stdio MCP servers are not sandboxed, and can do all that the gateway's user can: ${names}.`;
    return [...notices, { severity: "info", subject: "mcp", message }];
  }

  stop(): Promise<void> {
    this.#isStopped = true;
    this.reconcile(new Map());
    return this.#retired;
  }

  #serverFor({ id, agentDir }: McpOwner, settings: McpServerSettings): McpServer {
    const servers = this.#servers.get(id) ?? new Map<string, McpServer>();
    const server =
      servers.get(settings.name) ??
      new McpServer({
        settings,
        // Not the workspace: there, npx or python would run outside the sandbox what an agent has written.
        ownFolder: join(agentDir, "mcp", settings.name),
        timing: this.#timing,
        predecessor: this.#retired,
        report: (level, text) => this.#log[level]({ agent: id, server: settings.name }, about(id, settings.name, text)),
      });
    this.#servers.set(id, servers.set(settings.name, server));
    return server;
  }
}

function wantedBy({ mcpServers, toolRules }: McpOwner): McpServerSettings[] {
  const wanted = mcpServers.filter((settings) => mayOfferTools(settings, toolRules));
  return wanted.sort((one, other) => (one.name < other.name ? -1 : 1));
}

function about(agentId: string, server: string, text: string): string {
  return `MCP server ${server} of the agent ${agentId}. ${text}`;
}
