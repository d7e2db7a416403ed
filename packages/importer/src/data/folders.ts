// Workspaces, with their memory and skills, and the shared skills. They are copied, so OpenClaw keeps its own.
import { accessSync, constants, lstatSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { homePaths } from "@switchyard/config";
import { errorCode } from "@switchyard/protocol";
import type { Converted } from "../settings/convert.ts";
import { isFolder, isWithin, realPath, type SourceHome } from "../source/home.ts";
import { findHeartbeatLists } from "./schedules.ts";

const AGENT_FILE = /^([A-Z]+\.md|memory|skills)$/;

export type Copy = { to: string } & (
  | { kind: "folder" }
  | { kind: "file"; from: string }
  | { kind: "link"; target: string }
  | { kind: "text"; text: string }
);

/** A folder comes before what it holds. */
export function planCopies(source: SourceHome, { agents, config, disabledSkills }: Converted, home: string): Copy[] {
  const { findings } = source;
  const workspaces = agents.map(({ workspace }) => realPath(workspace));
  const copies: Copy[] = [];

  function addFolder(from: string, to: string, root: string, names = source.list(from)): void {
    copies.push({ kind: "folder", to });
    for (const name of names) {
      const path = join(from, name);
      if (workspaces.includes(path)) continue;
      const isOff = disabledSkills.includes(name) && from.endsWith("/skills");
      const reason = isOff ? "The skill is switched off." : add(path, join(to, name), root);
      if (reason) findings.leave(source.nameOf(path), reason);
    }
  }

  /** Gives the reason if it cannot be copied. */
  function add(from: string, to: string, root: string): string | undefined {
    try {
      const stats = lstatSync(from);
      if (stats.isSymbolicLink()) {
        const target = realpathSync(from);
        if (!isWithin(root, target)) {
          return "It is a link that leaves its folder. Copy what it points to, if you need that.";
        }
        copies.push({ kind: "link", to, target: relative(dirname(from), target) || "." });
      } else if (stats.isDirectory()) {
        addFolder(from, to, root);
      } else if (stats.isFile()) {
        accessSync(from, constants.R_OK);
        copies.push({ kind: "file", from, to });
      } else {
        return "It is not a regular file.";
      }
      return undefined;
    } catch (error) {
      return errorCode(error) === "ENOENT" ? "It is a link to nothing." : `It cannot be read (${errorCode(error)}).`;
    }
  }

  const heartbeatLists = findHeartbeatLists(source);
  for (const { id, workspace } of agents) {
    const from = realPath(workspace);
    const to = config.agents.get(id)?.workspace ?? "";
    source.used.add(workspace).add(from);
    if (!isFolder(from)) {
      findings.warn(workspace, `The folder does not exist, so the agent ${id} gets a new workspace.`);
    } else if (isWithin(from, source.folder) || isWithin(from, realPath(home))) {
      const reason =
        "It holds OpenClaw's folder or this home, so only its instructions, memory and skills were copied.";
      findings.leave(`the rest of the workspace ${from}`, reason);
      const names = source.list(from).filter((name) => AGENT_FILE.test(name));
      addFolder(from, to, from, names);
    } else {
      addFolder(from, to, from);
    }
    const [list, file] = [heartbeatLists.get(id), join(to, "HEARTBEAT.md")];
    if (list && !copies.some((copy) => copy.to === file)) copies.push({ kind: "text", to: file, text: `${list}\n` });
  }

  const skills = source.path("skills");
  source.used.add(skills);
  if (isFolder(skills)) addFolder(realPath(skills), homePaths(home).skills, realPath(skills));
  return copies;
}
