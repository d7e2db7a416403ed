// The configuration file as people write it.
import { DM_SCOPES, GROUP_SCOPES } from "@switchyard/routing";
import * as z from "zod";
import { acpSchema } from "./acp.ts";
import { agentsSchema, agentTools } from "./agents.ts";
import { approvalsSchema } from "./approvals.ts";
import { overallBudgetSchema } from "./budget.ts";
import { channelsSchema } from "./channels.ts";
import { commandsSchema, messagesSchema, resetKeys } from "./chat.ts";
import { coordinatorSchema } from "./coordinator.ts";
import { flag, name, names, section, template, text, texts } from "./fields.ts";
import { hooksSchema } from "./hooks.ts";
import { kanbanSchema } from "./kanban.ts";
import { sharedMcpSchema } from "./mcp.ts";
import { pluginsSchema } from "./memory.ts";
import { modelsSchema } from "./models.ts";
import { maintenanceSchema, retentionSchema } from "./retention.ts";
import { roundsSchema } from "./rounds.ts";
import { cronSchema } from "./schedules.ts";
import { teamsSchema } from "./teams.ts";

const scopes = {
  dmScope: z.enum(DM_SCOPES).describe("Which direct messages share a history. Default per-channel-peer."),
  groupScope: z.enum(GROUP_SCOPES).describe("main puts groups in the agent's main session. Default per-group."),
};

const peer = z.strictObject({
  kind: z.enum(["direct", "group", "channel", "dm"]).describe("direct, group or channel; dm is an older direct."),
  id: text.describe('The platform\'s id of the person or chat, or "*" for all of this kind.'),
});

const binding = z.strictObject({
  agentId: name.describe("The agent that gets the matching messages."),
  type: z
    .enum(["route", "acp"])
    .optional()
    .describe("Default route. acp routes alike, to an agent whose runtime is acp."),
  comment: text.optional().describe("A note for people who read this file."),
  match: z
    .strictObject({
      channel: name.describe("Such as telegram."),
      accountId: text.optional().describe('An account, or "*" for all. Left out, only the account called default.'),
      peer: peer.optional().describe("One conversation, with its threads."),
      guildId: text.optional().describe("A Discord server."),
      teamId: text.optional().describe("A Slack workspace."),
      roles: texts.optional().describe("Discord role ids, of which the sender needs one."),
    })
    .describe("What a message must have, such as { channel: telegram }."),
  session: section(scopes).optional().describe("Scopes for the messages that this binding wins."),
});
export type BindingSection = z.output<typeof binding>;

const gateway = section({
  port: z.number().int().min(0).max(65_535).describe("0 picks a free one. Default 18790."),
  bind: name.describe("loopback, lan (every interface), an IP address, or custom. Default loopback."),
  customBindHost: name.describe("The IP address for bind: custom."),
  allowedHosts: names.describe("Further host names that the gateway is reached by, each with an optional port."),
  auth: section({
    mode: z.enum(["token"]).describe("A token is always required."),
    token: template("Default: SWITCHYARD_TOKEN, else the one generated in the home's gateway.token."),
    readToken: template("A second token, which can look and cannot change anything."),
  }),
});
export type GatewaySection = z.output<typeof gateway>;

export const configSchema = section({
  $schema: text.describe("For editors."),
  gateway: gateway.describe("Where the console, the admin socket and the HTTP API are served."),
  store: section({
    url: template("A Postgres URL, which several gateways may share. Default: SQLite, in the home."),
    connections: z.number().int().min(2).max(200).describe("The most that one gateway opens for queries. Default 10."),
    leaseSeconds: z
      .number()
      .min(1)
      .max(600)
      .describe("How long a gateway may be silent before the others take over its work. Default 10."),
  }).describe("Where the data is kept."),
  retention: retentionSchema.describe("How long records and received files are kept."),
  logging: section({ level: z.enum(["debug", "info", "warn", "error"]).describe("Default info.") }),
  models: modelsSchema.describe("Where models run."),
  agents: agentsSchema.describe("Who answers."),
  bindings: z.array(binding).describe("Which agent gets which messages."),
  session: section({
    ...scopes,
    identityLinks: z.record(text, names).describe("For each person's name, their ids as channel:id."),
    ...resetKeys,
    maintenance: maintenanceSchema.describe("When idle conversations are deleted."),
  }).describe("Which messages share a history, and when it starts afresh."),
  messages: messagesSchema.describe("Busy sessions and group chats."),
  tools: agentTools
    .extend({
      agentToAgent: section({
        enabled: flag.describe("Whether session tools may reach other agents. Default false."),
        allow: names.describe('Both agents must be listed. Takes "*".'),
      }).optional(),
    })
    .describe("The tool policy of every agent."),
  mcp: sharedMcpSchema.describe("MCP servers, which add tools."),
  skills: section({
    load: section({ extraDirs: names.describe("Folders of shared skills, which rank below skills/ in the home.") }),
  }),
  specialists: section({
    extraDirs: names.describe(
      "Folders of agent files, such as ~/.claude/agents. They rank below specialists/ in the home.",
    ),
  }),
  budget: overallBudgetSchema.describe("What all agents together may spend."),
  kanban: kanbanSchema.describe("The board of cards."),
  teams: teamsSchema.describe("Teams of agents."),
  rounds: roundsSchema.describe("Rounds, in which agents deliberate."),
  cron: cronSchema.describe("Limits on schedules. The schedules themselves are in the store."),
  workflows: section({
    rules: z
      .array(
        z.strictObject({
          keywords: names.describe("Words in a step's capability or prompt."),
          agent: name.describe("The agent that gets such a step."),
        }),
      )
      .describe("For steps that no capability settles. The first that matches wins."),
  }),
  coordinator: coordinatorSchema.describe("The limits within which a goal is planned."),
  acp: acpSchema.describe("Outside harnesses, such as Claude Code and Codex."),
  approvals: approvalsSchema.describe("Which tools need a person's consent, and whose."),
  hooks: hooksSchema.describe("Webhooks, by which outside programs start runs and cards."),
  plugins: pluginsSchema.describe("OpenClaw's place for activeMemory. There are no plugins."),
  commands: commandsSchema.describe("Who may use chat commands."),
  channels: channelsSchema.describe("Where messages come from."),
});
export type ConfigFile = z.output<typeof configSchema>;
