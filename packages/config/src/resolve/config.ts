// From the file's sections to the configuration that the gateway uses.
import type { Config } from "../config.ts";
import { layerVariables, type Variables } from "../read/variables.ts";
import type { ConfigFile } from "../schema/config.ts";
import { resolveAccounts } from "./accounts.ts";
import { resolveAgents } from "./agents.ts";
import { resolveRouter } from "./bindings.ts";
import { resolveBudget } from "./budget.ts";
import { resolveQueue, resolveResets } from "./chat.ts";
import type { Context } from "./context.ts";
import { resolveCoordinator } from "./coordinator.ts";
import { resolveGateway } from "./gateway.ts";
import { resolveHooks } from "./hooks.ts";
import { checkIsolation } from "./isolation.ts";
import { resolveKanban } from "./kanban.ts";
import { resolveRetention } from "./retention.ts";
import { type Roster, resolveAgentIds, resolveRoster } from "./roster.ts";
import { resolveRounds } from "./rounds.ts";
import { resolveCron } from "./schedules.ts";
import { digestSections } from "./section-digests.ts";
import { resolveMayCommand, resolveOwners } from "./senders.ts";
import { checkSharedFolders } from "./shared-folders.ts";
import { resolveStore } from "./store.ts";
import { resolveTeams } from "./teams.ts";
import { resolveRoutingRules } from "./workflows.ts";

export const PROXY_VARIABLES = { http: "HTTP_PROXY", https: "HTTPS_PROXY", noProxy: "NO_PROXY" } as const;

/** The result holds only if no error was reported. */
export function resolveConfig(file: ConfigFile, context: Context): Config {
  const { source } = context;
  const roster = resolveRoster(file.agents ?? {}, context);
  if (!context.checked) {
    checkIsolation(roster, context);
    checkSharedFolders(file, roster, context);
  }
  const accounts = resolveAccounts(file, roster, context);
  const owners = resolveOwners(file.commands?.ownerAllowFrom ?? [], source);
  const defaults = file.agents?.defaults;
  if (file.session?.dmScope === "main" && accounts.enabled.some(({ access }) => access.dmPolicy === "open")) {
    const message = "Anyone may write, and all share one history, so a stranger can ask for what others have said.";
    source.warn(["session", "dmScope"], message, "Use per-channel-peer, or a dmPolicy other than open.");
  }

  const settings = {
    home: context.home,
    coordinator: resolveCoordinator(file),
    workflows: { rules: resolveRoutingRules(file, roster, source) },
    kanban: resolveKanban(file, roster, source),
    teams: resolveTeams(file),
    rounds: resolveRounds(file),
    cron: resolveCron(file),
    budget: { day: resolveBudget([file.budget?.day]) },
    gateway: resolveGateway(file.gateway ?? {}, context),
    store: resolveStore(file.store ?? {}, context),
    retention: resolveRetention(file, context),
    identityLinks: file.session?.identityLinks ?? {},
    logging: { level: file.logging?.level ?? "info" },
    ...resolveAgents(file, roster, context),
    defaultAgentId: roster.defaultAgentId,
    router: resolveRouter(file, roster, accounts.declared, context),
    maxConcurrent: {
      unattended: file.kanban?.maxInProgress ?? 16,
      chat: defaults?.maxConcurrent ?? 16,
      children: defaults?.subagents?.maxConcurrent ?? 8,
    },
    owners,
    mayCommand: resolveMayCommand(file.commands ?? {}, owners, source),
    queue: resolveQueue(file.messages ?? {}, source),
    resetRuleOf: resolveResets(file.session ?? {}, source),
    agentToAgent: resolveAgentToAgent(file, roster, context),
    accounts: accounts.enabled,
    proxy: resolveProxy(context),
  };
  const { gateway } = settings;
  const hooks = resolveHooks(file.hooks ?? {}, { ...context, roster, gateway, accounts: accounts.enabled });
  const secrets = [...context.secrets].filter((secret) => secret !== "");
  // A checked copy has its bindings only as they were resolved.
  const sections = { ...file, bindings: settings.router.bindings };
  const sectionDigests = settings.store.url === undefined ? undefined : digestSections(sections, secrets);
  return { ...settings, hooks, secrets, sectionDigests };
}

function resolveAgentToAgent(file: ConfigFile, roster: Roster, { source }: Context): Config["agentToAgent"] {
  const { enabled = false, allow = [] } = file.tools?.agentToAgent ?? {};
  const path = ["tools", "agentToAgent", "allow"];
  if (enabled && allow.length === 0) {
    source.warn(path, "No agent is listed, so none can reach another.", 'List the agents, or write ["*"] for all.');
  }
  return { enabled, allow: resolveAgentIds(allow, path, roster, source) };
}

function resolveProxy({ env, variables, secrets }: Context): Config["proxy"] {
  // The process wins over the .env file even where the two use different letter case.
  const fromProcess = layerVariables(env);
  const find = (name: string, layer: Variables): string | undefined => layer.get(name.toLowerCase()) ?? layer.get(name);
  const lookUp = (name: string): string | undefined => (find(name, fromProcess) ?? find(name, variables))?.trim();

  const http = lookUp(PROXY_VARIABLES.http);
  const https = lookUp(PROXY_VARIABLES.https);
  for (const address of [http, https]) {
    if (address?.includes("@")) secrets.add(address);
  }
  return { http, https, noProxy: lookUp(PROXY_VARIABLES.noProxy) };
}
