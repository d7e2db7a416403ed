# yaml-language-server: $schema=./switchyard.schema.json
#
# One agent with a browser, through Playwright's MCP server. It needs Chrome, and reads ANTHROPIC_API_KEY.
# The browser is not sandboxed, and reaches every address that this machine can, private ones too.
agents:
  defaults:
    model: anthropic/claude-sonnet-5-6
  list:
    - id: main
      default: true
    - id: researcher
      description: Reads and operates web pages

mcp:
  servers:
    browser:
      command: npx
      args: [--yes, "@playwright/mcp@0.0.86", --headless, --isolated] # --isolated keeps no cookies on disk
      agents: [researcher]
      timeoutSeconds: 90
      toolFilter: # a list of what is wanted also keeps out the tools that run code or upload files
        include:
          - browser_navigate
          - browser_navigate_back
          - browser_snapshot
          - browser_take_screenshot
          - browser_click
          - browser_type
          - browser_select_option
          - browser_press_key
          - browser_wait_for
          - browser_close
