// The tools that an agent file lists, under the names that they have here.
import { TOOL_ALIASES, TOOL_GROUPS } from "@switchyard/protocol";
import { type Field, Unusable } from "./fields.ts";

export interface ToolList {
  tools: string[];
  /** Names that mean nothing here. */
  unknown: string[];
  /** Tools that were written with a pattern, as in `Bash(git diff:*)`. */
  withPattern: string[];
}

const COUNTERPARTS: ReadonlyMap<string, readonly string[]> = new Map([
  ["edit", ["edit", "apply_patch"]],
  ["multiedit", ["edit", "apply_patch"]],
  ["bash", ["exec", "process"]],
  ["bashoutput", ["process"]],
  ["killbash", ["process"]],
  ["killshell", ["process"]],
  ["glob", ["find", "ls"]],
  ["webfetch", ["web_fetch"]],
  ["websearch", ["web_search"]],
  ["task", ["delegate_task", "sessions_spawn", "subagents"]],
  ["agent", ["delegate_task", "sessions_spawn", "subagents"]],
  ["askuserquestion", ["clarify"]],
]);

/** Claude Code puts these into most of the files that it writes. They give nothing, and are not worth a warning. */
const WITHOUT_COUNTERPART =
  /^(todo(read|write)|notebook(read|edit)|(enter|exit)planmode|slashcommand|(list|read)mcpresources?tool|none)$/;

/** A name, with any pattern in brackets after it. */
const ENTRY = /([^\s,;()[\]"'“”‘’`]+)[ \t]*(\((?:[^()]|\([^()]*\))*\))?/g;

export function readToolList(field: Field): ToolList {
  const tools = new Set<string>();
  const unknown = new Set<string>();
  const withPattern = new Set<string>();
  for (const [, name = "", pattern] of flatten(field).matchAll(ENTRY)) {
    if (name === "-") continue;
    const found = counterpartsOf(name.toLowerCase());
    if (!found) unknown.add(name);
    else if (pattern && pattern !== "(*)") withPattern.add(name);
    for (const tool of found ?? []) tools.add(tool);
  }
  return { tools: [...tools], unknown: [...unknown], withPattern: [...withPattern] };
}

function flatten(field: Field): string {
  const value = field.value();
  if (typeof value === "string") return value.replace(/(^|\s)#.*/g, "");
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value.join(",");
  throw new Unusable(field, "This is not a list of tools.", "Write their names with commas between, as in Read, Grep.");
}

function counterpartsOf(name: string): readonly string[] | undefined {
  if (name === "*") return [name];
  if (name === "mcp__*") return ["*__*"];
  const unprefixed = name.replace(/^mcp__/, "");
  if (unprefixed.includes("__")) return [unprefixed];
  if (unprefixed !== name) return [`${unprefixed}__*`];
  if (WITHOUT_COUNTERPART.test(name)) return [];
  return COUNTERPARTS.get(name) ?? ownTools(TOOL_ALIASES.get(name) ?? name);
}

function ownTools(name: string): readonly string[] | undefined {
  const group = TOOL_GROUPS.get(name);
  if (group) return group.flatMap((member) => ownTools(member) ?? []);
  return [...TOOL_GROUPS.values()].some((members) => members.includes(name)) ? [name] : undefined;
}

/** Whether a tool that changes files is left. Commands do not count: a reviewer runs them, and should change nothing. */
export function leavesWritingTool(allow: string[] | undefined, deny: string[]): boolean {
  // The tool policy takes the editing tools away with `write`.
  if (deny.includes("write") || deny.includes("*")) return false;
  if (!allow || allow.includes("*")) return true;
  return ["write", "edit", "apply_patch"].some((tool) => allow.includes(tool) && !deny.includes(tool));
}
