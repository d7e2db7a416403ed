// What a model is told of skills.
import { dirname } from "node:path";
import { attempt } from "../files/disk.ts";
import { fitting } from "../files/listing.ts";
import { readSkill, type Skill, workspacePathOf } from "./skill.ts";

const MAX_LIST_CHARS = 6000;

/** Lists the skills that a run can open with the tools that it has. */
export function skillsSection(skills: readonly Skill[], tools: readonly string[]): string | undefined {
  const hasSkillTool = tools.includes("skill");
  const hasRead = tools.includes("read");
  const lines = skills.flatMap((skill) => {
    const path = hasRead ? workspacePathOf(skill) : undefined;
    if (!skill.isForModel || !(path || hasSkillTool)) return [];
    return `- ${skill.name}${path ? ` (${path})` : ""}: ${skill.description}`;
  });
  if (lines.length === 0) return undefined;

  const shown = fitting(lines, MAX_LIST_CHARS);
  const how = hasSkillTool ? "open it with the skill tool" : "read its file";
  const section = ["## Skills", `When a task fits a skill, first ${how}, then follow it.`, ...shown];
  if (shown.length < lines.length) {
    const rest = hasSkillTool ? "The skill tool lists all when given no name." : "They are in skills/.";
    section.push(`[${lines.length - shown.length} more are left out. ${rest}]`);
  }
  return section.join("\n");
}

/** The input of a turn in which a person asks for a skill. */
export function skillRequest(skill: Skill, input: string): string {
  const { instructions } = attempt(`read the skill ${skill.name}`, () => readSkill(skill));
  const path = workspacePathOf(skill);
  const files = path ? `Its files are in ${dirname(path)}/.` : "The skill tool opens its files.";
  const request = `Use the skill "${skill.name}". ${files} Its instructions:\n\n${instructions}`;
  return input ? `${request}\n\nMy input:\n${input}` : request;
}
