// The outside programs that an agent may start as children, or that work in its place.
import type { HarnessSettings } from "@switchyard/protocol";
import type { AgentConfig } from "../config.ts";
import { suggest } from "../diagnostics.ts";
import { resolvePath } from "../home.ts";
import { isWithin } from "../locations.ts";
import type { Path } from "../read/source.ts";
import type { AcpSection } from "../schema/acp.ts";
import type { ConfigFile } from "../schema/config.ts";
import type { Context } from "./context.ts";
import { locate } from "./levels.ts";
import type { Member } from "./roster.ts";
import { resolveProgram } from "./tool-values.ts";

/** Each expects its program on the PATH. None goes through a package runner, which would download it. */
const BUILT_IN: readonly HarnessSettings[] = [
  { name: "claude", command: "claude-agent-acp", args: [], env: {} },
  { name: "codex", command: "codex-acp", args: [], env: {} },
  { name: "gemini", command: "gemini", args: ["--acp"], env: {} },
  { name: "opencode", command: "opencode", args: ["acp"], env: {} },
];

const HARNESS_NAME = /^[a-z\d][\w-]{0,63}$/;

type Known = ReadonlyMap<string, HarnessSettings>;
export type Harnesses = Pick<AgentConfig, "harnesses" | "harness">;

export function harnessResolver(file: ConfigFile, context: Context): (member: Member) => Harnesses {
  const { source } = context;
  const { acp = {}, agents: { defaults = {} } = {} } = file;
  const known = resolveKnown(acp, context);
  const shared = choose(acp.allowedAgents ?? [], ["acp", "allowedAgents"], known, context);
  const [preferred] = choose(acp.defaultAgent ? [acp.defaultAgent] : [], ["acp", "defaultAgent"], known, context);

  function allowedFor({ section }: Member): HarnessSettings[] {
    const own = locate([defaults.subagents, section.subagents], "allowHarnesses", source);
    const allowed = own ? choose(own.value, own.path, known, context) : shared;
    if (acp.enabled === false) return [];
    return allowed.toSorted((one, other) => Number(other === preferred) - Number(one === preferred));
  }

  function inPlaceOf(member: Member): Harnesses["harness"] {
    const runtimes = [defaults.runtime, member.section.runtime];
    const type = locate(runtimes, "type", source);
    if (type?.value !== "acp") {
      const unused = member.section.runtime?.acp;
      if (unused) source.warn(source.pathOf(unused), "This has no effect without type: acp.", "Add that beside it.");
      return undefined;
    }
    if (acp.enabled === false) {
      source.error(type.path, "This agent needs a harness, and acp.enabled is false.", "Remove one of the two.");
    }
    const options = runtimes.map((runtime) => runtime?.acp);
    const named = locate(options, "agent", source);
    const harness = named ? known.get(named.value.toLowerCase()) : preferred;
    if (harness) return { ...harness, cwd: resolveFolder(locate(options, "cwd", source), member, context) };
    if (named) source.error(named.path, `There is no harness "${named.value}".`, remedyFor(named.value, known));
    else source.error(type.path, "No harness is named.", "Add acp: { agent: claude } beside it, or acp.defaultAgent.");
    return undefined;
  }

  return (member) => ({ harnesses: allowedFor(member), harness: inPlaceOf(member) });
}

function resolveKnown(acp: AcpSection, context: Context): Known {
  const { source } = context;
  const known = new Map(BUILT_IN.map((harness) => [harness.name, harness]));
  const declared = new Set<string>();
  for (const [written, section] of Object.entries(acp.harnesses ?? {})) {
    const name = written.toLowerCase();
    const path = source.pathOf(section);
    if (!HARNESS_NAME.test(name)) {
      source.error(path, "This name cannot be used.", "Use up to 64 letters, digits, dashes and underscores.");
    } else if (declared.has(name)) {
      source.error(path, "Another harness has this name in another letter case.", "Give each its own name.");
    }
    declared.add(name);

    const builtIn = known.get(name);
    // The built-in arguments belong to the built-in command.
    const program = section.command
      ? section
      : { ...section, command: builtIn?.command, args: section.args ?? builtIn?.args };
    if (!program.command) source.error([...path, "command"], "This key is required.", "Name the program to start.");
    known.set(name, { name, ...resolveProgram(program, path, undefined, context) });
  }
  return known;
}

/** A list from OpenClaw may name harnesses that are not built in here, so an unknown name is only left out. */
function choose(names: string[], path: Path, known: Known, { source }: Context): HarnessSettings[] {
  const chosen = new Set<HarnessSettings>();
  for (const name of names) {
    const harness = known.get(name.toLowerCase());
    if (harness) chosen.add(harness);
    else source.warn(path, `There is no harness "${name}", so it is left out.`, remedyFor(name, known));
  }
  return [...chosen];
}

function remedyFor(name: string, known: Known): string {
  return `${suggest(name, [...known.keys()])} Others are declared under acp.harnesses.`;
}

function resolveFolder(
  cwd: { value: string; path: Path } | undefined,
  { id, workspace }: Member,
  { source, env }: Context,
): string | undefined {
  if (!cwd) return undefined;
  const folder = resolvePath(cwd.value, workspace.location, env);
  if (!isWithin(folder, workspace.location)) {
    const remedy = "Name a folder within it, or make this folder the agent's workspace.";
    source.error(cwd.path, `This folder lies outside the workspace of "${id}".`, remedy);
  }
  return folder;
}
