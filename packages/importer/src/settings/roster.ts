// The agents as OpenClaw sees them: which there are, which is the default, and where their folders lie.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import { ImportError } from "../report.ts";
import type { SourceHome } from "../source/home.ts";
import { ensureSection, listAt, type Section, sectionAt, take, textAt, valueAt } from "../tree.ts";
import { move } from "./respell.ts";
import type { Secrets } from "./secrets.ts";

const MAIN = "main";

export interface SourceAgent {
  id: string;
  /** Its part of the settings. */
  section: Section;
  isDefault: boolean;
  workspace: string;
  agentDir: string;
}

/** Marks the default, and takes the folders out of the settings, so that each agent gets new ones in the home. */
export function settleRoster(settings: Section, source: SourceHome, secrets: Secrets): SourceAgent[] {
  const agents = ensureSection(settings, "agents");
  const defaults = ensureSection(agents, "defaults");
  const roster = declareAgents(settings, source);
  const defaultId = chooseDefault(agents, roster, source);
  const folder = (section: Section, key: string): string | undefined => {
    const written = textAt(take(section, key));
    return written && source.locate(secrets.fillIn(written));
  };

  const shared = folder(defaults, "workspace");
  const identity = take(settings, "identity");
  const settled = [...roster].map(([id, section]) => {
    const isDefault = id === defaultId;
    take(section, "default");
    if (isDefault) {
      Object.assign(section, { default: true }, identity ? { identity: section.identity ?? identity } : {});
    }
    keepName(section, settings);
    move(section, "memory.search", "memorySearch");
    const workspace = folder(section, "workspace") ?? usualWorkspace(source, id, isDefault, shared);
    return {
      id,
      section,
      isDefault,
      workspace,
      agentDir: folder(section, "agentDir") ?? source.path("agents", id, "agent"),
    };
  });
  shareOutHeartbeat(defaults, roster, defaultId);
  return settled;
}

function declareAgents(settings: Section, source: SourceHome): Map<string, Section> {
  const agents = sectionAt(settings, "agents");
  const entries = sectionAt(agents, "entries");
  const isKeyed = Object.keys(entries).length > 0;
  if (isKeyed && listAt(take(agents, "list")).length > 0) {
    source.findings.leave("agents.list", "OpenClaw ignores it too, because agents.entries is set.");
  }
  const list = listAt(agents, "list");
  const written = isKeyed ? Object.entries(entries) : list.map((agent) => [textAt(agent, "id") ?? "", agent] as const);

  const roster = new Map<string, Section>();
  for (const [name, section] of written) {
    const id = normalizeId(name);
    if (!id || roster.has(id) || !isRecord(section)) {
      throw new ImportError(
        `The agent "${name}" needs an id of its own and an object of settings. Correct it in OpenClaw.`,
      );
    }
    roster.set(id, section);
  }

  // Without a roster every agent that a binding names exists, and main always does.
  const bound = listAt(settings, "bindings").map((binding) => normalizeId(textAt(binding, "agentId") ?? ""));
  const implied = roster.size === 0 ? [MAIN, ...bound] : bound.filter((id) => id === MAIN);
  for (const id of new Set(implied)) {
    if (!id || roster.has(id)) continue;
    const section: Section = isKeyed ? {} : { id };
    roster.set(id, section);
    if (isKeyed) entries[id] = section;
    else list.push(section);
  }
  if (!isKeyed) agents.list = list;
  return roster;
}

function chooseDefault(agents: Section, roster: Map<string, Section>, source: SourceHome): string {
  const ids = [...roster.keys()];
  const isExplicit = take(agents, "ownership") === "explicit";
  const system = normalizeId(textAt(take(sectionAt(agents, "defaults"), "systemAgent"), "agentId") ?? "");
  const marked = ids.find((id) => roster.get(id)?.default === true);
  const chosen = (isExplicit ? [system, marked] : [marked, system]).find((id) => id && roster.has(id));
  const [first = MAIN] = ids;
  if (!chosen && ids.length > 1) {
    const reason = `None was the default, so the first, "${first}", answers the messages that no binding matches.`;
    source.findings.warn("agents", reason);
  }
  return chosen ?? first;
}

function usualWorkspace(source: SourceHome, id: string, isDefault: boolean, shared: string | undefined): string {
  if (isDefault && shared) return shared;
  const current = source.path(isDefault ? "workspace" : `workspace-${id}`);
  const oldest = source.path("..", isDefault ? "clawd" : `clawd-${id}`);
  return [...(shared ? [join(shared, id)] : []), current, oldest].find(existsSync) ?? current;
}

/** In OpenClaw an agent's name counts as a mention, unless patterns are set. */
function keepName(agent: Section, settings: Section): void {
  const name = textAt(agent, "identity", "name");
  if (!name) return;
  const identity = sectionAt(agent, "identity");
  take(identity, "name");
  if (Object.keys(identity).length === 0) take(agent, "identity");
  agent.name ??= name;
  if (valueAt(settings, "messages", "groupChat", "mentionPatterns")) return;
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  ensureSection(agent, "groupChat").mentionPatterns ??= [`(?<!\\w)${escaped}(?!\\w)`];
}

/** There the general heartbeat serves one agent, or those with one of their own. Here it would serve them all. */
function shareOutHeartbeat(defaults: Section, roster: Map<string, Section>, defaultId: string): void {
  const { agentId, ...general } = sectionAt(take(defaults, "heartbeat"));
  if (Object.keys(general).length === 0) return;
  const withOwn = [...roster.values()].filter((agent) => agent.heartbeat);
  const chosen = roster.get(normalizeId(textAt(agentId) ?? defaultId)) ?? {};
  for (const agent of withOwn.length > 0 ? withOwn : [chosen]) {
    agent.heartbeat = { every: "30m", ...structuredClone(general), ...sectionAt(agent, "heartbeat") };
  }
}
