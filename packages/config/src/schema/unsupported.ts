// Keys that people bring along from OpenClaw or from a later version, and that this version lacks.
// To support one, add it to the schema and take it out of here.

const ANY_KEY = "*";

const ACCOUNT_KEYS = `ackReaction actions blockStreaming capabilities chunkMode commands configWrites defaultAccount
  defaultTo dmHistoryLimit dms execApprovals heartbeat markdown name proxy reactionNotifications replyToMode
  responsePrefix retry textChunkLimit threadBindings`;

/**
 * By place in the schema. `agent` is any agent and the defaults, an account counts as its channel, `account` is that of
 * any channel, and `place` is any group, topic, guild or channel.
 */
const IGNORED_KEYS: Readonly<Record<string, string>> = {
  "": `accessGroups audio auth broadcast browser canvasHost cli diagnostics discovery env media memory
    meta nodeHost secrets security talk tts ui update web wizard`,
  gateway: "controlUi http mode nodes reload remote tailscale tls tools trustedProxies",
  "gateway.auth": "allowTailscale password rateLimit trustedProxy",
  logging: "consoleLevel consoleStyle file maxFileBytes redactPatterns redactSensitive",
  models: "mode",
  "models.providers.*": "auth authHeader contextWindow maxTokens request",
  "models.providers.*.models.*": "api compat contextTokens headers",
  agents: "ownership",
  agent: `blockStreamingDefault bootstrapTotalMaxChars elevatedDefault humanDelay identity imageModel
    mediaMaxMb models params skipBootstrap systemAgent thinkingDefault timeFormat typingMode verboseDefault`,
  "agent.models.*": "agentRuntime alias params streaming",
  "agent.heartbeat": `ackMaxChars directPolicy includeReasoning includeSystemPromptSection lightContext session
    skipWhenBusy suppressToolErrorWarnings timeoutSeconds`,
  "agent.groupChat": "historyLimit unmentionedInbound visibleReplies",
  "agent.silentReply": "direct internal",
  "agent.runtime.acp": "backend mode",
  "agent.subagents": "archiveAfterMinutes thinking",
  "agent.sandbox": "backend browser perSession prune scope sessionToolsVisibility ssh workspaceRoot",
  "agent.sandbox.docker": ANY_KEY,
  "agent.compaction": `customInstructions identifierInstructions identifierPolicy maxActiveTranscriptBytes
    maxHistoryShare midTurnPrecheck mode notifyUser postCompactionSections postIndexSync provider qualityGuard
    recentTurnsPreserve reserveTokens reserveTokensFloor truncateAfterCompaction`,
  "agent.compaction.memoryFlush": "forceFlushTranscriptBytes model prompt softThresholdTokens systemPrompt",
  "agent.contextPruning": `hardClear hardClearRatio keepLastAssistants minPrunableToolChars softTrim softTrimRatio
    tools ttl`,
  "agent.memorySearch": `cache chunking experimental extraPaths fallback local multimodal outputDimensionality qmd query
    remote sources store sync`,
  "agent.activeMemory": `allowedChatIds cacheTtlMs circuitBreakerCooldownMs circuitBreakerMaxTimeouts deniedChatIds
    logging modelFallback modelFallbackPolicy persistTranscripts promptAppend promptOverride promptStyle qmd
    recentAssistantChars recentAssistantTurns recentUserChars recentUserTurns setupGraceTimeoutMs thinking toolsAllow
    transcriptDir`,
  acp: "backend dispatch fallbacks maxConcurrentSessions runtime stream",
  cron: "failureAlert failureDestination maxConcurrentRuns retry runLog sessionRetention store webhook webhookToken",
  approvals: "exec plugin",
  hooks: "allowedSessionKeyPrefixes allowRequestSessionKey defaultSessionKey gmail internal path presets transformsDir",
  "hooks.mappings.*": "allowUnsafeExternalContent id model name sessionKey thinking transform wakeMode",
  mcp: "apps sessionIdleTtlMs",
  "mcp.servers.*": `auth clientCert clientKey codex connectionTimeoutMs connectTimeout description oauth requestTimeoutMs
    sslVerify supportsParallelToolCalls timeout workingDirectory`,
  skills: "allowBundled entries install limits workshop",
  "skills.load": "allowSymlinkTargets watch watchDebounceMs",
  plugins: "allow bundledDiscovery deny enabled installs load slots",
  "plugins.entries": ANY_KEY,
  "plugins.entries.active-memory": "hooks llm subagent",
  tools: "byProvider elevated fs links loopDetection message sandbox toolSearch",
  "tools.exec": `applyPatch approvalRunningNoticeMs backgroundMs cleanupMs commandHighlighting host node notifyOnExit
    notifyOnExitEmptySuccess pathPrepend reviewer safeBinProfiles safeBins safeBinTrustedDirs strictInlineEval`,
  "tools.web": "x_search",
  "tools.web.fetch": `cacheTtlMinutes firecrawl headers maxChars maxCharsCap maxRedirects maxResponseBytes provider
    readability ssrfPolicy userAgent useTrustedEnvProxy`,
  "tools.web.search": "brave cacheTtlMinutes gemini grok kimi openaiCodex perplexity timeoutSeconds",
  "tools.toolsBySender.*": "alsoAllow",
  "tools.media": "concurrency image models video",
  "tools.media.audio": `attachments baseUrl echoFormat echoTranscript headers language maxBytes maxChars prompt
    providerOptions scope timeoutSeconds`,
  "tools.media.audio.models.*": `args baseUrl capabilities command headers language maxBytes maxChars preferredProfile
    profile prompt providerOptions timeoutSeconds type`,
  "tools.subagents.tools": "alsoAllow",
  "bindings.*": "acp",
  session: "agentToAgent mainKey resetTriggers scope sendPolicy store threadBindings",
  "session.maintenance": ANY_KEY,
  messages: `ackReaction ackReactionScope inbound messagePrefix removeAckAfterReply responsePrefix responseUsage
    statusReactions suppressToolErrors tts usageTemplate visibleReplies`,
  "messages.queue": "debounceMs debounceMsByChannel drop",
  "messages.groupChat": "unmentionedInbound visibleReplies",
  commands: "bash config debug mcp native nativeSkills ownerDisplay plugins restart text useAccessGroups",
  channels: `bluebubbles defaults feishu googlechat imessage irc line matrix mattermost modelbychannel msteams
    nextcloud-talk nostr signal tlon twitch whatsapp zalo`,
  "channels.telegram": `${ACCOUNT_KEYS} customCommands linkPreview network reactionLevel timeoutSeconds tokenFile
    webhookCertPath webhookHost webhookPort`,
  "channels.slack": `${ACCOUNT_KEYS} nativeStreaming reactionAllowlist replyToModeByChatType slashCommand thread
    typingReaction userToken userTokenReadOnly`,
  "channels.discord": `${ACCOUNT_KEYS} activity activityType applicationId intents maxLinesPerMessage pluralkit status
    ui voice`,
  "account.dm": "groupChannels groupEnabled replyToMode",
  "account.streaming": "block chunkMode nativeTransport preview progress",
  place: `allowBots autoThread groupPolicy ignoreOtherMentions includeThreadStarter reactionNotifications roles skills
    slug tools toolsBySender`,
};

