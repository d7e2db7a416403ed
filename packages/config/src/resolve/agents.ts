// Each agent's settings, from its own entry, the defaults and the global tool policy.
import type { ToolRules } from "@switchyard/protocol";
import type { AgentConfig, Config, HeartbeatConfig } from "../config.ts";
import { LazyMap } from "../lazy-map.ts";
import type { Source } from "../read/source.ts";
import type { ToolsSection } from "../schema/agents.ts";
import type { ConfigFile } from "../schema/config.ts";
import { specialistCatalog } from "../specialists/catalog.ts";
import { type Abilities, abilitiesResolver } from "./abilities.ts";
import { resolveAgentBudget } from "./budget.ts";
import type { Context } from "./context.ts";
import { type Harnesses, harnessResolver } from "./harnesses.ts";
import { withKanbanRole } from "./kanban.ts";
import { lazyModelList, resolveMenu } from "./listed-models.ts";
import { type ChoiceAt, resolveChain } from "./models.ts";
import { listProviders, type ProviderScope, readAgentDir } from "./provider-scope.ts";
import { checkProviders } from "./providers.ts";
import type { Member, Roster } from "./roster.ts";
import { resolveHeartbeat } from "./schedules.ts";
import { narrowing, resolveSenderTools, type SenderTools, senderToolRules } from "./sender-tools.ts";
import { sharedFolders } from "./shared-folders.ts";
import { resolveSpawnLimits } from "./subagents.ts";
import { checkToolNames } from "./tool-names.ts";
import { resolveTranscriber } from "./transcriber.ts";

const DEFAULTS_PATH = ["agents", "defaults"];

/** What is the same for every agent. */
interface Common {
  file: ConfigFile;
  roster: Roster;
  menu: string[] | undefined;
  senderTools: SenderTools;
  abilitiesOf: (member: Member, scope: ProviderScope) => Abilities;
  harnessesOf: (member: Member) => Harnesses;
  specialistsOf: ReturnType<typeof specialistCatalog>;
}

type Agents = Pick<Config, "agents" | "heartbeats">;

/** A full load resolves every agent, since that is what checks it. After that, most can wait until they are used. */
export function resolveAgents(file: ConfigFile, roster: Roster, context: Context): Agents {
  const shared = listProviders(file.models, context.source);
  const placed = new LazyMap(roster.members, (member) => {
    const sharedKeys = member.section.sharedKeys ?? file.agents?.defaults?.sharedKeys ?? true;
    const scope = { agentId: member.id, sharedKeys, shared, ...readAgentDir(member.agentDir.location, context) };
    return { member, scope };
  });
  const ids = context.checked?.urgentAgentIds ?? [...roster.members.keys()];
  const scoped = ids.flatMap((id) => placed.get(id) ?? []);
  const scopes = scoped.map(({ scope }) => scope);
  for (const { tools } of [file, ...scoped.map(({ member }) => member.section)]) checkToolNames(tools, context.source);
  checkProviders(scopes, context);
  const menu = resolveMenu(file.agents ?? {}, scopes, context.source);
  const senderTools = resolveSenderTools(file.tools, context.source);
  const common = {
    file,
    roster,
    menu,
    senderTools,
    abilitiesOf: abilitiesResolver(file, roster, context),
    harnessesOf: harnessResolver(file, context),
    specialistsOf: specialistCatalog(sharedFolders("specialists", file, context)),
  };
  const agents = new LazyMap(placed, ({ member, scope }) => resolveAgent(member, scope, common, context));

  const heartbeats = new Map<string, HeartbeatConfig>();
  for (const scope of scopes) {
    const knownSecrets = context.secrets.size;
    const agent = agents.get(scope.agentId);
    if (agent?.heartbeat) heartbeats.set(agent.id, agent.heartbeat);
    // The shared providers are checked through the first, and every secret must be known before anything is logged.
    const isUrgent = scope === scopes[0] || context.secrets.size > knownSecrets || (agent && isUnusual(agent, scope));
    if (isUrgent) context.urgentAgentIds.add(scope.agentId);
  }
  return { agents, heartbeats };
}

