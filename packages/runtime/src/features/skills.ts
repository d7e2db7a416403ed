import type { AgentConfig } from "@switchyard/config";
import { clip, type StatusNotice } from "@switchyard/protocol";
import { type Skill, SkillCatalog, skillName, skillRequest, skillsSection, skillTool } from "@switchyard/tools";
import { type ChatCommand, firstWord, takeAsMessage } from "../commands/command.ts";
import { labelOf } from "../runs/framing.ts";
import type { Services } from "../services.ts";
import type { ToolContext } from "../tools/context.ts";
import type { Feature } from "./feature.ts";

const MAX_LISTED_CHARS = 100;

export function skillsFeature({ config }: Services): Feature {
  let catalog = new SkillCatalog();
  const skillsOf = (agent: AgentConfig): Skill[] => catalog.of(agent).skills;
  const tool = skillTool(({ agent }: ToolContext) => skillsOf(config().agents.get(agent.id) ?? agent));
  /** A run gathers its tools just before its prompt, so one look at the disk serves both. */
  const lastSeen = new WeakMap<AgentConfig, Skill[]>();

  return {
    tools(agent) {
      const skills = skillsOf(agent);
      lastSeen.set(agent, skills);
      return skills.length > 0 ? [tool] : [];
    },
    promptSection: ({ agent }, tools) => skillsSection(lastSeen.get(agent) ?? skillsOf(agent), tools),
    commands: [skillCommand(skillsOf)],
    notices: () => noticesOf(catalog, config().agents.values()),
    applyConfig() {
      catalog = new SkillCatalog();
    },
  };
}

function skillCommand(skillsOf: (agent: AgentConfig) => Skill[]): ChatCommand {
  return {
    name: "skill",
    description: "Use a skill, or list them",
    argument: "The skill's name, then any input",
    async run(context) {
      const skills = skillsOf(context.agent).filter((skill) => skill.isForUsers);
      if (skills.length === 0) return "There is no skill to use. A skill is a folder in the workspace's skills/.";
      const [name, input] = firstWord(context.args);
      if (!name) {
        const lines = skills.map((skill) => `${skill.name}: ${clip(skill.description, MAX_LISTED_CHARS)}`);
        return ["Write /skill, a name and any input.", ...lines].join("\n");
      }

      const skill = skills.find((candidate) => candidate.name === skillName(name));
      if (!skill) return `There is no skill named "${labelOf(name)}" for you to use. /skill lists them.`;
      await takeAsMessage(context, skillRequest(skill, input), `/skill ${context.args}`);
      return `Using the skill ${skill.name}.`;
    },
  };
}

/** A fault in a shared folder is told once, however many agents meet it. */
function noticesOf(catalog: SkillCatalog, agents: Iterable<AgentConfig>): StatusNotice[] {
  const messages = new Set<string>();
  for (const agent of agents) {
    const { problems, missing } = catalog.of(agent);
    for (const { path, reason } of problems) messages.add(`${path} is left out: ${reason}`);
    for (const name of missing) {
      messages.add(`The agent ${agent.id} lists the skill "${name}", which it does not have. Add it, or fix the list.`);
    }
  }
  return [...messages].map((message) => ({ severity: "warning", subject: "skills", message }));
}
