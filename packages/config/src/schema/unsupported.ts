// Keys that people bring along from OpenClaw or from a later version, and that this version lacks.
// To support one, add it to the schema and take it out of here.

/** By place in the schema. `agent` is any agent and the defaults; an account counts as its channel. */
export const IGNORED_KEYS: Readonly<Record<string, string>> = {
  "": `accessGroups acp approvals audio auth broadcast browser canvasHost cli cron diagnostics discovery env hooks mcp
    media memory messages meta nodeHost plugins secrets security skills talk tts ui update web wizard`,
  gateway:
    "allowedHosts bind controlUi customBindHost http mode nodes reload remote tailscale tls tools trustedProxies",
  "gateway.auth": "allowTailscale password rateLimit trustedProxy",
  logging: "consoleLevel consoleStyle file maxFileBytes redactPatterns redactSensitive",
  models: "mode",
  "models.providers.*": "auth authHeader contextWindow maxTokens request",
  "models.providers.*.models.*": "api compat contextTokens headers",
  agents: "ownership",
  agent: `blockStreamingDefault bootstrapTotalMaxChars compaction contextPruning contextTokens elevatedDefault groupChat
    heartbeat humanDelay identity imageModel mediaMaxMb memorySearch models params runtime sandbox silentReply skills
    skipBootstrap systemAgent thinkingDefault timeFormat typingMode verboseDefault`,
  "agent.budget": "day project",
  "agent.budget.run": "seconds tokens usd",
  "agent.subagents": "archiveAfterMinutes thinking",
  tools: "byProvider elevated exec fs links loopDetection media message sandbox toolSearch toolsBySender web",
  "tools.subagents.tools": "alsoAllow",
  "bindings.*": "acp",
  session: `agentToAgent idleMinutes mainKey maintenance reset resetByChannel resetByType resetTriggers scope sendPolicy
    store threadBindings`,
  commands: "allowFrom bash config debug mcp native nativeSkills ownerDisplay plugins restart text useAccessGroups",
  channels: `bluebubbles defaults discord feishu googlechat imessage irc line matrix mattermost modelbychannel msteams
    nextcloud-talk nostr signal slack tlon twitch whatsapp zalo`,
  "channels.telegram": `actions allowBots capabilities chunkMode commands configWrites customCommands defaultAccount
    dmHistoryLimit groupAllowFrom groupPolicy groups historyLimit linkPreview mediaMaxMb name network proxy
    reactionLevel reactionNotifications replyToMode retry streaming streamMode textChunkLimit tokenFile webhookPath
    webhookSecret webhookUrl`,
};

interface Refusal {
  message: string;
  remedy: string;
}

/** Ignoring these would lose data or settings. */
const REFUSED_KEYS: Readonly<Record<string, Refusal>> = {
  store: {
    message: "This version keeps its data only in SQLite, in the home, and cannot use store.url.",
    remedy: "Remove the store section. Data in another database is not carried over.",
  },
  $include: {
    message: "Other files cannot be included, so their settings would be lost.",
    remedy: "Copy their content into this file.",
  },
};

export type Unsupported = { kind: "ignore" } | ({ kind: "refuse" } & Refusal);

export function findUnsupported(place: string, key: string): Unsupported | undefined {
  const isRefused = Object.hasOwn(REFUSED_KEYS, key) && (place === "" || key === "$include");
  const refusal = isRefused ? REFUSED_KEYS[key] : undefined;
  if (refusal) return { kind: "refuse", ...refusal };

  const general = place
    .replace(/^agents\.(defaults|list\.\*|entries\.\*)/, "agent")
    .replace(/^agent\.tools/, "tools")
    .replace(/^providers/, "models.providers")
    .replace(".accounts.*", "");
  return IGNORED_KEYS[general]?.split(/\s+/).includes(key) ? { kind: "ignore" } : undefined;
}
