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
  ],
  messaging: ["group:messaging", "group:sessions", "group:plugins"],
  full: ["*"],
};

/** Whoever denies `write` means that files stay as they are. */
const DENIED_WITH_WRITE: readonly string[] = ["edit", "apply_patch"];

export function isToolAllowed(name: string, levels: readonly ToolRules[]): boolean {
  const tool = canonical(name);
  return levels.every((rules) => passes(tool, rules));
}

/** Whether a list of names, groups and patterns takes in the tool. */
export function listsTool(entries: readonly string[], name: string): boolean {
  return covers(entries, canonical(name));
}

function passes(tool: string, { profile = "full", alsoAllow = [], allow, deny = [] }: ToolRules): boolean {
  if (covers(deny, tool)) return false;
  if (DENIED_WITH_WRITE.includes(tool) && covers(deny, "write")) return false;
  if (allow && !covers(allow, tool)) return false;
  return covers(PROFILES[profile], tool) || covers(alsoAllow, tool);
}

function covers(entries: readonly string[], tool: string): boolean {
  return entries.map(canonical).some((entry) => {
    const group = TOOL_GROUPS.get(entry);
    return group ? covers(group, tool) : matches(entry, tool);
  });
}

function canonical(name: string): string {
  const lower = name.trim().toLowerCase();
  return TOOL_ALIASES.get(lower) ?? lower;
}

/** `*` stands for any run of characters, and nothing else is special. */
function matches(pattern: string, tool: string): boolean {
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
