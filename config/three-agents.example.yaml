# yaml-language-server: $schema=./switchyard.schema.json
#
# Three agents that share nothing: operations on Slack, deep work on Telegram, and a family group with no shell.
# Each has its own history, workspace, memory, keys and tools. Put your own ids in, and these variables:
#
#   ~/.switchyard/.env                       TELEGRAM_BOT_TOKEN, SLACK_BOT_TOKEN, SLACK_APP_TOKEN, MY_SLACK_ID
#   ~/.switchyard/agents/ops/agent/.env      ANTHROPIC_API_KEY, TICKETS_TOKEN, DEPLOY_TOKEN
#   ~/.switchyard/agents/deep/agent/.env     ANTHROPIC_API_KEY, LIBRARY_TOKEN
#   ~/.switchyard/agents/family/agent/.env   ANTHROPIC_API_KEY
agents:
  defaults:
    model: anthropic/claude-sonnet-5-6
    sharedKeys: false # each agent pays with the key in its own .env
    sandbox:
      mode: all # without bubblewrap, commands are refused
  list:
    - id: ops
      description: Deploys and incidents
      sandbox:
        network: true
      tools:
        exec:
          env: { DEPLOY_TOKEN: "${DEPLOY_TOKEN}" }
      mcp:
        servers:
          tickets:
            url: https://tickets.example.com/mcp
            headers: { Authorization: "Bearer ${TICKETS_TOKEN}" }
      approvals:
        tools: ["tickets__close*"]

    - id: deep
      default: true # takes direct messages on Telegram, which no binding matches
      description: Research and writing
      timeoutSeconds: 7200
      tools:
        profile: coding
      mcp:
        servers:
          library:
            url: https://library.example.com/mcp
            headers: { Authorization: "Bearer ${LIBRARY_TOKEN}" }

    - id: family
      description: Lists, plans and reminders for the household
      model: anthropic/claude-haiku-4-5
      tools:
        allow: [read, write, edit, "group:memory", "group:web"]
        exec: { mode: deny } # still no shell if the list above grows

bindings:
  - agentId: ops
    match: { channel: slack }
  - agentId: family
    match:
      channel: telegram
      peer: { kind: group, id: "-1001234567890" }

commands:
  ownerAllowFrom: ["telegram:1001", "slack:${MY_SLACK_ID}"]

channels:
  slack:
    botToken: "${SLACK_BOT_TOKEN}"
    appToken: "${SLACK_APP_TOKEN}"
    dmPolicy: allowlist
    allowFrom: ["${MY_SLACK_ID}"]
    channels:
      C012AB3CD: { users: ["${MY_SLACK_ID}"] }
  telegram:
    botToken: "${TELEGRAM_BOT_TOKEN}"
    dmPolicy: allowlist
    allowFrom: ["1001"]
    groups:
      "-1001234567890":
        allowFrom: ["1001", "1002", "1003"]
        requireMention: false
