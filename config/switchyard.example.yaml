# yaml-language-server: $schema=./switchyard.schema.json
#
# Three agents behind two Telegram bots, Slack and Discord. Copy what you need into ~/.switchyard/switchyard.yaml.
# It reads ANTHROPIC_API_KEY and the tokens named below from the environment or ~/.switchyard/.env.
gateway:
  port: 18790

models:
  providers: # anthropic, openai and openrouter need no entry
    local:
      api: openai-completions
      baseUrl: http://127.0.0.1:8080/v1
      apiKey: none
      models:
        - id: small
          contextWindow: 32000
          cost: { input: 0, output: 0 } # US dollars per million tokens

agents:
  defaults:
    model:
      primary: anthropic/claude-sonnet-5-6
      fallbacks: [local/small]
    subagents:
      model: anthropic/claude-haiku-4-5 # background work runs on a cheaper model
    compaction:
      model: anthropic/claude-haiku-4-5 # and so do the summaries of long conversations
  list:
    - id: main
      default: true # takes what no binding matches
      subagents:
        allowAgents: [ops]
      activeMemory: { enabled: true } # searches its memory before it answers a question about the past
    - id: ops
      description: Deploys and incidents
      userTimezone: Europe/Berlin
      budget:
        run: { steps: 50 }
      sandbox:
        mode: all # a command that cannot be sandboxed is refused
        binds: [/var/log] # read-only
      approvals:
        tools: [exec]
    - id: support # talks to the public, so it has no paid key and changes no file
      description: Answers questions about the product
      model: local/small
      sharedKeys: false
      subagents:
        model: local/small
      compaction:
        model: local/small
      tools:
        deny: [write, edit, "group:runtime"]

bindings:
  - agentId: ops
    match:
      channel: telegram
      accountId: default
      peer: { kind: direct, id: "1002" }
  - agentId: support
    match:
      channel: telegram
      accountId: support

session:
  dmScope: per-channel-peer # each person has a history of their own
  resetByType:
    group: { mode: daily, atHour: 4 }
messages:
  queue:
    mode: steer # a message joins the turn that is running
    byChannel: { slack: collect }
tools:
  exec:
    mode: auto # a sandboxed or listed command runs, and any other asks an owner
    allowlist: [ls, df -h] # not git, npm or make: they run what files in the workspace name
  # web:
  #   search: { provider: searxng, baseUrl: "http://127.0.0.1:8888" } # or set BRAVE_API_KEY
  toolsBySender:
    "*": { deny: [write, edit, "group:runtime"] }
    "telegram:1001": {} # no further limit
  # media:
  #   audio: { model: openai/whisper-1 } # transcribes voice notes
# mcp:
#   servers:
#     tickets:
#       url: https://tickets.example.com/mcp
#       headers: { Authorization: "Bearer ${TICKETS_TOKEN}" }
#       agents: [ops]
# budget:
#   day: { usd: 50 } # all agents together
# specialists:
#   extraDirs: [~/.claude/agents, ~/.codex/agents]
# acp:
#   allowedAgents: [claude, codex] # outside coding programs that agents may start

commands:
  ownerAllowFrom: ["telegram:1001"]

channels:
  telegram:
    botToken: "${TELEGRAM_BOT_TOKEN}" # the account called default
    dmPolicy: pairing
    allowFrom: ["1001", "1002"] # these need not pair, and may talk in the groups below
    groups:
      "-1001234567890":
        topics:
          "5": { agentId: ops, requireMention: false }
    accounts:
      support:
        botToken: "${SUPPORT_BOT_TOKEN}"
        dmPolicy: open
        allowFrom: ["*"]
        groupPolicy: disabled
  slack:
    enabled: auto # on once the tokens are set
    botToken: "${SLACK_BOT_TOKEN}"
    appToken: "${SLACK_APP_TOKEN}"
    channels:
      C012AB3CD: { systemPrompt: This channel is for incidents. Be brief. }
  discord:
    enabled: auto
    token: "${DISCORD_BOT_TOKEN}"
    guilds:
      "1234567890123456789":
        channels: # only these
          general: {}
          bots: { requireMention: false }
