// The way to shared skills, which lie outside the workspace. It opens nothing but what is in a skill's own folder.
import { basename, dirname, join } from "node:path";
import { defineTool, LOOKS_AT_WORKSPACE, type Tool, ToolError, type ToolOutput } from "@switchyard/agent";
import * as z from "zod";
import type { FileContext } from "../files/locate.ts";
import { readTool } from "../files/read.ts";
import { locateWithin, type Skill, skillName, workspacePathOf } from "./skill.ts";

export function skillTool<Context extends FileContext>(skillsOf: (context: Context) => Skill[]): Tool<Context> {
  return defineTool({
    name: "skill",
    description: "Read a skill's instructions, or a file of the skill. Without a name, list the skills.",
    input: z.object({
      name: z.string().optional(),
      file: z.string().optional().describe('Relative to the skill\'s folder; "." lists it'),
      offset: z.int().min(0).optional().describe("First line to show"),
    }),
    repeatable: true,
    footprint: LOOKS_AT_WORKSPACE,
    async run({ name, file, offset }, context: Context) {
      const skills = skillsOf(context);
      if (!name) {
        const lines = skills.filter((skill) => skill.isForModel).map((skill) => `${skill.name}: ${skill.description}`);
        return lines.join("\n") || "There are no skills to choose from.";
      }
      const skill = skills.find((candidate) => candidate.name === skillName(name));
      if (!skill) throw new ToolError(`There is no skill named "${name}". Leave the name out to list the skills.`);
      return readFileOf(skill, file || basename(skill.file), offset, context);
    },
  });
}

function readFileOf(skill: Skill, file: string, offset: number | undefined, context: FileContext): Promise<ToolOutput> {
  const folder = dirname(skill.file);
  const location = locateWithin(folder, file);
  if (!location)
    throw new ToolError(`${file} leads outside the skill's folder. Use the file "." to see what is in it.`);
  if (!skill.isForModel && location.realPath === locateWithin(folder, skill.file)?.realPath) {
    throw new ToolError(`Only a person can start this skill, by writing /skill ${skill.name}.`);
  }

  const ownPath = workspacePathOf(skill);
  if (ownPath) return readTool.run({ path: join(dirname(ownPath), location.names[0] ?? file), offset }, context);
  // A shared skill's MEMORY.md is nobody's memory.
  const audience = { ...context.audience, isOwner: true };
  return readTool.run({ path: file, offset }, { ...context, workspace: folder, audience });
}
