// A stand-in for a folder in which a command may change some names and not others.
//
// Mounts alone would not hold: a mount falls off when its file is saved anew, and cannot cover a link or a missing
// name. So the command gets a folder of its own. The files that it may change are hard links in it, and what the
// command adds, replaces or removes there is carried over when it ends, as far as the rules allow.
import * as fs from "node:fs";
import { join } from "node:path";
import { errorCode, errorMessage } from "@switchyard/protocol";
import { DRAFT_PREFIX } from "../files/audience.ts";
import type { Access } from "./guarded.ts";

/** No sandbox and no file tool can reach a draft there. */
const STAGES = "people";

/** Removes the stages that a crash left, and says which it could not. No command may be at work in the workspace. */
export function sweepStages(workspace: string): string[] {
  const folder = join(workspace, STAGES);
  const names = isFolder(folder) ? fs.readdirSync(folder).filter((name) => name.startsWith(DRAFT_PREFIX)) : [];
  return names.flatMap((name) =>
    problemOf(`${join(folder, name)} could not be removed`, () => remove(join(folder, name))),
  );
}

export class Stage {
  readonly path: string;
  readonly #folder: string;
  readonly #accessTo: (path: string) => Access;
  /** By name, the inode that each had. */
  readonly #linked = new Map<string, bigint | undefined>();

  constructor(workspace: string, folder: string, accessTo: (path: string) => Access) {
    this.#folder = folder;
    this.#accessTo = accessTo;
    this.path = fs.mkdtempSync(join(workspace, STAGES, DRAFT_PREFIX));
  }

  /** False where the system allows no hard link. */
  link(name: string): boolean {
    try {
      fs.linkSync(join(this.#folder, name), join(this.path, name));
    } catch {
      return false;
    }
    this.#linked.set(name, inodeOf(join(this.path, name)));
    return true;
  }

  /** Removes the stage, and says what could not be kept. Never throws. */
  carryOver(mounted: ReadonlySet<string>): string[] {
    const problems: string[] = [];
    const carryAll = (): void => {
      for (const name of new Set([...fs.readdirSync(this.path), ...this.#linked.keys()])) {
        if (!mounted.has(name)) this.#carry(name, problems);
      }
    };
    const failures = problemOf(`Its changes in ${this.#folder} were not kept`, carryAll);
    return [
      ...problems,
      ...failures,
      ...problemOf("Its temporary folder could not be removed", () => remove(this.path)),
    ];
  }

  #carry(name: string, problems: string[]): void {
    const [staged, real] = [join(this.path, name), join(this.#folder, name)];
    const access = this.#accessTo(real);
    const carry = (): void => {
      // Part of it is guarded, or a command that ran beside this one made the same folder.
      const isMerged = access === "mixed" || (access === "change" && isFolder(real));
      if (isMerged && isFolder(staged)) {
        if (!isFolder(real)) fs.mkdirSync(real);
        for (const child of fs.readdirSync(staged)) this.#carry(join(name, child), problems);
      } else if (access === "change") this.#move(name);
      else problems.push(`${name} was not kept: this conversation or task may not change it.`);
    };
    problems.push(...problemOf(`The change to ${name} was not kept`, carry));
  }

  #move(name: string): void {
    const [staged, real] = [join(this.path, name), join(this.#folder, name)];
    const [before, after] = [this.#linked.get(name), inodeOf(staged)];
    if (after === before) return;
    // A file that somebody has saved meanwhile is not the one that the command removed.
    const isRemoved = before !== undefined && inodeOf(real) === before && (after === undefined || isFolder(staged));
    if (isRemoved) fs.unlinkSync(real);
    if (after !== undefined) fs.renameSync(staged, real);
  }
}

function problemOf(what: string, work: () => void): string[] {
  try {
    work();
    return [];
  } catch (error) {
    return [`${what}: ${errorCode(error) ?? errorMessage(error)}.`];
  }
}

function remove(path: string): void {
  fs.rmSync(path, { recursive: true, force: true });
}

function isFolder(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function inodeOf(path: string): bigint | undefined {
  return fs.lstatSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}
