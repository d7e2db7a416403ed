// The folder that a sandboxed command works in, as its audience and its task may see and change it.
import { type Dirent, mkdirSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { Audience } from "@switchyard/protocol";
import { privateFolder } from "../files/audience.ts";
import { bind, ContractMounts } from "./contract-mounts.ts";
import { type Access, AUDIENCE_ROOTS, Guarded, trace } from "./guarded.ts";
import { isWithin, realPathOf } from "./paths.ts";

export interface WorkingRoot {
  /** The workspace's real path. */
  path: string;
  audience: Audience;
  /** A real path within the workspace. Nothing outside it is mounted. */
  folder?: string;
  /** Everything, or only these paths, which need not exist. The audience's rules still narrow either. */
  writable: "all" | readonly string[];
  /** Read-only even within a writable path. Like those, they are relative to the workspace. */
  forbidden?: readonly string[];
}

export interface Mounts {
  args: string[];
  finish: () => string[];
}

export function rootMounts(working: WorkingRoot): Mounts {
  const { path: root, audience, folder } = working;
  for (const name of [...AUDIENCE_ROOTS, privateFolder(audience)]) mkdirSync(join(root, name), { recursive: true });
  const contract = contractOf(working);
  const guarded = new Guarded(root, audience);
  const own = realPathWithin(root, privateFolder(audience));
  const finish = (): string[] => contract.finish();

  if (folder) {
    const access = own.some((path) => isWithin(path, folder)) ? "change" : guarded.accessTo(folder);
    if (access === "change") return { args: contract.ofFolder(folder), finish };
    if (access === "read") return { args: bind(folder, false), finish };
    throw new ToolError(`Cannot work in ${relative(root, folder)}: it holds other people's files. Use another folder.`);
  }

  const audienceRoots = AUDIENCE_ROOTS.flatMap((name) => realPathWithin(root, name));
  const sealed = audience.isOwner || contract.takesEntries(root) ? audienceRoots : [...audienceRoots, root];
  const args = [
    ...(audience.isOwner ? contract.ofFolder(root) : sharedPart(root, guarded, contract)),
    ...audienceRoots.flatMap((path) => ["--tmpfs", path]),
    ...own.flatMap((path) => contract.ofFolder(path)),
    ...sealed.flatMap((path) => ["--remount-ro", path]),
  ];
  return { args, finish };
}

/** A ban follows a link to its target, and pins the links on the way. Ownership follows none. */
function contractOf({ path: root, writable, forbidden = [] }: WorkingRoot): ContractMounts {
  const owned = writable === "all" ? [root] : writable.map((name) => resolve(root, name));
  const banned = forbidden.map((name) => trace(root, name)).flatMap(({ links, target }) => [...links, target]);
  const isInside = (path: string): boolean => isWithin(root, path);
  return new ContractMounts(root, owned.filter(isInside), banned.filter(isInside));
}

/** What anybody but the owner gets of the workspace, entry by entry. */
function sharedPart(root: string, guarded: Guarded, contract: ContractMounts): string[] {
  const mountsOf = (entry: Dirent): string[] => entryMounts(root, entry, guarded, contract);
  if (!contract.takesEntries(root)) {
    return ["--tmpfs", root, ...readdirSync(root, { withFileTypes: true }).flatMap(mountsOf)];
  }
  const accessTo = (path: string): Access => (guarded.accessTo(path) === "change" ? contract.accessTo(path) : "read");
  return contract.staged(root, accessTo, mountsOf, AUDIENCE_ROOTS);
}

function entryMounts(folder: string, entry: Dirent, guarded: Guarded, contract: ContractMounts): string[] {
  const path = join(folder, entry.name);
  const access = guarded.accessTo(path);
  if (access === "hidden") return [];
  if (access === "change" || entry.isSymbolicLink()) return contract.ofEntry(folder, entry);
  if (access === "read" || !entry.isDirectory()) return bind(path, false);
  const entries = readdirSync(path, { withFileTypes: true });
  const inner = entries.flatMap((child) => entryMounts(path, child, guarded, contract));
  return ["--tmpfs", path, ...inner, "--remount-ro", path];
}

/** Empty when it is missing, or leads outside. */
function realPathWithin(root: string, name: string): string[] {
  const path = realPathOf(resolve(root, name));
  return path !== undefined && isWithin(root, path) ? [path] : [];
}
