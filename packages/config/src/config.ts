// The configuration as the gateway uses it: validated, with defaults filled in and references resolved.
import type {
  Account,
  ApprovalSettings,
  Budget,
  Diagnostic,
  ExecSettings,
  FetchSettings,
  HarnessSettings,
  HookSettings,
  McpServerSettings,
  ModelChain,
  ModelSpec,
  ProxySettings,
  QueueMode,
  Retention,
  SandboxSettings,
  SearchSettings,
  SkillSettings,
  Specialist,
  ToolRules,
} from "@switchyard/protocol";
import type { Router } from "@switchyard/routing";

export type SessionVisibility = "self" | "tree" | "agent" | "all";

/** When a conversation starts afresh. Either rule alone is enough. */
export interface ResetRule {
  /** The hour of the agent's day. */
  atHour?: number;
  idleMinutes?: number;
}

export interface SubagentConfig {
  /** Other agents that this one may spawn, or `*`. It may always spawn itself. */
  allowAgents: string[];
  requireAgentId: boolean;
  maxSpawnDepth: number;
  maxChildrenPerAgent: number;
  /** Set only by the agent's own entry: its children then have slots of their own. */
  maxConcurrent?: number;
  /** `Infinity` for no limit. */
  runTimeoutSeconds: number;
  /** The models that this agent runs on when it is a child. Absent: its usual ones. */
  models?: ModelChain;
  /** `explicit`: it starts children only when the person's own words ask for that. */
  fanOut: "auto" | "explicit";
  /** How often one parent's children may be restarted, all together. */
  restartBudget: { count: number; windowSeconds: number };
  /** How long a background run may show no progress. `Infinity` for no limit. */
  stall: { seconds: number; inToolSeconds: number };
}

export interface CompactionConfig {
  /** Absent: the conversation's own models write the summary. */
  models?: ModelChain;
  /** For the summarising call. */
  timeoutSeconds: number;
  /** How much of the newest history stays word for word. Absent: a share of the window. */
  keepRecentTokens?: number;
  /** Whether notes are saved to memory before history is summarised. */
  memoryFlush: boolean;
  /** Whether old tool output is left out of requests when the window fills. */
  pruneToolResults: boolean;
  /** The most of the model's window that a conversation may fill. */
  contextTokens?: number;
}

/** A child that searches memory before a turn, and hands it a short note. */
export interface RecallConfig {
  /** `escalate`: only for a message that seems to be about the past. */
  mode: "escalate" | "always";
  /** Absent: the agent's own. */
  models?: ModelChain;
  /** What the child is shown: the message alone, or the latest exchanges too. */
  queryMode: "message" | "recent";
  inGroups: boolean;
  inDirectChats: boolean;
  timeoutMs: number;
  maxSummaryChars: number;
}

export interface CronConfig {
  enabled: boolean;
  /** For a schedule that does not say. */
  catchUp: "once" | "skip";
  maxJobsPerAgent: number;
  minIntervalMs: number;
  /** Whether the runs of schedules, cards and webhooks may schedule. */
  allowUnattended: boolean;
}

export interface HeartbeatConfig {
  everyMs: number;
  /** In minutes after midnight. An end before the start is on the next day. */
  activeHours?: { startMinute: number; endMinute: number; timeZone?: string };
  /** `owner`, `last`, `none` or a channel. */
  target: string;
  to?: string;
  accountId?: string;
  prompt: string;
  model?: string;
  isIsolated: boolean;
}

/** A step whose capability or prompt holds one of the keywords, which are in lower case, goes to the agent. */
export interface RoutingRule {
  keywords: string[];
  agentId: string;
}

