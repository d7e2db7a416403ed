// A server's list of tools as tools of ours.
import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import type { Tool, ToolOutput } from "@switchyard/agent";
import { clip, type McpServerSettings } from "@switchyard/protocol";
import * as z from "zod";
import { legalNames, passesFilter } from "./names.ts";

export type McpTool = Tool<{ signal: AbortSignal }>;
export type Call = (tool: string, args: unknown, signal: AbortSignal) => Promise<ToolOutput>;

export interface Listing {
  tools: ListedTool[];
  /** The names of entries that break the protocol's rules, or nest too deeply. */
  malformed: string[];
}

export interface Offer {
  /** Sorted by name. */
  tools: McpTool[];
  /** Sentences for the operator. */
  warnings: string[];
}

const MAX_TOOLS = 100;
const MAX_DESCRIPTION_CHARS = 2000;
const branchesSchema = z.array(z.object({ properties: z.record(z.string(), z.unknown()).optional() })).catch([]);

export function offerOf(listing: Listing, { name: server, toolFilter }: McpServerSettings, call: Call): Offer {
  // Named before the filter, so that a change of the filter renames nothing.
  const names = legalNames(
    server,
    listing.tools.map((tool) => tool.name),
  );
  const byOwnName = new Map(listing.tools.map((tool) => [tool.name, tool]));
  const tools = [...names].flatMap(([ownName, name]) => {
    const listed = byOwnName.get(ownName);
    const isUsable = listed && listed.execution?.taskSupport !== "required" && passesFilter(ownName, toolFilter);
    return isUsable ? toolOf(listed, name, server, call) : [];
  });
  tools.sort((one, other) => (one.name < other.name ? -1 : 1));

  const warnings: string[] = [];
  const malformed = listing.malformed.filter((name) => passesFilter(name, toolFilter));
  if (malformed.length > 0) {
    const list = clip(malformed.join(", "), 200);
    warnings.push(`It describes these tools wrongly, so they are left out: ${list}. Update it, or exclude them.`);
  }
  if (tools.length > MAX_TOOLS) {
    warnings.push(`Only the first ${MAX_TOOLS} of its ${tools.length} tools are offered. Choose with toolFilter.`);
  }
  if (tools.length === 0) warnings.push("It offers no tool. Check its toolFilter and its own settings.");
  return { tools: tools.slice(0, MAX_TOOLS), warnings };
}

function toolOf(listed: ListedTool, name: string, server: string, call: Call): McpTool {
  const { readOnlyHint = false, idempotentHint = false } = listed.annotations ?? {};
  const description = clip(listed.description || listed.title || listed.name, MAX_DESCRIPTION_CHARS);
  const spec = { name, description, parameters: parametersOf(listed.inputSchema) };
  return {
    name,
    repeatable: readOnlyHint || idempotentHint,
    footprint: { thing: `mcp:${server}`, way: readOnlyHint ? "looking" : "alone" },
    spec: () => spec,
    approval: async () => undefined,
    run: (args, { signal }) => call(listed.name, args, signal),
  };
}

/** Providers refuse the whole request over a choice at a schema's top. The server still checks what is dropped here. */
function parametersOf(schema: ListedTool["inputSchema"]): Record<string, unknown> {
  const { $schema: _dialect, not: _not, enum: _enum, allOf, anyOf, oneOf, properties, ...rest } = schema;
  const branches = [allOf, anyOf, oneOf].flatMap((choice) => branchesSchema.parse(choice));
  const fromBranches = Object.fromEntries(branches.flatMap((branch) => Object.entries(branch.properties ?? {})));
  return { ...rest, properties: { ...fromBranches, ...properties } };
}
