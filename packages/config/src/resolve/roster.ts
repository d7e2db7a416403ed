// Which agents there are, which is the default, and where their folders lie.
import { join } from "node:path";
import { ANY, normalizeId } from "@switchyard/routing";
import { suggest } from "../diagnostics.ts";
import { resolvePath } from "../home.ts";
import { formatPath, type Path, type Source } from "../read/source.ts";
import type { AgentSection, AgentsSection } from "../schema/agents.ts";
import type { Context } from "./context.ts";

interface Declared {
  id: string;
  section: AgentSection;
  path: Path;
}

export interface Folder {
  /** Absolute. */
  location: string;
  /** The key that sets it. Absent for a default. */
  setAt?: Path;
}

export interface Member extends Declared {
  workspace: Folder;
  agentDir: Folder;
}

export interface Roster {
  members: ReadonlyMap<string, Member>;
  defaultAgentId: string;
}

export function resolveRoster(agents: AgentsSection, { source, home, env }: Context): Roster {
  const declared = declareAgents(agents, source);
  const defaultAgentId = chooseDefault(declared, source);

  function folder(owner: { workspace?: string; agentDir?: string }, key: "workspace" | "agentDir"): Folder | undefined {
    const written = owner[key];
    if (written === undefined) return undefined;
    return { location: resolvePath(written, home, env), setAt: [...source.pathOf(owner), key] };
  }

  const members = new Map<string, Member>();
  for (const agent of declared) {
    const { id, section } = agent;
    const inherited = id === defaultAgentId ? folder(agents.defaults ?? {}, "workspace") : undefined;
    members.set(id, {
      ...agent,
      workspace: folder(section, "workspace") ?? inherited ?? { location: join(home, "agents", id, "workspace") },
      agentDir: folder(section, "agentDir") ?? { location: join(home, "agents", id, "agent") },
    });
  }
  return { members, defaultAgentId };
}

/** The agent that a key names. It is an error if there is none. */
export function resolveAgentId(name: string, path: Path, roster: Roster, source: Source): string {
  const id = normalizeId(name);
  if (!roster.members.has(id)) source.error(path, `There is no agent "${name}".`, unknownAgentRemedy(id, roster));
  return id;
}

export function unknownAgentRemedy(id: string, { members }: Roster): string {
  return `${suggest(id, [...members.keys()])} New agents are declared under agents.list.`;
}

/** A list of agents that takes `*`. */
export function resolveAgentIds(names: string[], path: Path, { members }: Roster, source: Source): string[] {
  return names.map((name, index) => {
    if (name === ANY) return ANY;
    const id = normalizeId(name);
    if (!members.has(id)) {
      source.warn([...path, index], `There is no agent "${name}".`, suggest(id, [...members.keys()]));
    }
    return id;
  });
}

function declareAgents({ list = [], entries = {} }: AgentsSection, source: Source): Declared[] {
  const keyed = Object.entries(entries);
  if (keyed.length > 0 && list.length > 0) {
    source.warn(["agents", "list"], "This list is ignored, because agents.entries is set.", "Keep one of the two.");
  }
  const written = keyed.length > 0 ? keyed : list.map((agent): [string, AgentSection] => [agent.id, agent]);

  const declared = new Map<string, Declared>();
  for (const [name, section] of written) {
    const id = normalizeId(name);
    const path = source.pathOf(section);
    const earlier = declared.get(id);
    if (!id) {
      source.error(path, "The id has no letter from a to z and no digit.", "Choose an id such as support or team-2.");
    } else if (earlier) {
      source.error(
        path,
        `The id "${id}" is already taken by ${formatPath(earlier.path)}.`,
        "Give each agent its own id.",
      );
    } else {
      declared.set(id, { id, section, path });
    }
  }
  return declared.size > 0 ? [...declared.values()] : [{ id: "main", section: {}, path: ["agents"] }];
}

function chooseDefault(agents: Declared[], source: Source): string {
  const [marked, ...others] = agents.filter((agent) => agent.section.default);
  for (const other of others) {
    source.error([...other.path, "default"], `"${marked?.id}" is already the default agent.`, "Mark only one agent.");
  }
  const [first] = agents;
  if (!marked && first && agents.length > 1) {
    const remedy = "Set default: true on the agent that takes the messages which no binding matches.";
    source.error(first.path.slice(0, -1), "There are several agents, and none is the default.", remedy);
  }
  return (marked ?? first)?.id ?? "main";
}
