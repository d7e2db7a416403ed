import { dirname, join } from "node:path";
import type { SkillSettings } from "@switchyard/protocol";
import { type Findings, SkillFolder } from "./folder.ts";
import { type Skill, skillName } from "./skill.ts";

export interface SkillOwner {
  workspace: string;
  skills: SkillSettings;
}

export interface AgentSkills extends Findings {
  /** Names in the agent's list that no skill has. */
  missing: string[];
}

export class SkillCatalog {
  readonly #own = new Map<string, SkillFolder>();
  readonly #shared = new Map<string, SkillFolder>();

  /** As they are on disk now: the higher rank first, and within a rank by folder name. */
  of({ workspace, skills: settings }: SkillOwner): AgentSkills {
    const only = settings.only?.map(skillName);
    if (only?.length === 0) return { skills: [], problems: [], missing: [] };
    const ranks = [
      folderAt(this.#own, join(workspace, "skills"), workspace).scan(),
      ...settings.folders.map((path) => folderAt(this.#shared, path, undefined).scan()),
    ];

    const problems = ranks.flatMap((rank) => rank.problems);
    const byName = new Map<string, Skill>();
    for (const skill of ranks.flatMap((rank) => rank.skills)) {
      const first = byName.get(skill.name);
      if (!first) byName.set(skill.name, skill);
      else if (first.file !== skill.file && rootOf(first) === rootOf(skill)) {
        problems.push({ path: skill.file, reason: `${first.file} has the same name. Rename one of them.` });
      }
    }
    return {
      skills: [...byName.values()].filter((skill) => only?.includes(skill.name) ?? true),
      problems,
      missing: only?.filter((name) => !byName.has(name)) ?? [],
    };
  }
}

function folderAt(known: Map<string, SkillFolder>, path: string, workspace: string | undefined): SkillFolder {
  const folder = known.get(path) ?? new SkillFolder(path, workspace);
  known.set(path, folder);
  return folder;
}

function rootOf(skill: Skill): string {
  return dirname(dirname(skill.file));
}
