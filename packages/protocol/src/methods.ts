// Every admin method, declared once. These declarations type the server and its clients.
import * as z from "zod";
import { addressSchema } from "./conversation.ts";
import { deliveryStatusSchema, runStatusSchema, runSummarySchema } from "./run.ts";
import { contentPartSchema } from "./transcript.ts";

export const MAX_CHAT_CHARS = 200_000;

/** Something wrong with the configuration. */
export const diagnosticSchema = z.object({
  severity: z.enum(["error", "warning"]),
  file: z.string(),
  line: z.number(),
  /** Such as `bindings[2].agentId`; empty when the fault is in no key. */
  key: z.string(),
  message: z.string(),
  remedy: z.string(),
});
export type Diagnostic = z.infer<typeof diagnosticSchema>;

export const configStatusSchema = z.object({
  file: z.string(),
  /** `last-good`: the file has errors, and the last version without any is serving. */
  serving: z.enum(["file", "last-good"]),
  diagnostics: z.array(diagnosticSchema),
  /** Keys that were changed and take effect at the next start. */
  needsRestart: z.array(z.string()),
});
export type ConfigStatus = z.infer<typeof configStatusSchema>;

export const accountStatusSchema = z.object({
  channel: z.string(),
  accountId: z.string(),
  /** `reconnecting` mends itself if the cause goes away; `stopped` needs the operator. */
  state: z.enum(["connecting", "receiving", "reconnecting", "stopped"]),
  /** The bot's name on the platform. */
  identity: z.string().optional(),
  /** The cause and the remedy. */
  problem: z.string().optional(),
});
export type AccountStatus = z.infer<typeof accountStatusSchema>;

const statusSchema = z.object({
  version: z.string(),
  pid: z.number(),
  uptimeSeconds: z.number(),
  ready: z.boolean(),
  store: z.object({ problem: z.string().optional() }),
  config: configStatusSchema,
  channels: z.array(accountStatusSchema),
  agents: z.array(z.object({ id: z.string(), isDefault: z.boolean(), model: z.string(), workspace: z.string() })),
  /** Models that failed lately and are tried last until `retryAt`. */
  troubledModels: z.array(z.object({ model: z.string(), problem: z.string(), retryAt: z.number() })),
  /** Stored messages whose attachments are still being fetched, or that wait behind such a one. */
  heldMessages: z.number(),
  runs: z.object({ queued: z.number(), running: z.number(), waiting: z.number() }),
  deliveries: z.object({ pending: z.number(), undelivered: z.number() }),
  abandonedJobs: z.number(),
  pairingRequests: z.number(),
  /** Over the last 24 hours. `usd` leaves out models without a price. */
  usage: z.object({ calls: z.number(), tokens: z.number(), usd: z.number() }),
});

const limit = z.int().min(1).max(500).default(50);

const conversation = {
  /** Absent: the default agent. */
  agentId: z.string().optional(),
  session: z
    .string()
    .regex(/^[\w.-]{1,64}$/, "takes up to 64 letters, digits, dots, dashes and underscores")
    .default("main"),
};

const pairingCode = z.strictObject({ channel: z.string(), code: z.string() });
const person = { channel: z.string(), accountId: z.string(), senderId: z.string(), senderName: z.string() };

export const methods = {
  connect: {
    summary: "Authenticates the connection. It must be the first request.",
    params: z.object({ auth: z.object({ token: z.string() }) }),
    result: z.object({ version: z.string(), methods: z.array(z.string()) }),
  },
  status: {
    summary: "Health of the configuration, store, channels and models, and the work in hand.",
    params: z.strictObject({}),
    result: statusSchema,
  },
  "chat.send": {
    summary: "Stores a message from the operator to an agent. The answer arrives as events.",
    params: z.strictObject({
      ...conversation,
      text: z.string().trim().min(1).max(MAX_CHAT_CHARS),
      images: z.array(contentPartSchema.options[1]).max(8).default([]),
    }),
    result: z.object({ runId: z.string(), agentId: z.string(), sessionKey: z.string() }),
  },
  "chat.history": {
    summary: "The last messages sent to one of the operator's conversations, oldest first.",
    params: z.strictObject({ ...conversation, limit }),
    result: z.object({
      agentId: z.string(),
      sessionKey: z.string(),
      messages: z.array(z.object({ text: z.string(), at: z.number() })),
    }),
  },
  "runs.list": {
    summary: "Runs, newest first.",
    params: z.strictObject({ status: runStatusSchema.optional(), rootId: z.string().optional(), limit }),
    result: z.array(runSummarySchema),
  },
  "runs.cancel": {
    summary: "Cancels a run and its live descendants.",
    params: z.strictObject({ id: z.string() }),
    result: z.object({ cancelled: z.array(z.string()) }),
  },
  "deliveries.list": {
    summary: "Messages that have not reached their chat, newest first.",
    params: z.strictObject({ limit }),
    result: z.array(
      z.object({
        id: z.number(),
        address: addressSchema,
        status: deliveryStatusSchema,
        text: z.string(),
        error: z.string().nullable(),
        createdAt: z.number(),
      }),
    ),
  },
  "deliveries.retry": {
    summary: "Sends again a message that failed or is in doubt.",
    params: z.strictObject({ id: z.int() }),
    result: z.object({ id: z.number() }),
  },
  "messages.list": {
    summary: "What became of the messages of the last three days, newest first.",
    params: z.strictObject({
      channel: z.string().optional(),
      senderId: z.string().optional(),
      chatId: z.string().optional(),
      /** Words in the beginning of the message. */
      search: z.string().max(200).optional(),
      limit,
    }),
    result: z.array(
      z.object({
        ...person,
        chatId: z.string(),
        excerpt: z.string(),
        receivedAt: z.number(),
        /** In plain words. */
        fate: z.string(),
        /** The key in the configuration that decided it. */
        setting: z.string().nullable(),
        run: runSummarySchema.pick({ id: true, agentId: true, status: true, error: true }).nullable(),
        deliveries: z.array(z.object({ id: z.number(), status: deliveryStatusSchema, error: z.string().nullable() })),
      }),
    ),
  },
  "pairing.list": {
    summary: "Strangers who wait to be let in.",
    params: z.strictObject({}),
    result: z.array(z.object({ ...person, code: z.string(), expiresAt: z.number() })),
  },
  "pairing.approve": {
    summary: "Lets in the sender who was given this code.",
    params: pairingCode,
    result: z.object({ ...person, isOwner: z.boolean() }),
  },
  "pairing.reject": {
    summary: "Drops a pairing request.",
    params: pairingCode,
    result: z.object(person),
  },
  "pairing.approved": {
    summary: "The senders who were let in by pairing.",
    params: z.strictObject({}),
    result: z.array(z.object({ ...person, isOwner: z.boolean() })),
  },
  "pairing.revoke": {
    summary: "Takes back a pairing, on every account of the channel.",
    params: z.strictObject({ channel: z.string(), senderId: z.string() }),
    result: z.object({ revoked: z.number() }),
  },
} satisfies Record<string, { summary: string; params: z.ZodType; result: z.ZodType }>;

export type MethodName = keyof typeof methods;
export type MethodInput<Name extends MethodName> = z.input<(typeof methods)[Name]["params"]>;
export type MethodParams<Name extends MethodName> = z.output<(typeof methods)[Name]["params"]>;
export type MethodResult<Name extends MethodName> = z.output<(typeof methods)[Name]["result"]>;
