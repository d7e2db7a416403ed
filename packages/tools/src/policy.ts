// Which tools a run may use. Each level of rules only narrows what the others allow.
import { TOOL_ALIASES, TOOL_GROUPS, type ToolRules } from "@switchyard/protocol";

const PROFILES: Record<NonNullable<ToolRules["profile"]>, readonly string[]> = {
  minimal: ["session_status"],
  coding: [
    "group:fs",
    "group:runtime",
    "group:web",
    "group:sessions",
    "group:memory",
    "group:media",
    "group:plugins",
    "automations",
    "workflow",
    "team_start",
  ],
  messaging: ["group:messaging", "group:sessions", "group:plugins"],
  full: ["*"],
};

/** Whoever restricts `write` means that files stay as they are, and whoever restricts `read` that they stay unread. */
const GOES_WITH = new Map(
  Object.entries({
    edit: "write",
    apply_patch: "write",
    batch: "write",
    grep: "read",
    process: "exec",
    execute_code: "exec",
  }),
);

export function isToolAllowed(name: string, levels: readonly ToolRules[]): boolean {
  const tool = canonical(name);
  return levels.every((rules) => passes(tool, rules));
}

/** Whether a list of restricted names, groups and patterns takes in the tool, or the one that it goes with. */
export function listsTool(entries: readonly string[], name: string): boolean {
  const tool = canonical(name);
  return covers(entries, tool) || covers(entries, GOES_WITH.get(tool) ?? tool);
}

function passes(tool: string, { profile = "full", alsoAllow = [], allow, deny = [] }: ToolRules): boolean {
  if (listsTool(deny, tool)) return false;
  if (allow && !covers(allow, tool)) return false;
  return covers(PROFILES[profile], tool) || covers(alsoAllow, tool);
}

function covers(entries: readonly string[], tool: string): boolean {
  return entries.map(canonical).some((entry) => {
    const group = TOOL_GROUPS.get(entry);
    return group ? covers(group, tool) : matchesWildcards(entry, tool);
  });
}

function canonical(name: string): string {
  const lower = name.trim().toLowerCase();
  return TOOL_ALIASES.get(lower) ?? lower;
}

/** `*` stands for any run of characters, and nothing else is special. */
export function matchesWildcards(pattern: string, tool: string): boolean {
  if (!pattern.includes("*")) return pattern === tool;
  const [prefix = "", ...pieces] = pattern.split("*");
  const suffix = pieces.pop() ?? "";
  if (!tool.startsWith(prefix)) return false;
  let position = prefix.length;
  for (const piece of pieces) {
    const found = tool.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return tool.slice(position).endsWith(suffix);
}
