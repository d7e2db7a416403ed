# Paste this at https://api.slack.com/apps under "Create New App", "From a manifest". See docs/slack.md.
display_information:
  name: Switchyard
  description: AI agents behind a gateway of your own
features:
  bot_user:
    display_name: switchyard
    always_online: true
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  # Slack allows 25. The first reaches every command, also those that are not listed.
  slash_commands:
    - { command: /switchyard, description: Run any Switchyard command, usage_hint: "stop" }
    - { command: /help, description: List the commands }
    # Slack keeps /status for itself.
    - { command: /agentstatus, description: Show what the agent is doing }
    - { command: /whoami, description: Show your id }
    - { command: /new, description: Start a new session }
    - { command: /reset, description: Start a new session }
    - { command: /stop, description: Stop the work in hand }
    - { command: /model, description: Show or choose the model, usage_hint: "[model]" }
    - { command: /think, description: Show or choose how hard the model thinks, usage_hint: "[level]" }
    - { command: /usage, description: Show tokens and cost }
    - { command: /queue, description: Show or choose how messages wait, usage_hint: "[mode]" }
    - { command: /subagents, description: Manage background work, usage_hint: "[list|spawn|log|steer|kill]" }
    - { command: /runs, description: "Peek at, steer, pause, retry or take over work", usage_hint: "[action] [id]" }
    - { command: /kanban, description: "Make, follow and answer cards", usage_hint: "[action] [card]" }
    - { command: /cron, description: "List, run or remove schedules", usage_hint: "[action] [number]" }
    - { command: /workflow, description: "List, run or cancel workflows", usage_hint: "[run|show|signal|cancel]" }
    - { command: /team, description: "Start, address or stop a team", usage_hint: "[start|show|say|stop]" }
    - { command: /goal, description: Have a goal planned and carried out, usage_hint: "[goal|show|cancel]" }
    - { command: /compact, description: Summarise the conversation to make room, usage_hint: "[focus]" }
    - { command: /context, description: Show what fills the context window }
    - { command: /approve, description: "Approve a waiting action, or list them", usage_hint: "[number]" }
    - { command: /deny, description: Deny a waiting action, usage_hint: "number [reason]" }
    - { command: /skill, description: "Use a skill, or list them", usage_hint: "[name] [input]" }
    - { command: /pause, description: "Halt all model calls, in every chat" }
    - { command: /resume, description: End the pause }
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:read
      - im:write
      - mpim:history
      - mpim:read
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - message.channels
      - message.groups
      - message.im
      - message.mpim
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
