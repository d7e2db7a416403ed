// Agents, their defaults and their tools.
import { TOOL_PROFILES } from "@switchyard/protocol";
import * as z from "zod";
import { runtimeSchema } from "./acp.ts";
import { approvalsSchema } from "./approvals.ts";
import { agentBudgetSchema } from "./budget.ts";
import { mentionPatterns } from "./chat.ts";
import { count, flag, isTimeZone, MAX_SECONDS, name, names, seconds, section, text } from "./fields.ts";
import { agentKanbanSchema } from "./kanban.ts";
import { ownMcpSchema } from "./mcp.ts";
import { memoryKeys } from "./memory.ts";
import { modelChoice } from "./models.ts";
import { heartbeatSchema } from "./schedules.ts";
import { execSchema, sandboxSchema } from "./shell.ts";
import { webSchema } from "./web.ts";

const toolLists = {
  allow: names.describe("Only these tools. Takes names, group:<name> and patterns with *."),
  deny: names.describe("Never these tools, whatever allows them."),
};

const audio = section({
  enabled: flag.describe("Default: on if a model is chosen."),
  model: name.describe("As provider/model, at an OpenAI-compatible endpoint."),
  models: z.array(section({ provider: name, model: name })).describe("In place of model. The first entry serves."),
});
export type AudioSection = z.output<typeof audio>;

export const agentTools = section({
  profile: z.enum(TOOL_PROFILES).describe("The tools to start from. An agent's profile replaces the global one."),
  alsoAllow: names.describe("Tools to add to the profile."),
  ...toolLists,
  toolsBySender: z.record(text, section(toolLists)).describe('Further limits by channel:id, bare id or "*".'),
  exec: execSchema.describe("Shell commands."),
  web: webSchema,
  media: section({ audio: audio.describe("Turns voice notes into text.") }),
  sessions: section({
    visibility: z.enum(["self", "tree", "agent", "all"]).describe("What the session tools can see. Default tree."),
  }),
  subagents: section({ tools: section(toolLists).describe("Further limits for background children.") }),
});
export type ToolsSection = z.output<typeof agentTools>;

const secondsOrZero = z.number().min(0).max(MAX_SECONDS);

const subagents = section({
  allowAgents: names.describe('Other agents that this one may spawn, or "*". Default none.'),
  requireAgentId: flag.describe("Whether a spawn must name its agent. Default false."),
  model: modelChoice.describe("The model that the agent runs on when it is a child."),
  maxSpawnDepth: z.number().int().min(0).describe("Default 1: children cannot spawn."),
  maxChildrenPerAgent: count.describe("Unfinished children of one session. Default 5."),
  maxConcurrent: count.describe("Children that run at once. Default 8."),
  runTimeoutSeconds: secondsOrZero.describe("A child's working time; 0 is no limit. Default 1800."),
  fanOut: z.enum(["auto", "explicit"]).describe("explicit: children start only when the person asks. Default auto."),
  restartBudget: section({
    count: z.number().int().min(0).describe("Default 3."),
    windowSeconds: seconds.describe("Default 600."),
  }).describe("How often one parent's children may be restarted, all together."),
  stallSeconds: secondsOrZero.describe("How long a child may show no progress; 0 is no limit. Default 450."),
  stallInToolSeconds: secondsOrZero.describe("The same while a tool runs. Default 1200."),
  allowHarnesses: names.describe("The harnesses that it may start as children. Default: acp.allowedAgents."),
});

const timeZone = name.refine(isTimeZone, "Write an IANA time zone, such as Europe/Paris.");

const inherited = {
  model: modelChoice.describe("As provider/model. Default: the provider whose key is in the environment, else demo."),
  userTimezone: timeZone.describe("An IANA time zone. Default: the host's."),
  timezone: timeZone.describe("Another spelling of userTimezone."),
  timeoutSeconds: seconds.describe("The working time that one turn may take. Default 3600."),
  budget: agentBudgetSchema.describe("What the agent may spend. unlimited lifts a limit, and 0 allows nothing."),
  runtime: runtimeSchema.describe("Whether the agent's model or an outside harness does its work."),
  bootstrapMaxChars: count.describe("The most of one workspace file that goes into the prompt. Default 20000."),
  sharedKeys: flag.describe("false: the agent may use only the keys in its own agentDir. Default true."),
  groupChat: section({ mentionPatterns }),
  silentReply: section({
    group: z.enum(["allow", "disallow"]).describe("allow: it may leave a group's message unanswered."),
  }),
  subagents: subagents.describe("Background children."),
  kanban: agentKanbanSchema.describe("Its part on the board."),
  heartbeat: heartbeatSchema.describe("A regular look at whether anything needs attention."),
  sandbox: sandboxSchema.describe("What shell commands can reach."),
  skills: names.describe("The skills that the agent has. Default all."),
  workflows: section({
    allow: names.describe(
      'Those that it, and people who are no owners, may start. "*" is all but the built-in ones. Default none.',
    ),
  }),
  approvals: approvalsSchema.describe("Its tools add to the top-level ones, and its other keys replace theirs."),
  ...memoryKeys,
};

const agentId = name.describe("The name that bindings use for this agent.");

const agent = section({
  default: flag.describe("Takes the messages that no binding matches."),
  name: text.describe("Default: the id."),
  description: text.describe("What the agent is for. Agents that may spawn it see this."),
  capabilities: names.describe("What it can do, such as research. Steps that name no agent are routed by these."),
  workspace: name.describe("The folder that the agent works in. Default agents/<id>/workspace in the home."),
  agentDir: name.describe("The folder of its own .env and models.yaml. Default agents/<id>/agent in the home."),
  tools: agentTools.describe("This agent's tool policy, on top of the global one."),
  mcp: ownMcpSchema.describe("MCP servers that only this agent has."),
  ...inherited,
});
export type AgentSection = z.output<typeof agent>;

export const agentsSchema = section({
  defaults: section({
    workspace: name.describe("The workspace of the default agent alone."),
    maxConcurrent: count.describe("Chat turns that run at once. Default 16."),
    models: z.record(text, section({})).describe("What /model offers, by provider/model. Default: every listed model."),
    ...inherited,
  }).describe("What holds for each agent that does not say otherwise."),
  list: z.array(agent.extend({ id: agentId })).describe("The agents. Default: one, called main."),
  entries: z.record(text, agent).describe("The agents by id, in place of list."),
});
export type AgentsSection = z.output<typeof agentsSchema>;
