// The audience rules as real paths, for mounts. A rule follows a link to its target, and pins the links on the way.
import { lstatSync, readlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Audience } from "@switchyard/protocol";
import { OWNER_ENTRIES, refusal } from "../files/audience.ts";
import { isWithin } from "./paths.ts";

export const AUDIENCE_ROOTS = ["people", "groups"];
const MAX_LINKS = 40;

/** `mixed` is a folder with something guarded further down. */
export type Access = "hidden" | "read" | "mixed" | "change";

export class Guarded {
  readonly #root: string;
  readonly #audience: Audience;
  readonly #hidden: string[] = [];
  readonly #readOnly: string[] = [];

  /** `root` is the workspace's real path. */
  constructor(root: string, audience: Audience) {
    this.#root = root;
    this.#audience = audience;
    for (const name of [...OWNER_ENTRIES, ...AUDIENCE_ROOTS]) {
      if (!refusal(name, audience, "change")) continue;
      const { links, target } = trace(root, name);
      const isHidden = AUDIENCE_ROOTS.includes(name) || refusal(name, audience, "read");
      this.#readOnly.push(...links.filter((link) => isWithin(root, link)));
      if (isWithin(root, target)) (isHidden ? this.#hidden : this.#readOnly).push(target);
    }
  }

  /** The path need not exist. */
  accessTo(path: string): Access {
    const name = relative(this.#root, path);
    const covers = (guarded: string): boolean => isWithin(guarded, path);
    if (this.#hidden.some(covers) || refusal(name, this.#audience, "read")) return "hidden";
    if (this.#hidden.some((guarded) => isWithin(path, guarded))) return "mixed";
    if (this.#readOnly.some(covers) || refusal(name, this.#audience, "change")) return "read";
    return this.#readOnly.some((guarded) => isWithin(path, guarded)) ? "mixed" : "change";
  }
}

/** Where a name leads, whether or not anything is there, and each link that it passes. */
export function trace(root: string, name: string): { links: string[]; target: string } {
  const links: string[] = [];
  const ahead = name.split("/");
  let target = root;
  for (let step = ahead.shift(); step !== undefined && links.length < MAX_LINKS; step = ahead.shift()) {
    target = join(target, step);
    if (!isLink(target)) continue;
    links.push(target);
    const destination = readlinkSync(target);
    ahead.unshift(...destination.split("/"));
    target = destination.startsWith("/") ? "/" : dirname(target);
  }
  return { links, target };
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
