// Owned and forbidden paths as mounts. Every path here is absolute, and no link is followed to make a mount.
import { type Dirent, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { covers, coversAnySpelling } from "../files/limits.ts";
import type { Access } from "./guarded.ts";
import { Stage } from "./stage.ts";

export function bind(path: string, isWritable: boolean): string[] {
  return [isWritable ? "--bind-try" : "--ro-bind-try", path, path];
}

export class ContractMounts {
  readonly #workspace: string;
  readonly #owned: readonly string[];
  readonly #forbidden: readonly string[];
  readonly #endings: (() => string[])[] = [];

  constructor(workspace: string, owned: readonly string[], forbidden: readonly string[]) {
    this.#workspace = workspace;
    this.#owned = owned;
    this.#forbidden = forbidden;
  }

  /** The path need not exist. */
  accessTo(path: string): Access {
    if (this.#forbidden.some((entry) => coversAnySpelling(entry, path))) return "read";
    if (this.#isOwned(path))
      return this.#forbidden.some((entry) => coversAnySpelling(path, entry)) ? "mixed" : "change";
    return this.#owned.some((entry) => covers(path, entry)) ? "mixed" : "read";
  }

  /** Whether a command may add, replace or remove any name in the folder itself. */
  takesEntries(folder: string): boolean {
    if (this.accessTo(folder) === "read") return false;
    return this.#isOwned(folder) || stepsTowards(this.#owned, folder).some((step) => !step?.isDirectory());
  }

  ofFolder(folder: string): string[] {
    const access = this.accessTo(folder);
    if (access !== "mixed") return bind(folder, access === "change");
    const isOwned = this.#isOwned(folder);
    const needsStage = isOwned
      ? stepsTowards(this.#forbidden, folder).some((step) => !step || step.isSymbolicLink())
      : this.takesEntries(folder);
    if (needsStage)
      return this.staged(
        folder,
        (path) => this.accessTo(path),
        (entry) => this.ofEntry(folder, entry),
      );

    const differs = (entry: Dirent): boolean =>
      !entry.isSymbolicLink() && this.accessTo(join(folder, entry.name)) !== (isOwned ? "change" : "read");
    const exceptions = readdirSync(folder, { withFileTypes: true }).filter(differs);
    return [...bind(folder, isOwned), ...exceptions.flatMap((entry) => this.ofEntry(folder, entry))];
  }

  ofEntry(folder: string, entry: Dirent): string[] {
    const path = join(folder, entry.name);
    // A mount would follow the link on the host, wherever it leads.
    if (entry.isSymbolicLink()) return ["--symlink", readlinkSync(path), path];
    return entry.isDirectory() ? this.ofFolder(path) : bind(path, this.accessTo(path) === "change");
  }

  /** `mountedLater` names the entries that the caller mounts itself. */
  staged(
    folder: string,
    accessTo: (path: string) => Access,
    mountsOf: (entry: Dirent) => string[],
    mountedLater: readonly string[] = [],
  ): string[] {
    const stage = new Stage(this.#workspace, folder, accessTo);
    const mounted = new Set(mountedLater);
    this.#endings.push(() => stage.carryOver(mounted));
    const args = ["--bind", stage.path, folder];
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (!entry.isDirectory() && accessTo(join(folder, entry.name)) === "change" && stage.link(entry.name)) continue;
      const mounts = mountsOf(entry);
      if (mounts.length > 0) mounted.add(entry.name);
      args.push(...mounts);
    }
    return args;
  }

  /** Call once the command has ended. Says what could not be kept. */
  finish(): string[] {
    return this.#endings.flatMap((end) => end());
  }

  #isOwned(path: string): boolean {
    return this.#owned.some((entry) => covers(entry, path));
  }
}

/** For each path below the folder, what is at its first step from there. */
function stepsTowards(paths: readonly string[], folder: string): (Stats | undefined)[] {
  return paths
    .filter((path) => path !== folder && coversAnySpelling(folder, path))
    .map((path) => {
      const [step = ""] = path.split("/").slice(folder.split("/").length);
      return lstatSync(join(folder, step), { throwIfNoEntry: false });
    });
}