export interface AgentConfig {
  id: string;
  name: string;
  description: string;
  /** Absolute. */
  workspace: string;
  /** Absolute. */
  agentDir: string;
  /** An IANA name. Absent: the host's zone, which is not looked up because loading Intl costs memory. */
  timeZone?: string;
  /** With the providers as this agent sees them, after its agentDir's overrides. */
  models: ModelChain;
  /** What `/model` may choose: `models`, then every other model that the operator lists and this agent can use. */
  listedModels: () => ModelSpec[];
  /** Turns voice notes into text, at an OpenAI-compatible endpoint. */
  transcriber?: ModelSpec;
  /** Text that counts as a mention in a group. */
  mentionPatterns: RegExp[];
  /** Whether it may leave a group's message unanswered. */
  maySkipInGroups: boolean;
  /** The working time that one turn may take. */
  timeoutSeconds: number;
  /** `run` covers a tree that a message began, and `project` the work of a card, workflow, team or round. */
  budget: { run: Budget; project: Budget; day: Budget };
  /** The most of one workspace file that goes into the prompt. */
  bootstrapMaxChars: number;
  /** A tool must pass every level. */
  toolRules: ToolRules[];
  /** Further levels for the work that one sender began. */
  senderToolRules: (channel: string, senderId: string) => ToolRules[];
  /** Further levels for this agent's child runs. */
  childToolRules: ToolRules[];
  sessionVisibility: SessionVisibility;
  subagents: SubagentConfig;
  /** What it declares that it can do, in lower case. A step that names no agent is routed by these. */
  capabilities: string[];
  /** The names, in lower case, of the workflows that it and those who talk to it may start. Takes `*`. */
  allowedWorkflows: string[];
  /** Absent while it is off. */
  heartbeat?: HeartbeatConfig;
  /** An `orchestrator` distributes cards, and its `toolRules` leave it no tool that executes. */
  kanban: { role: "worker" | "orchestrator"; maxInProgress: number };
  /** As their files stand now, sorted by name, with what is wrong with any. */
  specialists: () => { all: Specialist[]; problems: Diagnostic[] };
  /** The outside programs that it may start as children. */
  harnesses: HarnessSettings[];
  /** The outside program that works in place of its model, and its folder within the workspace. */
  harness?: HarnessSettings & { cwd?: string };
  exec: ExecSettings;
  sandbox: SandboxSettings;
  web: { fetch: FetchSettings; search?: SearchSettings };
  /** The enabled ones that this agent has. */
  mcpServers: McpServerSettings[];
  skills: SkillSettings;
  approvals: ApprovalSettings;
  compaction: CompactionConfig;
  /** `embeddings` is a model at an OpenAI-compatible endpoint. */
  memory: { embeddings?: ModelSpec; recall?: RecallConfig };
}

export interface Config {
  /** Absolute. */
  home: string;
  workflows: { rules: RoutingRule[] };
  teams: {
    /** Whether agents get `team_start`. */
    tool: boolean;
    maxTeammates: number;
    maxLive: number;
    maxExchanges: number;
    planApproval: boolean;
    receiptSeconds: number;
    checks: { taskCreated?: string; taskCompleted?: string; teammateIdle?: string };
  };
  coordinator: Record<"maxPlans" | "maxRefusals" | "maxStalls" | "reviewAboveSteps" | "minConfidence", number>;
  kanban: {
    /** Failed attempts in a row that block a card. */
    failureLimit: number;
    /** How long a claim by hand lasts without a heartbeat. */
    claimSeconds: number;
    rateLimitWaitSeconds: number;
    /** Whether a message that begins with `@agent` makes a card for that agent. */
    mentions: boolean;
    /** Specifies and decomposes cards that have no assignee. */
    triageAgentId: string;
  };
  rounds: {
    hasTool: boolean;
    receiptTimeoutSeconds: number;
    inspectSeconds: number;
    remindSeconds: number;
    maxReminders: number;
    /** This and the rest are what a round has unless it says otherwise. */
    deadlineSeconds: number;
    maxQuestions: number;
    maxOpenQuestions: number;
  };
  cron: CronConfig;
  retention: Retention;
  /** As written. The router says whose an id is. */
  identityLinks: Record<string, string[]>;
  /** Absent while webhooks are off. */
  hooks?: HookSettings;
  /** For all agents together. */
  budget: { day: Budget };
  gateway: {
    /** 0 picks a free port. */
    port: number;
    /** The IP address to listen on. */
    host: string;
    /** In lower case, each with an optional port. */
    allowedHosts: string[];
    /** Absent: the token generated in the home serves. */
    token?: string;
    /** Allows only the methods that change nothing. */
    readToken?: string;
  };
  store: {
    /** Of a Postgres database. Absent: SQLite, in the home. */
    url?: string;
    connections: number;
    /** How long a gateway may be silent before the others take over. */
    leaseMs: number;
  };
  /** By top-level key, what the gateways of a cluster must agree on. Absent on SQLite. */
  sectionDigests?: Record<string, string>;
  logging: { level: "debug" | "info" | "warn" | "error" };
  /** An agent may be resolved only when it is asked for, so a start and a turn do not go through the values. */
  agents: ReadonlyMap<string, AgentConfig>;
  /** By the id of each agent that has one. */
  heartbeats: ReadonlyMap<string, HeartbeatConfig>;
  defaultAgentId: string;
  router: Router;
  /** Chat turns, background children, and the runs of cards, schedules and webhooks, that run at once. */
  maxConcurrent: { chat: number; children: number; unattended: number };
  /** As `channel:senderId`, the channel in lower case. */
  owners: ReadonlySet<string>;
  /** Whether this sender may use the chat commands that change something, apart from `/stop`. Owners always may. */
  mayCommand: (channel: string, senderId: string) => boolean;
  /** What a message does while its session is busy, and how many may wait. */
  queue: { modeOf: (channel: string) => QueueMode; cap: number };
  resetRuleOf: (channel: string, type: "direct" | "group" | "thread") => ResetRule;
  /** Both agents must be in `allow`, which takes `*`. */
  agentToAgent: { enabled: boolean; allow: string[] };
  /** The enabled ones. */
  accounts: Account[];
  /** From the process or the home's `.env`, under either letter case. */
  proxy: ProxySettings;
  /** Every secret value that the configuration refers to, for masking. */
  secrets: string[];
}
