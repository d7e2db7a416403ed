// What a server's tools are called, and which of them an agent gets.
import { createHash } from "node:crypto";
import type { McpServerSettings, ToolRules } from "@switchyard/protocol";
import { isToolAllowed, matchesWildcards } from "../policy.ts";

/** Every provider takes this many letters, digits, `_` and `-`. */
const MAX_NAME_CHARS = 64;
const HASH_CHARS = 8;
/** Stands for any text, since only a `*` matches it. */
const ANYTHING = "\0";

/** A server's name is short, and has no `__` inside or `_` at its end, so one prefix never begins another. */
export function prefixOf(server: string): string {
  return `${server}__`;
}

/** The name that the model sees, by the server's own. Policies ignore letter case, so names differ in more than that. */
export function legalNames(server: string, tools: readonly string[]): Map<string, string> {
  const prefix = prefixOf(server);
  const cleaned = (tool: string): string => prefix + tool.replace(/[^\w-]/g, "_");
  const isChanged = (tool: string): number => Number(cleaned(tool) !== prefix + tool);
  const legalFirst = [...new Set(tools)].sort().sort((one, other) => isChanged(one) - isChanged(other));

  const names = new Map<string, string>();
  const taken = new Set<string>();
  for (const tool of legalFirst) {
    let name = cleaned(tool);
    for (let round = 0; name.length > MAX_NAME_CHARS || taken.has(name.toLowerCase()); round += 1) {
      name = `${cleaned(tool).slice(0, MAX_NAME_CHARS - HASH_CHARS - 1)}_${hashOf(`${round}:${tool}`)}`;
    }
    taken.add(name.toLowerCase());
    names.set(tool, name);
  }
  return names;
}

export function passesFilter(tool: string, { include, exclude }: McpServerSettings["toolFilter"]): boolean {
  const matches = (pattern: string): boolean => matchesWildcards(pattern.toLowerCase(), tool.toLowerCase());
  return (include?.some(matches) ?? true) && !exclude.some(matches);
}

/** False when the rules leave the agent none of the server's tools, whatever those turn out to be. */
export function mayOfferTools({ name, toolFilter }: McpServerSettings, levels: readonly ToolRules[]): boolean {
  if (toolFilter.include?.length === 0 || toolFilter.exclude.includes("*")) return false;
  const prefix = prefixOf(name).toLowerCase();
  const entries = ["*", ...levels.flatMap(({ allow = [], alsoAllow = [] }) => [...allow, ...alsoAllow])];
  const denials = levels.map(({ deny }) => ({ deny }));
  const samples = entries.flatMap((entry) => sampleOf(entry, prefix)).filter((tool) => isToolAllowed(tool, denials));
  // Each list is tried alone, since two patterns can have tools in common that neither's sample shows.
  const grants = levels.flatMap(({ allow, profile, alsoAllow }): ToolRules[] => [{ allow }, { profile, alsoAllow }]);
  return grants.every((grant) => samples.some((tool) => isToolAllowed(tool, [grant])));
}

/** The most general tool of the server that a policy's entry names. */
function sampleOf(entry: string, prefix: string): string[] {
  const [head = "", ...rest] = entry.trim().toLowerCase().split("*");
  if (head.startsWith(prefix)) return [[head, ...rest].join(ANYTHING)];
  return rest.length > 0 && prefix.startsWith(head) ? [[prefix, ...rest].join(ANYTHING)] : [];
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, HASH_CHARS);
}
