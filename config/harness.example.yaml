# yaml-language-server: $schema=./switchyard.schema.json
#
# Outside harnesses. It needs claude-agent-acp and codex-acp on the PATH, and reads ANTHROPIC_API_KEY.
# A harness is not sandboxed: it can do all that the gateway's user can.
agents:
  defaults:
    model: anthropic/claude-sonnet-5-6
  list:
    - id: main # may hand tasks to either harness, after an approval
      default: true
    - id: coder # Claude Code answers in its place, with no approval to start
      runtime:
        type: acp
        acp: { agent: claude }

acp:
  allowedAgents: [claude, codex]
  harnesses:
    claude: # built in, so it needs no command
      env:
        ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY} # a harness inherits none of the gateway's keys
