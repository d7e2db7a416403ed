// A stand-in for the workspace's top folder, for a command that is not the owner's.
//
// Covering the owner's files with mounts would not hold: a mount falls off when its file is saved anew, and cannot
// cover a link or a missing name. So the command gets a folder that never had them. Shared files are hard links in
// it, and what the command adds, replaces or removes there is carried over when it ends.
import { linkSync, lstatSync, mkdtempSync, readdirSync, renameSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { errorCode, errorMessage } from "@switchyard/protocol";
import { DRAFT_PREFIX } from "../files/audience.ts";

export class Stage {
  readonly path: string;
  readonly #root: string;
  /** By name, the inode that each had. */
  readonly #linked = new Map<string, bigint | undefined>();

  constructor(root: string) {
    this.#root = root;
    // No sandbox and no file tool can reach it there.
    this.path = mkdtempSync(join(root, "people", DRAFT_PREFIX));
  }

  /** False where the system allows no hard link. */
  link(name: string): boolean {
    try {
      linkSync(join(this.#root, name), join(this.path, name));
    } catch {
      return false;
    }
    this.#linked.set(name, inodeOf(join(this.path, name)));
    return true;
  }

  /** Removes the stage, and says what could not be kept. Never throws. */
  carryOver(mounted: ReadonlySet<string>, mayChange: (name: string) => boolean): string[] {
    const problems: string[] = [];
    const attempt = (what: string, work: () => void): void => {
      try {
        work();
      } catch (error) {
        problems.push(`${what}: ${errorCode(error) ?? errorMessage(error)}.`);
      }
    };
    attempt("Its changes at the top of the workspace were not kept", () => {
      for (const name of new Set([...readdirSync(this.path), ...this.#linked.keys()])) {
        if (mounted.has(name)) continue;
        if (mayChange(name)) attempt(`The change to ${name} was not kept`, () => this.#carry(name));
        else problems.push(`${name} was not kept: this conversation may not change it.`);
      }
    });
    attempt("Its temporary folder could not be removed", () => rmSync(this.path, { recursive: true, force: true }));
    return problems;
  }

  #carry(name: string): void {
    const [staged, real] = [join(this.path, name), join(this.#root, name)];
    const [before, after] = [this.#linked.get(name), inodeOf(staged)];
    if (after === before) return;
    if (after !== undefined) renameSync(staged, real);
    // A file that somebody has saved meanwhile is not the one that the command removed.
    else if (inodeOf(real) === before) unlinkSync(real);
  }
}

function inodeOf(path: string): bigint | undefined {
  return lstatSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}
