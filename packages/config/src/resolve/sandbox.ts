// What an agent's sandboxed commands can reach.
import { isAbsolute } from "node:path";
import type { SandboxSettings } from "@switchyard/protocol";
import { resolvePath } from "../home.ts";
import { ancestorsOf, realLocation } from "../locations.ts";
import type { Path, Source } from "../read/source.ts";
import type { SandboxSection } from "../schema/shell.ts";
import type { Context } from "./context.ts";
import { type Levels, locate, settingOf } from "./levels.ts";
import type { Roster } from "./roster.ts";

type Bind = SandboxSettings["binds"][number];

/** A place that no bind may expose. */
interface Guarded {
  /** With links followed. */
  location: string;
  label: string;
  /** The agent that sees it anyway. */
  openTo?: string;
}

/** By location: the guarded places that are there, and those that are there or further in. */
interface Guards {
  at: Map<string, Guarded[]>;
  within: Map<string, Guarded[]>;
}

export function sandboxResolver(
  roster: Roster,
  context: Context,
): (agentId: string, levels: Levels<SandboxSection>) => SandboxSettings {
  const { source } = context;
  let guards: Guards | undefined;

  return (agentId, levels) => {
    const { value: written = [], path = [] } = locate(levels, "binds", source) ?? {};
    const binds = written.flatMap((entry, index) => {
      const bind = readBind(entry, [...path, index], context);
      if (!bind) return [];
      guards ??= indexGuarded(listGuarded(roster, context));
      const exposure = findExposure(realLocation(bind.path), agentId, guards);
      if (exposure) source.reject([...path, index], `This path ${exposure}.`, "Bind a folder that lies apart from it.");
      return [bind];
    });
    return {
      mode: resolveMode(levels, source),
      network: levels.map(networkOf).findLast((network) => network !== undefined) ?? false,
      workspaceAccess: settingOf(levels, "workspaceAccess") ?? "rw",
      binds,
    };
  };
}

function resolveMode(levels: Levels<SandboxSection>, source: Source): SandboxSettings["mode"] {
  const { value: mode = "auto", path = [] } = locate(levels, "mode", source) ?? {};
  if (typeof mode === "boolean") return mode ? "all" : "off";
  if (mode !== "non-main") return mode;
  source.warn(path, "The main session is sandboxed like any other, so non-main counts as all.", "Write all.");
  return "all";
}

function networkOf(level: SandboxSection | undefined): boolean | undefined {
  const named = level?.docker?.network;
  return level?.network ?? (named === undefined ? undefined : !/^(none|false|off|no)$/i.test(named));
}

function readBind(entry: string, at: Path, { source, home, env }: Context): Bind | undefined {
  const path = entry.replace(/:r[ow]$/i, "");
  if (!path.includes(":") && (isAbsolute(path) || /^~($|\/)/.test(path))) {
    return { path: resolvePath(path, home, env), isWritable: /:rw$/i.test(entry) };
  }
  const remedy = "Write /path to read it, or /path:rw to write too. Commands see it at the same place.";
  source.error(at, "This is not one absolute path with an optional :ro or :rw.", remedy);
  return undefined;
}

function listGuarded({ members }: Roster, { home, source }: Context): Guarded[] {
  const folders = [...members.values()].flatMap(({ id, workspace, agentDir }): Guarded[] => [
    { location: workspace.location, label: `the workspace of "${id}"`, openTo: id },
    { location: agentDir.location, label: `the agentDir of "${id}", with its keys` },
  ]);
  return [
    { location: home, label: "the gateway's home, with every key and conversation" },
    { location: source.file, label: "this configuration file" },
    ...folders,
  ].map((guarded) => ({ ...guarded, location: realLocation(guarded.location) }));
}

function indexGuarded(places: Guarded[]): Guards {
  const guards: Guards = { at: new Map(), within: new Map() };
  function add(index: Map<string, Guarded[]>, location: string, place: Guarded): void {
    const listed = index.get(location) ?? [];
    listed.push(place);
    index.set(location, listed);
  }
  for (const place of places) {
    add(guards.at, place.location, place);
    for (const ancestor of ancestorsOf(place.location)) add(guards.within, ancestor, place);
  }
  return guards;
}

function findExposure(location: string, agentId: string, { at, within }: Guards): string | undefined {
  const isClosed = ({ openTo }: Guarded): boolean => openTo !== agentId;
  const held = within.get(location)?.find(isClosed);
  if (held) return `${held.location === location ? "is" : "holds"} ${held.label}`;
  const around = ancestorsOf(location)
    .flatMap((ancestor) => at.get(ancestor) ?? [])
    .find(isClosed);
  return around && `lies inside ${around.label}`;
}
