// The names that a tool policy may use.

/** What `group:<name>` stands for. Entries are written as in the configuration. */
export const TOOL_GROUPS: ReadonlyMap<string, readonly string[]> = new Map([
  ["group:fs", ["read", "write", "edit", "apply_patch", "ls", "find", "grep", "skill", "batch"]],
  ["group:runtime", ["exec", "process", "execute_code"]],
  ["group:web", ["web_fetch", "web_search"]],
  ["group:memory", ["memory_search", "memory_get", "memory_save", "session_search"]],
  [
    "group:sessions",
    [
      "sessions_spawn",
      "sessions_send",
      "sessions_list",
      "sessions_history",
      "subagents",
      "session_status",
      "delegate_task",
    ],
  ],
  ["group:messaging", ["message", "clarify"]],
  ["group:automation", ["automations", "gateway", "workflow", "round"]],
  [
    "group:kanban",
    [
      "kanban_show",
      "kanban_comment",
      "kanban_complete",
      "kanban_block",
      "kanban_heartbeat",
      "kanban_create",
      "kanban_link",
      "kanban_unblock",
      "kanban_list",
    ],
  ],
  ["group:agents", ["agents_list"]],
  ["group:teams", ["team_start", "team_send", "team_task", "team_lead", "team_report"]],
  ["group:ui", ["browser", "canvas"]],
  ["group:nodes", ["nodes"]],
  ["group:media", ["image", "image_generate", "tts"]],
  // An MCP server's tools are named `<server>__<tool>`.
  ["group:plugins", ["*__*"]],
  [
    "group:openclaw",
    [
      "group:web",
      "group:memory",
      "group:sessions",
      "group:messaging",
      "group:automation",
      "group:agents",
      "group:nodes",
      "group:media",
      "browser",
    ],
  ],
]);

export const TOOL_ALIASES: ReadonlyMap<string, string> = new Map([
  ["bash", "exec"],
  ["cron", "automations"],
]);
