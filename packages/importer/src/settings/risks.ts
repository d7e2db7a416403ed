// What was kept although it is unsafe, and which of OpenClaw's defaults were not kept.
import type { Config } from "@switchyard/config";
import type { Findings } from "../report.ts";
import { listAt, type Section, textAt, valueAt } from "../tree.ts";
import type { SourceAgent } from "./roster.ts";

const SHARED_DMS =
  "With main, everyone who writes to an agent directly shares one history, and can have it repeat what the others " +
  "said. Unless only you write to it, set per-channel-peer, which starts each person's conversation afresh.";
const SHARED_GROUPS = "With main, groups share the history of direct chats. Set per-group to keep them apart.";

/** OpenClaw's default for each is the unsafe one. `otherwise` is for a file that relied on that. */
const TOOL_SETTINGS = [
  {
    key: "tools.exec.mode",
    isUnsafe: ({ agents }: Config): boolean => [...agents.values()].some(({ exec }) => exec.mode === "full"),
    risk: "With full, any command runs without approval. Set auto.",
    otherwise: "OpenClaw ran any command on the host. Here one runs in a sandbox, or asks first.",
  },
  {
    key: "tools.sessions.visibility",
    isUnsafe: ({ agents }: Config): boolean => [...agents.values()].some((agent) => agent.sessionVisibility === "all"),
    risk: "With all, session tools see more than their own work. Set tree.",
    otherwise: "OpenClaw's session tools saw every conversation. Here they see their own and its children.",
  },
  {
    key: "tools.agentToAgent.enabled",
    isUnsafe: ({ agentToAgent }: Config): boolean => agentToAgent.enabled,
    risk: "Agents can reach each other's sessions. List in allow only those that need to.",
    otherwise: "OpenClaw let agents reach each other's sessions. Here that is off.",
  },
];

export function warnOfRisks(settings: Section, agents: SourceAgent[], config: Config, findings: Findings): void {
  const bindings = listAt(settings, "bindings").map((binding, index) => [`bindings[${index}].`, binding] as const);
  for (const [prefix, owner] of [["", settings] as const, ...bindings]) {
    if (textAt(owner, "session", "dmScope") === "main") findings.warn(`${prefix}session.dmScope`, SHARED_DMS);
    if (textAt(owner, "session", "groupScope") === "main") findings.warn(`${prefix}session.groupScope`, SHARED_GROUPS);
  }
  for (const { access } of config.accounts) {
    if (access.dmPolicy === "open") {
      findings.warn(`${access.setting}.dmPolicy`, "With open, anyone can use your agents and your keys. Set pairing.");
    }
    if (access.groupPolicy === "open") {
      findings.warn(
        `${access.setting}.groupPolicy`,
        "With open, any group that adds the bot can use it. Set allowlist.",
      );
    }
  }
  for (const { key, isUnsafe, risk, otherwise } of TOOL_SETTINGS) {
    if (isUnsafe(config)) findings.warn(key, risk);
    else if (valueAt(settings, ...key.split(".")) === undefined) findings.warn(key, otherwise);
  }

  const { days, max } = config.retention.sessions;
  if (days !== Infinity || max !== Infinity) {
    const reason = "Conversations beyond these limits are deleted, imported ones too. Set mode: warn to keep them all.";
    findings.warn("session.maintenance", reason);
  }
  if (!agents.some(({ section }) => valueAt(section, "heartbeat", "every"))) {
    findings.warn("heartbeat.every", "OpenClaw looked in every 30 minutes. Here that is off until an agent sets it.");
  }
  if (config.owners.size === 0) {
    const reason =
      "Nobody is an owner, and only owners get the workspace's MEMORY.md, USER.md and memory/. Add yourself, " +
      'as in "telegram:1001", or the next person who is paired becomes the owner.';
    findings.warn("commands.ownerAllowFrom", reason);
  }
  for (const { id, models } of config.agents.values()) {
    if (models[0].provider.api !== "demo") continue;
    findings.warn(
      `the agent ${id}`,
      "It has no model, so a scripted demo answers. Set agents.defaults.model and a key.",
    );
  }
}