interface Refusal {
  message: string;
  remedy: string;
}

/** Ignoring these would lose data or settings. */
const REFUSED_KEYS: Readonly<Record<string, Refusal>> = {
  $include: {
    message: "Other files cannot be included, so their settings would be lost.",
    remedy: "Copy their content into this file, or let `switchyard import openclaw` join them.",
  },
};

export type Unsupported = { kind: "ignore" } | ({ kind: "refuse" } & Refusal);

export function findUnsupported(place: string, key: string): Unsupported | undefined {
  const refusal = Object.hasOwn(REFUSED_KEYS, key) ? REFUSED_KEYS[key] : undefined;
  if (refusal) return { kind: "refuse", ...refusal };

  const general = place
    .replace(/^agents\.(defaults|list\.\*|entries\.\*)/, "agent")
    .replace(/^agent\.(?=tools|mcp|approvals)/, "")
    .replace("plugins.entries.active-memory.config", "agent.activeMemory")
    .replace(/^providers/, "models.providers")
    .replace(".accounts.*", "")
    .replace(/^channels\.\w+\.(groups|guilds|channels)\..*/, "place")
    .replace(/^channels\.\w+\./, "account.");
  const ignored = IGNORED_KEYS[general];
  return ignored === ANY_KEY || ignored?.split(/\s+/).includes(key) ? { kind: "ignore" } : undefined;
}
