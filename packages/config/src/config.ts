// The configuration as the gateway uses it: validated, with defaults filled in and references resolved.
import type { Account, ModelChain, ToolRules } from "@switchyard/protocol";
import type { Router } from "@switchyard/routing";

export type SessionVisibility = "self" | "tree" | "agent" | "all";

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
  /** The working time that one turn may take. */
  timeoutSeconds: number;
  budget: { run: { steps: number } };
  /** The most of one workspace file that goes into the prompt. */
  bootstrapMaxChars: number;
  /** A tool must pass every level. */
  toolRules: ToolRules[];
  /** Further levels for this agent's child runs. */
  childToolRules: ToolRules[];
  sessionVisibility: SessionVisibility;
  subagents: SubagentConfig;
}

export interface Config {
  gateway: {
    /** 0 picks a free port. */
    port: number;
    /** Absent: the token generated in the home serves. */
    token?: string;
  };
  logging: { level: "debug" | "info" | "warn" | "error" };
  agents: ReadonlyMap<string, AgentConfig>;
  defaultAgentId: string;
  router: Router;
  /** Chat turns, and background children, that run at once. */
  maxConcurrent: { chat: number; children: number };
  /** As `channel:senderId`, the channel in lower case. */
  owners: ReadonlySet<string>;
  /** Both agents must be in `allow`, which takes `*`. */
  agentToAgent: { enabled: boolean; allow: string[] };
  /** The enabled ones. */
  accounts: Account[];
  /** From the process or the home's `.env`, under either letter case. */
  proxy: { http?: string; https?: string; noProxy?: string };
  /** Every secret value that the configuration refers to, for masking. */
  secrets: string[];
}
