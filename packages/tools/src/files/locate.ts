// The one way from a path that a model wrote to a file. It follows every link, then applies the rules.
import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { Audience } from "@switchyard/protocol";
import * as z from "zod";
import {
  type Intent,
  isGitData,
  isShared,
  memoryEntries,
  OWNER_ENTRIES,
  refusal,
  resultsFolder,
  standingInstructions,
} from "./audience.ts";
import { covers, coversAnySpelling, ownershipInWords, type TaskLimits, withoutFolder } from "./limits.ts";

export interface FileContext {
  /** Absolute. */
  workspace: string;
  audience: Audience;
  limits?: TaskLimits;
  signal: AbortSignal;
  /** A longer result is clipped, so a tool that can page stays below it. */
  maxResultChars: number;
}

export type FileScope = Pick<FileContext, "workspace" | "audience" | "limits">;

export interface Location {
  /** Absolute and free of links. The file need not exist. */
  realPath: string;
  /** The paths within the workspace that lead here. An audience needs the right to each. */
  names: string[];
}

const MAX_LINKS = 40;

export const pathSchema = z.string().min(1).max(1024).describe("Relative to the workspace");

/** Throws a `ToolError` unless the path is in the working folder, and both the audience and the task may use it. */
export function locateFor(scope: FileScope, path: string, intent: Intent): Location {
  const location = scope.limits?.folder ? locateInFolder(scope, path, intent) : locate(scope.workspace, path);
  const reason =
    refusalAt(location, scope.audience, intent) ?? (intent === "change" ? changeRefusal(scope, location) : undefined);
  if (reason) throw new ToolError(`Cannot ${intent} ${path}: ${reason}`);
  return location;
}

/** The real path that a run's relative paths start from. */
export function baseOf({ workspace, limits }: FileScope): string {
  return locate(workspace, limits?.folder ?? "").realPath;
}

/** The scope in which paths start from the workspace, whatever the working folder. */
export function wholeWorkspace({ workspace, audience, limits }: FileScope): FileScope {
  return { workspace, audience, limits: withoutFolder(limits) };
}

/** A name within the workspace, as the run must write it. */
export function nameInFolder(scope: FileScope, name: string): string {
  if (!scope.limits?.folder) return name;
  return relative(baseOf(scope), resolve(locate(scope.workspace, "").realPath, name)).replaceAll(sep, "/");
}

function locateInFolder(scope: FileScope, path: string, intent: Intent): Location {
  const { workspace, audience } = scope;
  const base = baseOf(scope);
  const asked = resolve(base, path);
  const realPath = followLinks(asked) ?? asked;
  const isClippedResult = (): boolean => dirname(realPath) === followLinks(join(workspace, resultsFolder(audience)));
  const isReachable = nameWithin(base, realPath) !== undefined || (intent === "read" && isClippedResult());
  if (isReachable && !meansHome(path)) return locate(workspace, asked);
  throw new ToolError(`${path} leads outside this task's working folder. Use a path inside it, such as notes/plan.md.`);
}

function changeRefusal(scope: FileScope, location: Location): string | undefined {
  if (!location.names.some(isGitData)) return contractRefusal(scope, location);
  return "git runs the programs that .git names, so file tools change nothing there. Use a git command.";
}

function contractRefusal(scope: FileScope, { realPath, names }: Location): string | undefined {
  const { workspace, audience, limits = {} } = scope;
  const { ownedPaths, forbiddenPaths = [], keepsMemory } = limits;
  if (!ownedPaths && forbiddenPaths.length === 0 && !keepsMemory) return undefined;
  const [root, base] = [followLinks(workspace) ?? workspace, baseOf(scope)];
  const spellings = names.map((name) => join(root, name));
  const isUnder = (banned: string): boolean =>
    [banned, followLinks(banned) ?? banned].some((top) => spellings.some((path) => coversAnySpelling(top, path)));

  // An owned link gives no right to its target, or a task could widen its own share.
  if (ownedPaths && !ownedPaths.some((entry) => covers(join(base, entry), realPath))) {
    return `it is outside the task's owned paths. ${ownershipInWords(limits)}`;
  }
  const forbidden = forbiddenPaths.find((entry) => isUnder(join(base, entry)));
  if (forbidden !== undefined) return `the task forbids changes to ${forbidden || "."}. ${ownershipInWords(limits)}`;
  if (keepsMemory && memoryEntries(audience).some((entry) => isUnder(join(root, entry)))) {
    return "this task may not change memory. Put what should be remembered in your answer.";
  }
  if (keepsMemory && standingInstructions(limits).some((entry) => isUnder(join(root, entry)))) {
    return "this task may not change the agent's instructions, unless its ownedPaths name them.";
  }
  return undefined;
}

function meansHome(path: string): boolean {
  return path === "~" || path.startsWith("~/");
}

export function refusalAt({ names }: Location, audience: Audience, intent: Intent): string | undefined {
  return names.map((name) => refusal(name, audience, intent)).find((reason) => reason !== undefined);
}

/** Throws a `ToolError` unless the path is in the workspace. */
export function locate(workspace: string, path: string): Location {
  if (path.includes("\0")) throw new ToolError("The path has a NUL character. Leave it out.");
  const root = followLinks(workspace) ?? workspace;
  const asked = resolve(root, path);
  const realPath = followLinks(asked);
  if (!realPath) throw new ToolError(`${path} is a link that leads in a circle. Use another path.`);

  const realName = nameWithin(root, realPath);
  if (realName === undefined || meansHome(path)) {
    throw new ToolError(`${path} leads outside the workspace. Use a path inside it, such as notes/plan.md.`);
  }
  const askedName = nameWithin(root, asked) ?? nameWithin(workspace, asked) ?? realName;
  const linkedNames = isShared(realName) ? ownerNamesOf(root, realPath) : [];
  return { realPath, names: [askedName, realName, ...linkedNames] };
}

/** The real paths that the owner's entries lead to, where those are links. */
export function ownerLinkTargets(workspace: string): string[] {
  return OWNER_ENTRIES.map((entry) => join(workspace, entry))
    .filter(linkTarget)
    .flatMap((link) => followLinks(link) ?? []);
}

/** When AGENTS.md is a link to CLAUDE.md, the rules of the first must hold for the second. */
function ownerNamesOf(root: string, realPath: string): string[] {
  return OWNER_ENTRIES.flatMap((entry) => {
    const link = join(root, entry);
    const target = linkTarget(link) && followLinks(link);
    if (!target || !nameWithin(root, target)) return [];
    const rest = nameWithin(target, realPath);
    if (rest === undefined) return [];
    return rest === "" ? [entry] : [`${entry}/${rest}`];
  });
}

/** With forward slashes; empty for the folder itself, and undefined outside it. */
function nameWithin(folder: string, path: string): string | undefined {
  const name = relative(folder, path);
  const segments = name.split(sep);
  return segments[0] === ".." || isAbsolute(name) ? undefined : segments.join("/");
}

/** Like `realpath`, but also for what does not exist yet, dangling links included. Undefined for a loop. */
function followLinks(start: string): string | undefined {
  let linksLeft = MAX_LINKS;
  const follow = (path: string): string | undefined => {
    try {
      return realpathSync.native(path);
    } catch {
      // The cause shows again when the file is opened, which happens only inside the workspace.
      const parent = follow(dirname(path));
      if (parent === undefined) return undefined;
      const entry = join(parent, basename(path));
      const target = linkTarget(entry);
      if (target === undefined) return entry;
      linksLeft -= 1;
      return linksLeft < 0 ? undefined : follow(resolve(parent, target));
    }
  };
  return follow(start);
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
