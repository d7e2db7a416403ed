// A misspelt name in a deny list denies nothing, so it is reported.
import { TOOL_ALIASES, TOOL_GROUPS, type ToolRules } from "@switchyard/protocol";
import { nearest } from "../diagnostics.ts";
import type { Path, Source } from "../read/source.ts";
import type { ToolsSection } from "../schema/agents.ts";

const KNOWN = [...new Set([...TOOL_GROUPS.keys(), ...[...TOOL_GROUPS.values()].flat(), ...TOOL_ALIASES.keys()])];

export function checkToolNames(tools: ToolsSection | undefined, source: Source): void {
  const levels: (ToolRules | undefined)[] = [
    tools,
    tools?.subagents?.tools,
    ...Object.values(tools?.toolsBySender ?? {}),
  ];
  for (const rules of levels.filter((level) => level !== undefined)) {
    for (const key of ["allow", "alsoAllow", "deny"] as const) {
      checkToolList(rules[key] ?? [], [...source.pathOf(rules), key], source);
    }
  }
}

export function checkToolList(names: string[], path: Path, source: Source): void {
  for (const [index, name] of names.entries()) {
    if (KNOWN.includes(name.toLowerCase()) || /\*|__/.test(name)) continue;
    const guess = nearest(name, KNOWN);
    const remedy = guess ? `Did you mean "${guess}"?` : "Check its spelling, or remove it.";
    source.warn([...path, index], "No tool or group has this name.", remedy);
  }
}
