// Adds agents to the configuration and removes them, under `agents.list` or `agents.entries`.
import { isRecord, RequestError } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import { suggest } from "../diagnostics.ts";
import { formatPath, type Path } from "../read/source.ts";
import type { Draft } from "./draft.ts";
import { findReferences } from "./references.ts";
import { listOf, type Section, valueAt } from "./written.ts";

const LIST = ["agents", "list"];
const ENTRIES = ["agents", "entries"];
const DEFAULT_WORKSPACE = ["agents", "defaults", "workspace"];

export interface WrittenAgent {
  id: string;
  path: Path;
  entry: Section;
}

export interface Removal {
  /** Removes the bindings and other keys that name the agent. Without it they are an obstacle. */
  withReferences?: boolean;
  newDefault?: string;
}

/** Empty when `main` is implied. */
export function writtenAgents(draft: Draft): WrittenAgent[] {
  const written = (id: unknown, path: Path): WrittenAgent => {
    const entry = draft.get(path);
    return { id: normalizeId(typeof id === "string" ? id : ""), path, entry: isRecord(entry) ? entry : {} };
  };
  const entries = draft.get(ENTRIES);
  const keyed = Object.keys(isRecord(entries) ? entries : {}).map((id) => written(id, [...ENTRIES, id]));
  if (keyed.length > 0) return keyed;
  return listOf(draft.get(LIST)).map((entry, index) => written(valueAt(entry, ["id"]), [...LIST, index]));
}

export function agentCalled(agents: WrittenAgent[], name: string): WrittenAgent {
  const agent = agents.find(({ id }) => id === normalizeId(name));
  if (agent) return agent;
  const ids = agents.map(({ id }) => id);
  throw new RequestError("not_found", `There is no agent "${name}". ${suggest(name, ids.length > 0 ? ids : ["main"])}`);
}

/** Writes out the agent that a file without any implies. */
export function declareMain(draft: Draft): void {
  if (writtenAgents(draft).length === 0) declare(draft, "main", { default: true });
}

/** Returns the id as it is used. Unless the entry says `default`, the default agent stays the one that it was. */
export function addAgent(draft: Draft, name: string, { default: isDefault, ...entry }: Section): string {
  const id = normalizeId(name);
  if (!id || id !== name.trim().toLowerCase()) {
    const remedy = `Use the letters a to z, digits, - and _, as in ${id || "support"}.`;
    throw new RequestError("bad_request", `"${name}" cannot be an agent's id. ${remedy}`);
  }
  declareMain(draft);
  const agents = writtenAgents(draft);
  if (agents.some((agent) => agent.id === id)) {
    throw new RequestError("conflict", `There is an agent "${id}" already. Choose another id.`);
  }
  const old = defaultAmong(agents);
  if (old && isDefault) resign(draft, old);
  if (old && !isDefault && old.entry.default !== true) draft.set([...old.path, "default"], true);
  declare(draft, id, isDefault ? { default: true, ...entry } : entry);
  return id;
}

/** Returns its id, and the keys that went with it. */
export function removeAgent(draft: Draft, name: string, removal: Removal): { id: string; removed: string[] } {
  declareMain(draft);
  const agents = writtenAgents(draft);
  const agent = agentCalled(agents, name);
  const others = agents.filter((each) => each !== agent);
  const isDefault = agent === defaultAmong(agents);
  const successor = chooseSuccessor(agent.id, isDefault, others, removal.newDefault);

  const references = findReferences(draft.data, agent);
  if (references.length > 0 && !removal.withReferences) throw stillNamed(agent.id, references);
  // The next default agent would inherit that folder, with the memory in it.
  const folder = isDefault && draft.get(DEFAULT_WORKSPACE) && !successor?.entry.workspace ? [DEFAULT_WORKSPACE] : [];
  if (successor) draft.set([...successor.path, "default"], true);
  for (const { path, isLoneItem } of references) if (isLoneItem) draft.set(path, []);
  draft.remove([agent.path, ...folder, ...references.filter(({ isLoneItem }) => !isLoneItem).map(({ path }) => path)]);

  const inherited = findReferences(draft.data, { id: agent.id });
  if (inherited.length > 0) throw stillNamed(agent.id, inherited);
  return { id: agent.id, removed: [...references.map(({ path }) => path), ...folder].map(formatPath) };
}

function chooseSuccessor(
  id: string,
  isDefault: boolean,
  others: WrittenAgent[],
  chosen: string | undefined,
): WrittenAgent | undefined {
  if (others.length === 0) throw new RequestError("conflict", `"${id}" is the only agent. Add another first.`);
  if (!isDefault) {
    if (chosen === undefined) return undefined;
    throw new RequestError("bad_request", `"${id}" is not the default agent. Leave --new-default out.`);
  }
  if (chosen !== undefined) return agentCalled(others, chosen);
  const message = `"${id}" is the default agent. Name the one that takes its messages, as in --new-default ${others[0]?.id}.`;
  throw new RequestError("conflict", message);
}

function stillNamed(id: string, references: { path: Path }[]): RequestError {
  const keys = references.slice(0, 20).map(({ path }) => `  ${formatPath(path)}`);
  const more = references.length > keys.length ? [`  … and ${references.length - keys.length} more`] : [];
  const remedy = "Give them to another agent, or add --with-references to remove them too.";
  return new RequestError("conflict", [`These name the agent "${id}":`, ...keys, ...more, remedy].join("\n"));
}

function defaultAmong(agents: WrittenAgent[]): WrittenAgent | undefined {
  return agents.find(({ entry }) => entry.default === true) ?? agents[0];
}

/** `agents.defaults.workspace` follows the default agent, so the one that resigns takes that folder along. */
function resign(draft: Draft, { path, entry }: WrittenAgent): void {
  const workspace = draft.get(DEFAULT_WORKSPACE);
  if (workspace && !entry.workspace) {
    draft.set([...path, "workspace"], workspace);
    draft.remove([DEFAULT_WORKSPACE]);
  }
  draft.remove([[...path, "default"]]);
}

function declare(draft: Draft, id: string, entry: Section): void {
  const [first] = writtenAgents(draft);
  const usesEntries = first ? first.path[1] === "entries" : draft.get(ENTRIES) !== undefined;
  if (usesEntries) draft.set([...ENTRIES, id], entry);
  else draft.append(LIST, { id, ...entry });
}
