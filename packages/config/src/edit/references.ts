// Finds the keys that name an agent.
import { isRecord } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { Path } from "../read/source.ts";
import type { Section } from "./written.ts";

export interface Reference {
  /** What has to go with the agent. */
  path: Path;
  /** A list of one, written without brackets. It has to stay as an empty list, since an absent one may mean all. */
  isLoneItem: boolean;
}

// Places are written with a slash before each key, and # for a position in a list.
/** The whole item goes: without its agent it would be invalid, or fall to the default agent. */
const ITEM = /^\/(bindings\/#\/agentId|workflows\/rules\/#\/agent|hooks\/mappings\/#\/(agentId|assignee))$/;
const KEY = /^\/(kanban\/triageAgent|channels\/.*\/topics\/[^/]+\/agentId)$/;
const LIST =
  /^\/(agents\/.*\/subagents\/allowAgents|tools\/agentToAgent\/allow|hooks\/allowedAgentIds|mcp\/servers\/.+\/agents|plugins\/.*\/config\/agents)(\/#)?$/;

/** Those inside the agent's own entry, at `path`, do not count. */
export function findReferences(data: Section, agent: { id: string; path?: Path }): Reference[] {
  const found = new Map<string, Reference>();
  const own = JSON.stringify(agent.path);
  function visit(value: unknown, path: Path, place: string): void {
    if (path.length === agent.path?.length && JSON.stringify(path) === own) return;
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(item, [...path, index], `${place}/#`);
    } else if (isRecord(value)) {
      for (const [key, item] of Object.entries(value)) visit(item, [...path, key], `${place}/${key}`);
    } else if (typeof value === "string" && normalizeId(value) === agent.id) {
      const reference = referenceAt(path, place);
      if (reference) found.set(JSON.stringify(reference.path), reference);
    }
  }
  visit(data, [], "");
  return [...found.values()];
}

function referenceAt(path: Path, place: string): Reference | undefined {
  if (ITEM.test(place)) return { path: path.slice(0, -1), isLoneItem: false };
  if (KEY.test(place)) return { path, isLoneItem: false };
  return LIST.test(place) ? { path, isLoneItem: !place.endsWith("#") } : undefined;
}
