// Compaction, embeddings and recall, each with the model that it may have to itself.
import type { ModelChain, ModelSpec } from "@switchyard/protocol";
import { ANY } from "@switchyard/routing";
import type { CompactionConfig, RecallConfig } from "../config.ts";
import type { Source } from "../read/source.ts";
import type { AgentSection } from "../schema/agents.ts";
import type { ConfigFile } from "../schema/config.ts";
import type { ActiveMemorySection, MemorySearchSection } from "../schema/memory.ts";
import type { ModelChoice } from "../schema/models.ts";
import type { Context } from "./context.ts";
import { type Levels, locate, settingOf } from "./levels.ts";
import { isChatOnly, knownProviders, type Reference, resolveChain, resolveModel } from "./models.ts";
import type { ProviderScope } from "./provider-scope.ts";
import { type Roster, resolveAgentIds } from "./roster.ts";

const EXAMPLE_EMBEDDINGS = "openai/text-embedding-3-small";

type ContextKeys = Pick<AgentSection, "compaction" | "contextPruning" | "contextTokens">;

export function resolveCompaction(agents: ContextKeys[], scope: ProviderScope, context: Context): CompactionConfig {
  const levels = agents.map((agent) => agent.compaction);
  const flushes = levels.map((level) => level?.memoryFlush);
  const prunings = agents.map((agent) => agent.contextPruning);
  return {
    models: resolveOwnModels(levels, scope, context),
    timeoutSeconds: settingOf(levels, "timeoutSeconds") ?? 120,
    keepRecentTokens: settingOf(levels, "keepRecentTokens"),
    memoryFlush: settingOf(flushes, "enabled") ?? true,
    pruneToolResults: settingOf(prunings, "mode") !== "off",
    contextTokens: settingOf(agents, "contextTokens"),
  };
}

function resolveOwnModels(
  levels: Levels<{ model?: ModelChoice }>,
  scope: ProviderScope,
  context: Context,
): ModelChain | undefined {
  const chosen = locate(levels, "model", context.source);
  if (!chosen) return undefined;
  const { value: choice, path } = chosen;
  if (typeof choice === "string" || choice.primary) return resolveChain([{ choice, path }], scope, context);
  context.source.error([...path, "primary"], "This key is required.", "Add it, as provider/model.");
  return undefined;
}

export function resolveEmbeddings(
  levels: Levels<MemorySearchSection>,
  scope: ProviderScope,
  context: Context,
): ModelSpec | undefined {
  const { source } = context;
  const reference = settingOf(levels, "enabled") === false ? undefined : findEmbeddings(levels, scope, source);
  if (!reference) return undefined;

  const model = resolveModel(reference, scope, context);
  if (isChatOnly(model, reference)) {
    const remedy = `Choose a provider with OpenAI's /embeddings endpoint, such as ${EXAMPLE_EMBEDDINGS}.`;
    source.error(reference.path, `The provider ${model.provider.id} has no embeddings.`, remedy);
  }
  return model;
}

function findEmbeddings(
  levels: Levels<MemorySearchSection>,
  scope: ProviderScope,
  source: Source,
): Reference | undefined {
  const model = locate(levels, "model", source);
  // A model that names its provider is not put under the provider of a more general level.
  const modelLevel = model?.value.includes("/") ? levels.findLastIndex((level) => level?.model) : 0;
  const provider = locate(levels.slice(modelLevel), "provider", source);
  if (!provider) return model && { ref: model.value, path: model.path };

  const providerId = provider.value.toLowerCase();
  if (model && knownProviders(scope).includes(providerId)) {
    const hasPrefix = model.value.toLowerCase().startsWith(`${providerId}/`);
    return { ref: hasPrefix ? model.value : `${providerId}/${model.value}`, path: model.path };
  }
  const cause = model ? "This provider is not declared under models.providers" : "No model is named";
  const remedy = `Write model as provider/model, such as ${EXAMPLE_EMBEDDINGS}.`;
  source.warn(provider.path, `${cause}, so memory is searched by words alone.`, remedy);
  return undefined;
}

/** OpenClaw's plugin entry, for the agents that it is switched on for. */
export function resolveRecallPlugin(
  plugins: ConfigFile["plugins"],
  roster: Roster,
  source: Source,
): (agentId: string) => ActiveMemorySection | undefined {
  const entry = plugins?.entries?.["active-memory"];
  if (!entry || entry.enabled === false || entry.config?.enabled === false) return () => undefined;
  const path = [...source.pathOf(entry), "config", "agents"];
  const agentIds = new Set(resolveAgentIds(entry.config?.agents ?? [], path, roster, source));
  if (agentIds.size === 0) {
    source.warn(path, "No agent is listed, so this has no effect.", 'List the agents, or write ["*"] for all.');
  }
  return (agentId) => (agentIds.has(agentId) || agentIds.has(ANY) ? entry.config : undefined);
}

export function resolveRecall(
  plugin: ActiveMemorySection | undefined,
  sections: Levels<ActiveMemorySection>,
  scope: ProviderScope,
  context: Context,
): RecallConfig | undefined {
  const levels = [plugin, ...sections];
  const isEnabled = settingOf(sections, "enabled") ?? plugin !== undefined;
  const mode = settingOf(levels, "mode") ?? "escalate";
  if (!isEnabled || mode === "off") return undefined;

  const chatTypes = settingOf(levels, "allowedChatTypes") ?? ["direct"];
  return {
    mode,
    models: resolveOwnModels(levels, scope, context),
    queryMode: settingOf(levels, "queryMode") === "message" ? "message" : "recent",
    inGroups: chatTypes.some((type) => type !== "direct"),
    inDirectChats: chatTypes.includes("direct"),
    timeoutMs: settingOf(levels, "timeoutMs") ?? 15_000,
    maxSummaryChars: settingOf(levels, "maxSummaryChars") ?? 220,
  };
}
