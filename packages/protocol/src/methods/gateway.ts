import * as z from "zod";
import { nodeSchema } from "../cluster.ts";
import { identifier } from "../identifier.ts";
import { auditEntrySchema, logLevelSchema, logLineSchema } from "../records.ts";
import { accountStatusSchema, statusSchema } from "../status.ts";
import { type Declarations, numberedPage, search } from "./declare.ts";

const roleSchema = z.enum(["admin", "reader"]);
export type Role = z.infer<typeof roleSchema>;

export const gatewayMethods = {
  connect: {
    summary: "Authenticates the connection, and must be its first request. Events after `lastSeq` follow the response.",
    access: "read",
    params: z.object({
      auth: z
        .object({ token: identifier.optional(), code: identifier.optional() })
        .describe("A token, or the one-time code of a sign-in link."),
      client: z
        .object({ id: z.string().max(60).optional() })
        .optional()
        .describe("Shown in the audit trail."),
      lastSeq: z.int().min(0).optional(),
    }),
    result: z.object({
      version: z.string(),
      methods: z.array(z.string()),
      role: roleSchema,
      seq: z.number().describe("Of the last stored event."),
      sessionToken: z
        .string()
        .optional()
        .describe(
          "In exchange for a code: this browser's own token, which lasts 30 days or until the admin token changes.",
        ),
      sessionId: z.string().optional().describe("Of a browser's session, for `signin.revoke`."),
    }),
  },
  "signin.create": {
    summary: "Makes a link that signs a browser in to the console. It works once, within 15 minutes.",
    access: "change",
    params: z.strictObject({}),
    result: z.object({ url: z.string(), expiresAt: z.number() }),
  },
  "signin.revoke": {
    summary: "Ends a browser's session: its connections are closed, and its token no longer works.",
    access: "change",
    params: z.strictObject({
      id: z
        .string()
        .max(8)
        .regex(/^[\da-f]{8}$/, "must be the eight characters that follow `browser` in the audit trail")
        .describe("As `connect` gives it, and as the audit trail shows it after `browser`."),
    }),
    result: z.object({}),
  },
  status: {
    summary: "Health of the configuration, store, channels and models, and the work in hand.",
    access: "read",
    params: z.strictObject({}),
    result: statusSchema.extend({ nodes: z.array(nodeSchema).describe("As `nodes.list` gives them.") }),
  },
  "channels.list": {
    summary: "The enabled accounts, and whether each is receiving.",
    access: "read",
    params: z.strictObject({}),
    result: z.array(accountStatusSchema),
  },
  "channels.reconnect": {
    summary: "Closes one account's connection and opens it anew.",
    access: "change",
    params: z.strictObject({ channel: identifier, accountId: identifier }),
    result: z.object({}),
  },
  "logs.list": {
    summary: "The last 2,000 log lines of this process, newest first, from `level` up.",
    access: "read",
    params: z.strictObject({ level: logLevelSchema.optional(), search, ...numberedPage }),
    result: z.array(logLineSchema),
  },
  "audit.list": {
    summary: "Who changed what, newest first. `action` matches the beginning; `search` looks in actor and detail.",
    access: "read",
    params: z.strictObject({ action: z.string().max(100).optional(), search, ...numberedPage }),
    result: z.array(auditEntrySchema),
  },
} satisfies Declarations;