/** It has files of its own, work that nobody asks for, or folders that must be checked as they stand today. */
function isUnusual({ heartbeat, harness, sandbox }: AgentConfig, { own, ownVariables }: ProviderScope): boolean {
  return Boolean(own.size > 0 || ownVariables.size > 0 || heartbeat || harness?.cwd || sandbox.binds.length > 0);
}

function resolveAgent(member: Member, scope: ProviderScope, common: Common, context: Context): AgentConfig {
  const { file, roster } = common;
  const { id, section: own, path } = member;
  const defaults = file.agents?.defaults ?? {};
  const choices: ChoiceAt[] = [
    { choice: own.model, path: [...path, "model"] },
    { choice: defaults.model, path: [...DEFAULTS_PATH, "model"] },
  ];
  const childChoices: ChoiceAt[] = [
    { choice: own.subagents?.model, path: [...path, "subagents", "model"] },
    { choice: defaults.subagents?.model, path: [...DEFAULTS_PATH, "subagents", "model"] },
  ];
  const hasChildModel = childChoices.some(({ choice }) => choice !== undefined);
  const tools = [file.tools, own.tools].filter((level) => level !== undefined);
  const models = resolveChain(choices, scope, context);
  const transcriber = resolveTranscriber(tools, scope, context);
  const listedModels = lazyModelList({ models, transcriber }, common.menu, scope, context);
  const agentDir = member.agentDir.location;
  const mentionPatterns =
    own.groupChat?.mentionPatterns ?? defaults.groupChat?.mentionPatterns ?? file.messages?.groupChat?.mentionPatterns;

  const settings: Omit<AgentConfig, "specialists" | "kanban"> = {
    id,
    name: own.name?.trim() || id,
    description: own.description?.trim() ?? "",
    workspace: member.workspace.location,
    agentDir,
    timeZone: own.userTimezone ?? own.timezone ?? defaults.userTimezone ?? defaults.timezone,
    models,
    listedModels,
    transcriber,
    mentionPatterns: (mentionPatterns ?? []).map((pattern) => new RegExp(pattern, "i")),
    maySkipInGroups: (own.silentReply?.group ?? defaults.silentReply?.group) === "allow",
    timeoutSeconds: own.timeoutSeconds ?? defaults.timeoutSeconds ?? 3600,
    budget: resolveAgentBudget(defaults.budget, own.budget),
    ...common.harnessesOf(member),
    capabilities: (own.capabilities ?? []).map((capability) => capability.toLowerCase()),
    allowedWorkflows: (own.workflows?.allow ?? defaults.workflows?.allow ?? []).map((name) => name.toLowerCase()),
    bootstrapMaxChars: own.bootstrapMaxChars ?? defaults.bootstrapMaxChars ?? 20_000,
    toolRules: resolveToolRules(tools, context.source),
    senderToolRules: senderToolRules([common.senderTools, resolveSenderTools(own.tools, context.source)]),
    childToolRules: tools.flatMap((level) => narrowing(level.subagents?.tools ?? {})),
    sessionVisibility: own.tools?.sessions?.visibility ?? file.tools?.sessions?.visibility ?? "tree",
    subagents: {
      ...resolveSpawnLimits(member, file, roster, context.source),
      models: hasChildModel ? resolveChain([...childChoices, ...choices], scope, context) : undefined,
    },
    ...common.abilitiesOf(member, scope),
  };
  const agent = withKanbanRole(settings, member, file, context.source);
  const heartbeat = resolveHeartbeat([defaults.heartbeat, own.heartbeat], agent, file, context.source);
  return { ...agent, heartbeat, specialists: common.specialistsOf(agent) };
}

/** `levels` runs from the global policy to the agent's. */
function resolveToolRules(levels: ToolsSection[], source: Source): ToolRules[] {
  for (const level of levels) {
    if (!level.allow?.length || !level.alsoAllow?.length) continue;
    const remedy = "Move its tools into allow, or remove allow and start from a profile.";
    source.error([...source.pathOf(level), "alsoAllow"], "alsoAllow cannot stand beside allow.", remedy);
  }
  const profile = levels.findLast((level) => level.profile)?.profile;
  const alsoAllow = levels.findLast((level) => level.alsoAllow)?.alsoAllow;
  return [...(profile ? [{ profile, alsoAllow }] : []), ...levels.flatMap(narrowing)];
}
