# yaml-language-server: $schema=./switchyard.schema.json
#
# Three agents behind two Telegram bots. Copy what you need into ~/.switchyard/switchyard.yaml.
# It reads ANTHROPIC_API_KEY, TELEGRAM_BOT_TOKEN and SUPPORT_BOT_TOKEN from the environment or ~/.switchyard/.env.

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
  list:
    - id: main
      default: true # takes what no binding matches
      subagents:
        allowAgents: [ops]
    - id: ops
      description: Deploys and incidents
      userTimezone: Europe/Berlin
      budget:
        run: { steps: 50 }
    - id: support # talks to the public, so it has no paid key and changes no file
      description: Answers questions about the product
      model: local/small
      sharedKeys: false
      subagents:
        model: local/small
      tools:
        deny: [write, edit]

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

commands:
  ownerAllowFrom: ["telegram:1001"]

channels:
  telegram:
    botToken: "${TELEGRAM_BOT_TOKEN}" # the account called default
    dmPolicy: pairing
    allowFrom: ["1001", "1002"] # these need not pair
    accounts:
      support:
        botToken: "${SUPPORT_BOT_TOKEN}"
        dmPolicy: open
        allowFrom: ["*"]
