// How the gateway and its parts are doing.
import * as z from "zod";

/** Something wrong with the configuration. */
export const diagnosticSchema = z.object({
  severity: z.enum(["error", "warning"]),
  file: z.string(),
  line: z.number(),
  key: z.string().describe("Such as `bindings[2].agentId`; empty when the fault is in no key."),
  message: z.string(),
  remedy: z.string(),
});
export type Diagnostic = z.infer<typeof diagnosticSchema>;

export const configStatusSchema = z.object({
  file: z.string(),
  serving: z
    .enum(["file", "last-good"])
    .describe("`last-good`: the file has errors, and the last version without any is serving."),
  diagnostics: z.array(diagnosticSchema),
  needsRestart: z.array(z.string()).describe("Keys that were changed and take effect at the next start."),
});
export type ConfigStatus = z.infer<typeof configStatusSchema>;

export const accountStatusSchema = z.object({
  channel: z.string(),
  accountId: z.string(),
  state: z
    .enum(["connecting", "receiving", "reconnecting", "stopped"])
    .describe("`reconnecting` mends itself if the cause goes away; `stopped` needs the operator."),
  identity: z.string().optional().describe("The bot's name on the platform."),
  problem: z.string().optional().describe("The cause and the remedy."),
});
export type AccountStatus = z.infer<typeof accountStatusSchema>;

export type StatusNotice = z.infer<typeof statusSchema>["notices"][number];

export const statusSchema = z.object({
  version: z.string(),
  pid: z.number(),
  uptimeSeconds: z.number(),
  ready: z.boolean(),
  pausedBy: z.string().nullable().describe("Who has halted all model calls, if anyone."),
  store: z.object({ problem: z.string().optional() }),
  config: configStatusSchema,
  channels: z.array(accountStatusSchema),
  agents: z.array(z.object({ id: z.string(), isDefault: z.boolean(), model: z.string(), workspace: z.string() })),
  troubledModels: z
    .array(z.object({ model: z.string(), problem: z.string(), retryAt: z.number() }))
    .describe("Models that failed lately and are tried last until `retryAt`."),
  heldMessages: z
    .number()
    .describe("Stored messages whose attachments are still being fetched, or that wait behind such a one."),
  runs: z.object({ queued: z.number(), running: z.number(), waiting: z.number() }),
  deliveries: z.object({ pending: z.number(), undelivered: z.number() }),
  abandonedJobs: z.number(),
  pairingRequests: z.number(),
  approvals: z.number().describe("Approvals and questions that wait for a person."),
  notices: z
    .array(z.object({ severity: z.enum(["info", "warning"]), subject: z.string(), message: z.string() }))
    .describe("What the operator should know of the sandbox, MCP servers, skills and memory, with any remedy."),
  usage: z
    .object({ calls: z.number(), tokens: z.number(), usd: z.number() })
    .describe("Since midnight on the gateway's clock. `usd` leaves out models without a price."),
});
