// One skill: a folder with a SKILL.md in it.
import { statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { ToolError } from "@switchyard/agent";
import { type Audience, clip } from "@switchyard/protocol";
import { FileFault, readWhole } from "../files/disk.ts";
import { type Location, locate, refusalAt } from "../files/locate.ts";
import { parseSkill, type SkillText } from "./front-matter.ts";

export interface Skill {
  /** In lower case and without spaces. */
  name: string;
  description: string;
  isForModel: boolean;
  isForUsers: boolean;
  /** The absolute path of its SKILL.md. */
  file: string;
  /** Absent for a shared skill. */
  workspace: string | undefined;
}

const MAX_KILOBYTES = 128;
const MAX_NAME_CHARS = 64;
const MAX_DESCRIPTION_CHARS = 1024;
const ANYONE: Audience = { kind: "person", id: "", isOwner: false };

/** The one spelling of a name, so that it can be typed as a single word. */
export function skillName(written: string): string {
  return written.normalize("NFC").trim().toLowerCase().replace(/\s+/g, "-");
}

/** Throws a `FileFault` that names the remedy. */
export function loadSkill(file: string, workspace: string | undefined): Skill {
  const { name: written, description, isForModel, isForUsers } = readSkill({ file, workspace });
  const name = skillName(written ?? basename(dirname(file)));
  if (name.length > MAX_NAME_CHARS) throw new FileFault(`its name has over ${MAX_NAME_CHARS} characters. Shorten it.`);
  return { name, description: clip(description, MAX_DESCRIPTION_CHARS), isForModel, isForUsers, file, workspace };
}

export function readSkill({ file, workspace }: Pick<Skill, "file" | "workspace">): SkillText {
  const location = locateWithin(workspace ?? dirname(file), file);
  if (!location) {
    throw new FileFault(
      workspace
        ? "a link leads out of the workspace. Copy the skill, or list the folder above it in skills.load.extraDirs."
        : "it is a link that leads out of its folder. Link the whole folder instead.",
    );
  }
  if (workspace && refusalAt(location, ANYONE, "read")) {
    throw new FileFault("it is a link to a private file, and skills are shown to everyone. Copy the file instead.");
  }
  if (statSync(location.realPath).size > MAX_KILOBYTES * 1024) {
    throw new FileFault(`it is larger than ${MAX_KILOBYTES} KB. Move the details into files beside it.`);
  }
  return parseSkill(readWhole(location.realPath));
}

/** Undefined when the path, or a link on it, leads out of the folder. */
export function locateWithin(folder: string, path: string): Location | undefined {
  try {
    return locate(folder, path);
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

/** The path that the file tools take, which a shared skill does not have. */
export function workspacePathOf({ file, workspace }: Skill): string | undefined {
  return workspace && relative(workspace, file);
}
