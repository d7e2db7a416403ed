// How each agent's tools, approvals and memory are set up.
import type { AgentConfig } from "../config.ts";
import type { ConfigFile } from "../schema/config.ts";
import { resolveApprovals } from "./approvals.ts";
import type { Context } from "./context.ts";
import { resolveExec } from "./exec.ts";
import { resolveServers, resolveSharedServers } from "./mcp.ts";
import { resolveCompaction, resolveEmbeddings, resolveRecall, resolveRecallPlugin } from "./memory.ts";
import type { ProviderScope } from "./provider-scope.ts";
import type { Member, Roster } from "./roster.ts";
import { sandboxResolver } from "./sandbox.ts";
import { sharedFolders } from "./shared-folders.ts";
import { resolveFetch, resolveSearch } from "./web.ts";

export type Abilities = Pick<
  AgentConfig,
  "exec" | "sandbox" | "web" | "mcpServers" | "skills" | "approvals" | "compaction" | "memory"
>;

/** What the agents share is worked out once, here. */
export function abilitiesResolver(
  file: ConfigFile,
  roster: Roster,
  context: Context,
): (member: Member, scope: ProviderScope) => Abilities {
  const { source } = context;
  const defaults = file.agents?.defaults ?? {};
  const sharedWeb = file.tools?.web;
  const sharedServers = resolveSharedServers(file.mcp, roster, context);
  const recallPluginOf = resolveRecallPlugin(file.plugins, roster, source);
  const sandboxOf = sandboxResolver(roster, context);
  const folders = sharedFolders("skills", file, context);

  return ({ id, section: own }, scope) => ({
    exec: resolveExec(file.tools?.exec, own.tools?.exec, scope, context),
    sandbox: sandboxOf(id, [defaults.sandbox, own.sandbox]),
    web: {
      fetch: resolveFetch([sharedWeb?.fetch, own.tools?.web?.fetch], source),
      search: resolveSearch(sharedWeb?.search, own.tools?.web?.search, scope, context),
    },
    mcpServers: resolveServers(sharedServers, own.mcp?.servers ?? {}, scope, context),
    skills: { folders, only: own.skills ?? defaults.skills },
    approvals: resolveApprovals([file.approvals, defaults.approvals, own.approvals], source),
    compaction: resolveCompaction([defaults, own], scope, context),
    memory: {
      embeddings: resolveEmbeddings([defaults.memorySearch, own.memorySearch], scope, context),
      recall: resolveRecall(recallPluginOf(id), [defaults.activeMemory, own.activeMemory], scope, context),
    },
  });
}
